// Finds hipcc or Clang, and llvm-objdump.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_TOOLS_H
#define FLOATCLEAN_LIB_VERIFY_AMD_TOOLS_H

#include "floatclean/Verify/Programs.h"

namespace floatclean::verify::amd {

struct Toolchain {
  /// The programs' paths.
  std::string Compiler;
  std::string Objdump;
  /// What the compiler prints for `--version`.
  std::string Version;
  /// hipcc finds ROCm's headers and libraries by itself.
  bool IsHipcc = false;
  unsigned TimeoutSeconds = 0;
};

/// The error names the missing part and says how to install it.
llvm::Expected<Toolchain> findToolchain(const Unit &Source,
                                        const ToolOptions &Options,
                                        const std::stop_token &Stop);

} // namespace floatclean::verify::amd

#endif
