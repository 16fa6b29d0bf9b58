// Turns one job into a syntax tree, as nvcc would see it.
//
// Clang parses the file as C++ for the host's processor, with nvcc's macros and
// with the toolkit's headers or our built-in ones. Errors do not stop it: after
// `#include "missing.h"` the caller still gets a tree of the rest, and the
// report says "partial", with the cause and what to do about it.

#ifndef FLOATCLEAN_FRONTEND_PARSE_H
#define FLOATCLEAN_FRONTEND_PARSE_H

#include "floatclean/Core/Job.h"
#include "floatclean/Core/ParseReport.h"
#include "floatclean/Core/Workspace.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class ASTContext;
class Preprocessor;
} // namespace clang

namespace floatclean {

struct ParseOptions {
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
  /// of the texts in `Files`.
  clang::ASTContext &AST;
  clang::Preprocessor &Preprocessor;
  /// Where each compile error stands.
  const std::vector<Place> &Errors;
  const Workspace &Files;
  /// As in `ParseReport`.
  bool DependsOnArchitecture = false;
};

/// Calls `Analyse` once unless the parse fails outright. Prints nothing. Deep
/// expressions need a large stack, which is the caller's to provide.
ParseReport parse(const Job &TheJob, const Workspace &Files,
                  const ParseOptions &Options,
                  llvm::function_ref<void(ParsedUnit &)> Analyse);

/// The headers that `parse` provides where no CUDA toolkit is installed, as
/// they are spelt in an `#include`.
std::vector<std::string> builtinHeaderNames();

/// The text of the built-in HIP headers, by their paths below the two include
/// folders `hip` and `hip-libraries`. nvcc takes them too.
std::map<std::string, std::string> builtinHipHeaders();

} // namespace floatclean

#endif
