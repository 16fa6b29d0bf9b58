// What a precompiled layer holds, and what could have changed that.

#ifndef FLOATCLEAN_FRONTEND_LAYERCONTENTS_H
#define FLOATCLEAN_FRONTEND_LAYERCONTENTS_H

#include "clang/Lex/PPCallbacks.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace floatclean {

/// Names of macros are given by their hashes.
struct LayerContents {
  /// Clang's numbers for the top-level declarations of the user's code.
  std::vector<uint64_t> UserDeclarations;
  /// The other lists are sorted. These are all identifiers in the layer: no
  /// other macro can have any effect on it.
  std::vector<uint64_t> Identifiers;
  /// The macros that differ after it.
  std::vector<uint64_t> ChangedMacros;
  /// Every header that was looked for, as spelt.
  std::vector<std::string> HeaderNames;
  /// As opposed to macros alone.
  bool HasCode = false;
  /// The next `__COUNTER__`, which Clang restores only if it validates a layer.
  uint32_t Counter = 0;

  bool mentions(uint64_t Name) const {
    return llvm::binary_search(Identifiers, Name);
  }
  bool changes(uint64_t Macro) const {
    return llvm::binary_search(ChangedMacros, Macro);
  }
  bool includes(llvm::StringRef Header) const {
    return llvm::binary_search(HeaderNames, Header);
  }
};

/// Follows the compilation of a layer. Its text is a list of `#include` lines
/// and one `#if`.
class LayerWatcher : public clang::PPCallbacks {
public:
  explicit LayerWatcher(clang::Preprocessor &PP) : PP(PP) {}

  /// These are for the end of the compilation. The result lacks the
  /// declarations.
  LayerContents contents() const;
  /// Whether a layer can stand for the text. It cannot store what
  /// `#pragma push_macro` has put aside, and has a `__BASE_FILE__` of its own.
  bool canBeStored() const;
  /// For a text that has its list twice: whether the second time did nothing,
  /// and no header minds from where it is included.
  bool canBeReadAhead() const;

  void InclusionDirective(clang::SourceLocation Where,
                          const clang::Token &Directive, llvm::StringRef Name,
                          bool, clang::CharSourceRange,
                          clang::OptionalFileEntryRef, llvm::StringRef,
                          llvm::StringRef, const clang::Module *, bool,
                          clang::SrcMgr::CharacteristicKind) override;
  void HasInclude(clang::SourceLocation, llvm::StringRef Name, bool,
                  clang::OptionalFileEntryRef,
                  clang::SrcMgr::CharacteristicKind) override;
  void If(clang::SourceLocation Where, clang::SourceRange,
          ConditionValueKind) override;
  void PragmaDirective(clang::SourceLocation,
                       clang::PragmaIntroducerKind) override;
  void MacroExpands(const clang::Token &Name,
                    const clang::MacroDefinition &Macro, clang::SourceRange,
                    const clang::MacroArgs *) override;
  void MacroDefined(const clang::Token &Name,
                    const clang::MacroDirective *New) override;
  void MacroUndefined(const clang::Token &Name,
                      const clang::MacroDefinition &Old,
                      const clang::MacroDirective *) override;

private:
  struct Progress {
    unsigned Tokens;
    size_t Changes;
  };

  void noteProgress(clang::SourceLocation Where);
  void noteChange(const clang::Token &Name, const clang::MacroInfo *Old);
  std::vector<uint64_t> macrosChangedSince(size_t FirstChange) const;

  clang::Preprocessor &PP;
  llvm::StringSet<> HeaderNames;
  /// Each `#define` and `#undef`, with the definition before it.
  std::vector<
      std::pair<const clang::IdentifierInfo *, const clang::MacroInfo *>>
      Changes;
  /// At each directive of the layer's own text.
  std::vector<Progress> AtDirectives;
  /// How often each macro is pushed and not yet popped.
  llvm::StringMap<unsigned> Pushed;
  bool UserIncludesNext = false, AsksForIncluder = false;
};

} // namespace floatclean

#endif
