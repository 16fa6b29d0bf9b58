// What `verify` and `report` share.

#ifndef FLOATCLEAN_TOOL_COMPILEOPTIONS_H
#define FLOATCLEAN_TOOL_COMPILEOPTIONS_H

#include "Command.h"
#include "floatclean/Verify/VerifyProject.h"

namespace floatclean {

struct CompileOptions : CommonOptions {
  CompileOptions();

  llvm::cl::list<std::string> Architectures;
  llvm::cl::list<std::string> Checks;
  llvm::cl::opt<std::string> Nvcc;
  llvm::cl::opt<std::string> Nvdisasm;

  /// To be called once the command line is parsed.
  llvm::Expected<VerifyOptions> verifyOptions() const;
  llvm::Expected<Project> openProject(const CommandLine &Line) const;
};

/// Prints the remarks, and the files that were not fully analysed.
void printProblems(const sass::Verification &Result);

} // namespace floatclean

#endif
