// Turns locations of the tree into the `Span`s of the facts, which name a file
// by its index. A span is unset if its text is not the user's to change: in a
// library's header, or in the one that an earlier migration wrote.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SPANFINDER_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SPANFINDER_H

#include "floatclean/Analysis/TypeFlow/Extract.h"
#include "clang/AST/ASTContext.h"

namespace floatclean::typeflow {

/// One of the readings that `extractFacts` makes of each tree.
struct ReadingOptions : ExtractOptions {
  Precision Source = Precision::Double;
  CallRule Calls = CallRule::Follow;
};

class SpanFinder {
public:
  /// Adds the files that it meets to `Files`.
  SpanFinder(clang::ASTContext &AST, clang::Preprocessor &PP,
             const ReadingOptions &Options, std::vector<std::string> &Files);

  /// The outermost text that expands to exactly `Tokens`, also in a macro's
  /// body.
  Span range(clang::SourceRange Tokens);
  /// The innermost token in the user's files that yields `Where`: the token
  /// itself, or the name of a library macro.
  Span token(clang::SourceLocation Where);
  /// `token`, if one yields all of `Tokens`.
  Span soleToken(clang::SourceRange Tokens);
  /// The name of each macro whose use yields exactly `Tokens`, innermost first,
  /// after the token itself if there is only one.
  llvm::SmallVector<Span> namesOf(clang::SourceRange Tokens);
  /// The name of the function that `Call` calls, with its qualifier. Unset for
  /// a method, a constructor or a pointer.
  Span calleeName(const clang::Expr &Call);
  /// Where to report `Where`.
  Span place(clang::SourceLocation Where);
  /// `Length` bytes at a location in a file.
  Span bytes(clang::SourceLocation Where, unsigned Length);
  Span bytes(clang::CharSourceRange Range);
  /// Empty for an unset span.
  llvm::StringRef text(Span Where) const;

  /// After `#define REAL double`, the use of `REAL` that yields the `double` at
  /// `Where`. Unset unless that token is all of a user's macro.
  Span aliasUse(clang::SourceLocation Where);
  /// Whether `Where` is an argument of a macro that pastes tokens together.
  bool mayBePasted(clang::SourceLocation Where) const;
  /// Whether it is a name from the header that an earlier run wrote.
  bool isFromEarlierRun(Span Token) const;
  /// Whether `Where` lies in that header, or in that of another named type.
  bool isInHeader(clang::SourceLocation Where);
  /// The name and the body of the user's macro.
  Span macroDefinition(llvm::StringRef Name);
  /// Whether the unit has a macro or a global declaration of that name.
  bool isKnownName(llvm::StringRef Name) const;

private:
  /// 0 for a file that is not the user's to change.
  unsigned getFileIndex(clang::FileID File);

  const clang::ASTContext &AST;
  const clang::SourceManager &Sources;
  clang::Preprocessor &PP;
  const ReadingOptions &Options;
  std::vector<std::string> &Files;
  /// The text of each of `Files`.
  std::vector<llvm::StringRef> Texts{1};
  llvm::DenseMap<clang::FileID, unsigned> Indices;
  clang::FileID Header;
  llvm::SmallDenseSet<clang::FileID, 2> OtherHeaders;
};

} // namespace floatclean::typeflow

#endif
