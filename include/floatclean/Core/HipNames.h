// HIP's API is CUDA's under other names, so the tables that know the one serve
// for the other:
//
//   cudaMalloc  cublasSgemm   cuCaddf   CUDA_R_32F
//   hipMalloc   hipblasSgemm  hipCaddf  HIP_R_32F

#ifndef FLOATCLEAN_CORE_HIPNAMES_H
#define FLOATCLEAN_CORE_HIPNAMES_H

#include "llvm/ADT/StringRef.h"
#include <string>

namespace floatclean {

/// `Text`, which is a name or source code, with HIP's names for CUDA's.
std::string inHipNames(llvm::StringRef Text);

/// A quick test: whether it may have a part that `inCudaNames` changes.
inline bool isHipName(llvm::StringRef Name) {
  return Name.contains("hip") || Name.contains("HIP");
}

/// The reverse of `inHipNames`. A name that is not HIP's stays as it is.
std::string inCudaNames(llvm::StringRef Text);

} // namespace floatclean

#endif
