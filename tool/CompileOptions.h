// The options that `verify` and `report` share.

#ifndef FLOATCLEAN_TOOL_COMPILEOPTIONS_H
#define FLOATCLEAN_TOOL_COMPILEOPTIONS_H

#include "Command.h"
#include "floatclean/Verify/RunVerify.h"

namespace floatclean {

/// What those options come to.
struct CompileSetup {
  Project Input;
  verify::VerifyOptions Options;
};

struct CompileOptions : CommonOptions {
  CompileOptions();

  llvm::cl::list<std::string> Architectures;
  llvm::cl::list<std::string> Checks;
  llvm::cl::opt<std::string> Nvcc;
  llvm::cl::opt<std::string> Nvdisasm;
  llvm::cl::opt<std::string> AmdCompiler;

  /// Checks the options, which must have been parsed, and opens the project.
  llvm::Expected<CompileSetup> setUp(const CommandLine &Line) const;

private:
  llvm::Expected<verify::VerifyOptions> verifyOptions() const;
};

} // namespace floatclean

#endif
