#pragma once
#include "hip_runtime.h"
#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#include <cuda_fp16.h>
#else
#include "renamed/hip_fp16.h"
#ifdef __HIP__
__device__ __half unsafeAtomicAdd(__half *, __half);
__device__ __half2 unsafeAtomicAdd(__half2 *, __half2);
#endif
#endif
