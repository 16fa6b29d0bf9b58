// Compiles a job to a cubin with nvcc, and disassembles that with nvdisasm.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_NVCC_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_NVCC_H

#include "Tools.h"

namespace floatclean::verify::nvidia {

/// What the programs wrote, as they wrote it.
struct NvccOutput {
  std::string Log;
  std::string Ptx;
  std::string Cubin;
  /// Empty until the cubin is disassembled.
  std::string Sass;
  /// The temporary folder, which the paths in the texts above may name.
  std::string ScratchDir;
  /// The files on the disk that the preprocessor read, or read copies of.
  std::vector<std::string> FilesRead;
};

/// nvcc can read only the disk. So if the request reads the overlay of `Files`,
/// nvcc gets temporary copies of the user's files. The error holds nvcc's
/// messages.
llvm::Expected<NvccOutput> runNvcc(const CompileRequest &Request,
                                   const Workspace &Files,
                                   const Toolchain &Tools,
                                   const std::stop_token &Stop);

/// Fills in `Output.Sass`.
llvm::Error disassemble(NvccOutput &Output, const Toolchain &Tools,
                        const std::stop_token &Stop);

} // namespace floatclean::verify::nvidia

#endif
