// floatclean's declarations of HIP, for a machine without ROCm. They give every
// expression the type that it has there, and define nothing. The folder
// `renamed` also gets the built-in CUDA headers, under HIP's names.
#pragma once
#include "hip_runtime_api.h"
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Programs count on ROCm's headers to bring these in.
#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <thread>
#include <tuple>
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#ifdef HIP_TEMPLATE_KERNEL_LAUNCH
template <class... Arguments, class Kernel = void (*)(Arguments...)>
void hipLaunchKernelGGL(Kernel, const dim3 &, const dim3 &, unsigned,
                        hipStream_t, Arguments...);
#else
#define hipLaunchKernelGGL(kernel, ...) __FC_LAUNCH((kernel), __VA_ARGS__)
#endif
#define __FC_LAUNCH(kernel, blocks, threads, bytes, stream, ...) \
  do { \
    kernel<<<(blocks), (threads), (bytes), (stream)>>>(__VA_ARGS__); \
  } while (0)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#ifdef __HIP__
#define __FC_SAFE_AND_UNSAFE(T, name) \
  __device__ T safeAtomic##name(T *, T), unsafeAtomic##name(T *, T)
#define __FC_REAL_ATOMICS(T) \
  __FC_SAFE_AND_UNSAFE(T, Add); \
  __FC_SAFE_AND_UNSAFE(T, Min); \
  __FC_SAFE_AND_UNSAFE(T, Max); \
  __FC_ATOMIC(T, Sub, T); \
  __FC_ATOMIC(T, Min, T); \
  __FC_ATOMIC(T, Max, T); \
  __FC_ATOMIC(T, CAS, T, T)
__FC_REAL_ATOMICS(float);
__FC_REAL_ATOMICS(double);
__FC_ATOMIC(double, Exch, double);
__FC_INTEGER_ATOMICS(unsigned long);
__FC_ATOMIC(unsigned long, Sub, unsigned long);
__FC_ATOMIC(unsigned long long, Sub, unsigned long long);
__device__ void atomicAddNoRet(float *, float);

__device__ unsigned __lane_id(), __smid(),
    __bitextract_u32(unsigned, unsigned, unsigned);
__device__ int __ffsll(unsigned long long), __ffs(unsigned);
__device__ long long wall_clock64(), clock();
__device__ void abort(), *memset(void *, int, size_t),
    *memcpy(void *, const void *, size_t);
extern "C" {
__device__ int printf(const char *, ...);
__device__ void __assert_fail(const char *, const char *, unsigned,
                              const char *);
}
#endif
