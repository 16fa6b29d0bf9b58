// The `tune` command, less its options and its printing. It builds and runs
// copies of a project at other precisions, compares them with the original, and
// searches for the fastest mix that stays within a tolerance.
// docs/architecture.md names the parts.

#ifndef FLOATCLEAN_TUNE_RUNTUNE_H
#define FLOATCLEAN_TUNE_RUNTUNE_H

#include "floatclean/Tune/Results.h"
#include <functional>

namespace floatclean::tune {

/// How the project is built and judged. The commands are for the shell, and run
/// in a copy of the current folder.
struct TestCommands {
  std::string Build;
  /// One for each input.
  std::vector<std::string> Runs;
  /// Files with results. `:float` or `:double` after one says what it holds.
  std::vector<std::string> Compared;
  /// Must succeed after each run, whose stdout it gets.
  std::string Check;
  /// Regular expressions for the lines and buffers that are not compared.
  std::vector<std::string> Ignored;
};

struct TuneOptions {
  TestCommands Test;
  /// Without one, only the ladder is measured.
  std::optional<double> Tolerance;
  /// Unset for the card in this machine.
  std::optional<GpuArch> Architecture;
  bool TunesHost = false;
  /// 0 means no limit.
  unsigned BudgetSeconds = 0;
  /// What the names of the new types start with.
  std::string Name = "FLOAT";
  std::vector<std::string> Keep;
  /// The folder to copy; empty to choose one.
  std::string Root;
  RunOptions Run;
  /// Gets a line for each step.
  std::function<void(const llvm::Twine &)> ShowProgress;
};

/// Changes no file of the project. Fails if it cannot judge; if that is because
/// a unit does not parse, `Result.Source` says why.
llvm::Error tuneProject(const Project &Input, const TuneOptions &Options,
                        TuneResult &Result);

} // namespace floatclean::tune

#endif
