// Runs nvcc and nvdisasm only for what the cache lacks.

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
