// One run of Clang, over a unit or over headers that are being precompiled.

#ifndef FLOATCLEAN_FRONTEND_CLANGRUN_H
#define FLOATCLEAN_FRONTEND_CLANGRUN_H

#include "DoubleOperands.h"
#include "HostErrors.h"
#include "LayerContents.h"
#include "ProblemLog.h"
#include "RecordingFileSystem.h"
#include "SkipLog.h"
#include "floatclean/Frontend/Parse.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
class CompilerInvocation;
class Decl;
} // namespace clang

namespace floatclean {

/// A precompiled header, which continues the one before it.
struct Layer {
  /// Outlives the compilation.
  llvm::StringRef Bytes;
  /// The made-up file that it was compiled from.
  std::string SourcePath;
  std::string Source;
  /// Clang's numbers for the top-level declarations of the user's code.
  std::vector<uint64_t> UserDeclarations;
};

/// What a compilation starts from.
struct Preamble {
  std::vector<Layer> Layers;
  /// How much of the main file the layers stand for.
  unsigned BytesCovered = 0;
  /// The next `__COUNTER__`.
  uint32_t Counter = 0;
  /// As in `ParseReport`, for the code in the layers.
  bool DependsOnArchitecture = false;
};

class ClangRun {
public:
  ClangRun(const Unit &Source, const Workspace &Texts,
           const ParseOptions &Options);

  /// Calls `Analyse` unless the parse fails.
  void parse(std::shared_ptr<clang::CompilerInvocation> Invocation,
             const Preamble &Start,
             llvm::function_ref<void(ParsedUnit &)> Analyse);

  /// What `precompile` yields beside the report.
  struct Precompiled {
    /// Empty if no layer can stand for the text.
    llvm::SmallVector<char, 0> Bytes;
    LayerContents Contents;
    /// As in `LayerWatcher`.
    bool CanBeReadAhead = false;
  };
  Precompiled precompile(std::shared_ptr<clang::CompilerInvocation> Invocation,
                         const Preamble &Start);

  /// Has the parser see a cast to float around each of these.
  void narrow(const DoubleOperands &Operands) { Narrowed = Operands; }

  RecordingFileSystem &files() { return *Files; }
  void fail(ParseProblem Why) { Log.fail(std::move(Why)); }
  ParseReport report();

private:
  class Action;
  class Consumer;
  class Watcher;
  using ConsumerFactory =
      llvm::function_ref<std::unique_ptr<clang::ASTConsumer>(
          clang::CompilerInstance &)>;

  void run(std::shared_ptr<clang::CompilerInvocation> Invocation,
           const Preamble &Start, bool IsPrefix, ConsumerFactory MakeConsumer);

  const Workspace &Texts;
  const ParseOptions &Options;
  llvm::IntrusiveRefCntPtr<RecordingFileSystem> Files;
  ProblemLog Log;
  SkipLog Skips;
  std::vector<ParseProblem> SkippedKernels;
  std::vector<ParsedWord> Words;
  DoubleOperands Narrowed;
  bool HasOnlyHostErrors = false;
  bool DependsOnArchitecture = false;
};

} // namespace floatclean

#endif
