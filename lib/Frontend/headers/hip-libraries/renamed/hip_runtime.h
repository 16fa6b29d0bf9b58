// What the renamed headers of CUDA's libraries include. It leads to the HIP in
// use, which may be ROCm's own.
#pragma once
#include "crt/c_and_cxx.h"
#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>
#include <hip/library_types.h>
#ifdef __cplusplus
#include <hip/hip_fp16.h>
#endif
