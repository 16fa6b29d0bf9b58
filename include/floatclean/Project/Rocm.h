// Finds the installed parts of AMD's ROCm.

#ifndef FLOATCLEAN_PROJECT_ROCM_H
#define FLOATCLEAN_PROJECT_ROCM_H

#include "floatclean/Core/Job.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace floatclean {

/// What `--rocm-path` selects: a folder, which must hold HIP's headers or the
/// device libraries; `none`; or, if it is empty, each part from the first of
/// `Preferred` and the usual places that has it.
llvm::Expected<Rocm> findRocm(llvm::StringRef RocmPath,
                              llvm::ArrayRef<std::string> Preferred = {});

bool holdsDeviceLibraries(llvm::StringRef Dir);

/// The folders above a compiler, which is a path or a name on `PATH`, that may
/// be the root of its ROCm.
std::vector<std::string> rocmRootsOf(llvm::StringRef Compiler);

} // namespace floatclean

#endif
