// Finds nvcc and nvdisasm, and runs them.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_TOOLS_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_TOOLS_H

#include "floatclean/Verify/Programs.h"

namespace floatclean::verify::nvidia {

struct Toolchain {
  /// The programs' paths.
  std::string Nvcc;
  std::string Nvdisasm;
  /// What both print for `--version`.
  std::string Versions;
  /// What nvcc can compile for, as 86 for sm_86. Ascending, and never empty.
  std::vector<unsigned> Capabilities;
  unsigned TimeoutSeconds = 0;
};

/// The error names the missing program and says how to install it.
llvm::Expected<Toolchain> findToolchain(const std::optional<Toolkit> &Cuda,
                                        const ToolOptions &Options,
                                        const std::stop_token &Stop);

} // namespace floatclean::verify::nvidia

#endif
