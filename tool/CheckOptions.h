#ifndef FLOATCLEAN_TOOL_CHECKOPTIONS_H
#define FLOATCLEAN_TOOL_CHECKOPTIONS_H

#include "Command.h"
#include "floatclean/Lint/CheckResult.h"

namespace floatclean {

/// What `check` and `server` share.
struct FilterOptions {
  FilterOptions();

  /// Without the baseline.
  llvm::Expected<FindingFilter> filter() const;

  llvm::cl::OptionCategory Choosing;
  llvm::cl::list<std::string> Checks;
  llvm::cl::opt<bool> IgnoreFolded;
  llvm::cl::opt<std::string> BaselineFile;
};

struct CheckCommandOptions : CommonOptions, FilterOptions {
  CheckCommandOptions();

  /// Parses, and rejects options that are misspelt or do not go together.
  llvm::Error read(const CommandLine &Line);

  llvm::cl::OptionCategory Fixing;
  llvm::cl::opt<bool> Fix;
  llvm::cl::opt<bool> UnsafeFixes;
  llvm::cl::opt<bool> Diff;
  llvm::cl::opt<std::string> ExportFixes;

  llvm::cl::opt<std::string> ChangedSince;
  llvm::cl::opt<std::string> WriteBaseline;
  llvm::cl::opt<std::string> ShardText;
  llvm::cl::opt<std::string> Output;
};

} // namespace floatclean

#endif
