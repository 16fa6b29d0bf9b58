// Compiles a job for an AMD card, and disassembles it.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_COMPILE_H
#define FLOATCLEAN_LIB_VERIFY_AMD_COMPILE_H

#include "Tools.h"

namespace floatclean::verify::amd {

/// What the programs wrote, as they wrote it.
struct CompilerOutput {
  /// An ELF file that is not linked, so that calls into other units do no harm.
  std::string Object;
  std::string Listing;
  /// The temporary folder, which the object's line table may name.
  std::string ScratchDir;
};

/// Goes through the cache. The error holds the compiler's messages.
llvm::Expected<CompilerOutput> compileJob(const CompileRequest &Request,
                                          const Workspace &Files,
                                          const Toolchain &Tools,
                                          const RunOptions &Run);

} // namespace floatclean::verify::amd

#endif
