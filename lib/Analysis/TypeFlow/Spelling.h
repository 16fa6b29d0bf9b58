// Finds the text that spells a piece of the tree, also in a macro's body.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SPELLING_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SPELLING_H

#include "floatclean/Analysis/TypeFlow/Extract.h"
#include "clang/AST/ASTContext.h"

namespace floatclean::typeflow {

/// One of the readings that `extractFacts` makes of each tree.
struct ReadingOptions : ExtractOptions {
  Precision Source = Precision::Double;
  CallRule Calls = CallRule::Follow;
};

class Spelling {
public:
  /// Adds the files that it meets to `Files`.
  Spelling(clang::ASTContext &AST, clang::Preprocessor &PP,
           const ReadingOptions &Options, std::vector<std::string> &Files);

  /// The outermost text that expands to exactly `Tokens`.
  Span range(clang::SourceRange Tokens);
  /// The innermost token in the user's files that yields `Where`: the token
  /// itself, or the name of a library macro.
  Span token(clang::SourceLocation Where);
  /// `token`, if one yields all of `Tokens`.
  Span soleToken(clang::SourceRange Tokens);
  /// The name of each macro whose use yields exactly `Tokens`, innermost first,
  /// after the token itself if there is only one.
  llvm::SmallVector<Span> namesOf(clang::SourceRange Tokens);
  /// Where to report `Where`.
  Span place(clang::SourceLocation Where);
  /// `Length` bytes at a location in a file.
  Span bytes(clang::SourceLocation Where, unsigned Length);
  llvm::StringRef text(Span Where) const;

  /// If `Where` is all that a user's macro expands to, the use of that macro.
  Span aliasUse(clang::SourceLocation Where);
  /// Whether `Where` is an argument of a macro that pastes tokens together.
  bool mayBePasted(clang::SourceLocation Where) const;
  /// Whether it is a name from the header that an earlier run wrote.
  bool isSettled(Span Token) const;
  /// Whether the unit has a macro or a global declaration of that name.
  bool isKnownName(llvm::StringRef Name) const;
  bool isInHeader(clang::SourceLocation Where);

private:
  unsigned fileIndex(clang::FileID File);
  llvm::SmallVector<clang::SourceLocation>
  outerLocations(clang::SourceLocation Where, bool AtStart) const;

  const clang::ASTContext &AST;
  const clang::SourceManager &Sources;
  const clang::LangOptions &Language;
  clang::Preprocessor &Macros;
  const ReadingOptions &Options;
  std::vector<std::string> &Files;
  std::vector<llvm::StringRef> Texts{1};
  llvm::DenseMap<clang::FileID, unsigned> Indices;
  clang::FileID Header;
};

} // namespace floatclean::typeflow

#endif
