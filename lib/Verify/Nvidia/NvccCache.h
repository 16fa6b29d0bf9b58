// Keeps the programs' output from one run to the next. An entry holds their own
// texts and not our reading of them, so it stays good when floatclean changes,
// and `verify` and `report` share it.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_NVCCCACHE_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_NVCCCACHE_H

#include "Nvcc.h"

namespace floatclean::verify::nvidia {

/// As `runNvcc`, followed by `disassemble` if the request needs the SASS.
llvm::Expected<NvccOutput> compileThroughCache(const CompileRequest &Request,
                                               const Workspace &Files,
                                               const Toolchain &Tools,
                                               const RunOptions &Run);

} // namespace floatclean::verify::nvidia

#endif
