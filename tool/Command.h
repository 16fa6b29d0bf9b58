// What the subcommands share. A subcommand declares its llvm::cl options in a
// local struct, calls CommandLine::parse, and has a row in Commands.def.

#ifndef FLOATCLEAN_TOOL_COMMAND_H
#define FLOATCLEAN_TOOL_COMMAND_H

#include "floatclean/Core/ExitStatus.h"
#include "floatclean/Output/Destination.h"
#include "floatclean/Project/Project.h"
#include "floatclean/Support/RunOptions.h"
#include "llvm/Support/CommandLine.h"

namespace floatclean {

/// The words after the subcommand's name.
class CommandLine {
public:
  CommandLine(llvm::StringRef Name, llvm::StringRef Summary,
              llvm::ArrayRef<const char *> Words);

  /// Fills in every llvm::cl option that is alive. Answers `--help` and exits.
  llvm::Error parse() const;

  /// What follows `--`.
  std::vector<std::string> CompilerFlags;

private:
  llvm::Error rejectUnknownOptions() const;

  std::string Program;
  llvm::StringRef Summary;
  llvm::ArrayRef<const char *> Words;
};

/// The options of every subcommand.
struct CommonOptions {
  CommonOptions();

  llvm::cl::OptionCategory Category;
  llvm::cl::list<std::string> Paths;
  llvm::cl::opt<std::string> BuildDir;
  llvm::cl::opt<unsigned> Jobs;
  /// Takes `text` and `json`; a subcommand may add more to its parser.
  llvm::cl::opt<OutputFormat> Format;
  llvm::cl::opt<std::string> CudaPath;
  llvm::cl::opt<std::string> RocmPath;
  llvm::cl::opt<bool> Strict;
  llvm::cl::opt<bool> NoCache;
  llvm::cl::opt<unsigned> Timeout;
  llvm::cl::opt<unsigned> MaxMemory;

  ProjectOptions projectOptions(const CommandLine &Line) const;
  RunOptions runOptions() const;
};

/// Loads the project and prints its remarks.
llvm::Expected<Project> openProject(const ProjectOptions &Options);

llvm::StringRef programVersion();

/// An error is printed, and makes the exit status 2.
#define FLOATCLEAN_COMMAND(Name, Function, Summary)                            \
  llvm::Expected<ExitStatus> Function(const CommandLine &Line);
#include "Commands.def"

} // namespace floatclean

#endif
