// Turns one job into a syntax tree, as nvcc would see it.

#ifndef FLOATCLEAN_FRONTEND_PARSE_H
#define FLOATCLEAN_FRONTEND_PARSE_H

#include "floatclean/Core/Summary.h"
#include "floatclean/Project/Job.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <map>

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace floatclean {

struct ParseOptions {
  /// Contents to use in place of the files on disk, which need not exist.
  std::map<std::string, std::string> Overlay;
  /// Where precompiled headers are kept; empty for none.
  std::string CacheDir;
  /// Precompile the user's own headers only when they are met a second time.
  bool AwaitReuse = false;
  /// Skip library function bodies that cannot lead to the user's device code.
  bool SkipLibraryBodies = true;
  /// Keep a PreprocessingRecord of the user's files: macros, includes and
  /// inactive `#if` branches.
  bool RecordPreprocessing = false;
};

/// Valid only during the callback of `parse`.
struct ParsedUnit {
  /// Its traversal scope holds the top-level declarations of the user's code,
  /// which is all that is not in a system header. Source offsets equal those
  /// of the files on disk.
  clang::ASTContext &AST;
  clang::Preprocessor &Preprocessor;
  /// Where each compile error stands.
  const std::vector<Place> &Errors;
};

/// Calls `Analyse` once unless the parse fails outright. Prints nothing. Deep
/// expressions need a large stack, which is the caller's to provide.
ParseReport parse(const Job &Work, const ParseOptions &Options,
                  llvm::function_ref<void(ParsedUnit &)> Analyse);

} // namespace floatclean

#endif
