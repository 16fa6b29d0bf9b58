// Read before every HIP unit. Clang's own header brings the math functions, so
// their overloads are the same with and without ROCm.

#pragma clang system_header

// HIP 5 calls these, which later Clangs lack. The arguments are only parsed.
#define __llvm_amdgcn_rcp_f16 __floatclean_rcp_f16
#define __llvm_amdgcn_rcp_2f16 __floatclean_rcp_2f16

#include <__clang_hip_runtime_wrapper.h>

__device__ _Float16 __floatclean_rcp_f16(_Float16);
template <class Pair> __device__ Pair __floatclean_rcp_2f16(Pair);
