#include "LayerContents.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace floatclean {

LayerContents LayerWatcher::contents() const {
  LayerContents Result{.ChangedMacros = macrosChangedSince(0),
                       .HasCode = PP.getTokenCount() > 1};
  Result.Identifiers.reserve(PP.getIdentifierTable().size());
  for (const auto &Identifier : PP.getIdentifierTable())
    Result.Identifiers.push_back(llvm::xxh3_64bits(Identifier.getKey()));
  llvm::sort(Result.Identifiers);
  llvm::append_range(Result.HeaderNames,
                     llvm::map_range(HeaderNames.keys(), [](StringRef Name) {
                       return Name.str();
                     }));
  llvm::sort(Result.HeaderNames);
  return Result;
}

bool LayerWatcher::canBeReadAhead() const {
  if (AtDirectives.empty() || UserIncludesNext)
    return false;
  Progress Halfway = AtDirectives[AtDirectives.size() / 2];
  return Halfway.Tokens == AtDirectives.back().Tokens &&
         macrosChangedSince(Halfway.Changes).empty();
}

std::vector<uint64_t>
LayerWatcher::macrosChangedSince(size_t FirstChange) const {
  std::vector<uint64_t> Changed;
  llvm::DenseSet<const IdentifierInfo *> Seen;
  for (auto [Name, Old] : llvm::drop_begin(Changes, FirstChange)) {
    if (!Seen.insert(Name).second)
      continue;
    const MacroInfo *New = PP.getMacroInfo(Name);
    if (Old && New ? !Old->isIdenticalTo(*New, PP, /*Syntactically=*/true)
                   : Old != New)
      Changed.push_back(llvm::xxh3_64bits(Name->getName()));
  }
  llvm::sort(Changed);
  return Changed;
}

void LayerWatcher::noteProgress(SourceLocation Where) {
  if (PP.getSourceManager().isWrittenInMainFile(Where))
    AtDirectives.push_back({PP.getTokenCount(), Changes.size()});
}

void LayerWatcher::noteChange(const Token &Name, const MacroInfo *Old) {
  // A plan of the includes has the predefined macros and the flags too.
  if (PP.getSourceManager().getFileID(Name.getLocation()) !=
      PP.getPredefinesFileID())
    Changes.emplace_back(Name.getIdentifierInfo(), Old);
}

void LayerWatcher::InclusionDirective(SourceLocation Where,
                                      const Token &Directive, StringRef Name,
                                      bool, CharSourceRange,
                                      OptionalFileEntryRef, StringRef,
                                      StringRef, const Module *, bool,
                                      SrcMgr::CharacteristicKind) {
  HeaderNames.insert(Name);
  noteProgress(Where);
  UserIncludesNext |= Directive.getIdentifierInfo()->isStr("include_next") &&
                      !PP.getSourceManager().isInSystemHeader(Where);
}

void LayerWatcher::HasInclude(SourceLocation, StringRef Name, bool,
                              OptionalFileEntryRef,
                              SrcMgr::CharacteristicKind) {
  HeaderNames.insert(Name);
}

void LayerWatcher::If(SourceLocation Where, SourceRange, ConditionValueKind) {
  noteProgress(Where);
}

void LayerWatcher::MacroDefined(const Token &Name, const MacroDirective *New) {
  const MacroDirective *Old = New->getPrevious();
  noteChange(Name, Old && Old->isDefined() ? Old->getMacroInfo() : nullptr);
}

void LayerWatcher::MacroUndefined(const Token &Name, const MacroDefinition &Old,
                                  const MacroDirective *) {
  noteChange(Name, Old.getMacroInfo());
}

} // namespace floatclean
