// Turns Clang's errors into a parse status, with causes and cures.

#ifndef FLOATCLEAN_FRONTEND_PROBLEMLOG_H
#define FLOATCLEAN_FRONTEND_PROBLEMLOG_H

#include "floatclean/Core/Job.h"
#include "floatclean/Core/ParseReport.h"
#include "clang/Basic/Diagnostic.h"

namespace clang {
class ASTContext;
} // namespace clang

namespace floatclean {

class ProblemLog : public clang::DiagnosticConsumer {
public:
  explicit ProblemLog(const Unit &Source) : Source(Source) {}

  /// Errors have places only while a tree is set.
  void setTree(const clang::ASTContext *Tree) { AST = Tree; }

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;
  void addMissingHeader(llvm::StringRef Name, clang::SourceLocation Where);
  /// Only the first failure is kept.
  void fail(ParseProblem Why);
  void failForLongExpression(clang::SourceLocation Where);
  /// For when Clang gave up before it had a tree.
  void failForFirstError();

  bool hasFailed() const { return Failure.has_value(); }
  const std::vector<Place> &errorPlaces() const { return ErrorPlaces; }
  /// Where the errors stand. Empty if there are none, and also if something
  /// went wrong whose effect is not bound to its place.
  llvm::ArrayRef<clang::SourceLocation> localErrors() const;

  /// Fills in `Status` and `Problems`.
  void describeIn(ParseReport &Report) const;

private:
  Place locate(clang::SourceLocation Where) const;
  void addNote(const clang::Diagnostic &Info);

  const Unit &Source;
  const clang::ASTContext *AST = nullptr;
  std::optional<ParseProblem> Failure;
  std::vector<ParseProblem> MissingHeaders;
  std::vector<ParseProblem> FirstErrors;
  std::vector<Place> ErrorPlaces;
  decltype(ParseReport::ErrorsByLine) ErrorsByLine;
  std::vector<clang::SourceLocation> LocalErrors;
  bool NotesBelongToLast = false;
};

} // namespace floatclean

#endif
