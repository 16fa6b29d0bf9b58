// The specifiers and the vector types. On NVIDIA's cards they are CUDA's.
#pragma once
#include "crt/c_and_cxx.h"

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#include <cuda_runtime.h>
#else
#include <stddef.h>
#include <stdint.h>

#ifdef __HIP__
#define __launch_bounds__(...)
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#endif
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef unsigned long long ullong;

#ifdef __cplusplus
#include "../amd_vectors.h"
#define __FC_VECTOR(name, T, n) typedef HIP_vector_type<T, n> name##n
#else
#define __FC_MEMBERS1 x
#define __FC_MEMBERS2 x, y
#define __FC_MEMBERS3 x, y, z
#define __FC_MEMBERS4 x, y, z, w
#define __FC_VECTOR(name, T, n) \
  typedef struct { \
    T __FC_MEMBERS##n; \
  } name##n
#endif
#define __FC_VECTORS(name, T) \
  __FC_VECTOR(name, T, 1); \
  __FC_VECTOR(name, T, 2); \
  __FC_VECTOR(name, T, 3); \
  __FC_VECTOR(name, T, 4); \
  __FC_HD name##1 make_##name##1(T); \
  __FC_HD name##2 make_##name##2(T, T); \
  __FC_HD name##3 make_##name##3(T, T, T); \
  __FC_HD name##4 make_##name##4(T, T, T, T)

__FC_VECTORS(char, char);
__FC_VECTORS(uchar, unsigned char);
__FC_VECTORS(short, short);
__FC_VECTORS(ushort, unsigned short);
__FC_VECTORS(int, int);
__FC_VECTORS(uint, unsigned);
__FC_VECTORS(long, long);
__FC_VECTORS(ulong, unsigned long);
__FC_VECTORS(longlong, long long);
__FC_VECTORS(ulonglong, unsigned long long);
__FC_VECTORS(float, float);
__FC_VECTORS(double, double);

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __FC_HD constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
#endif
} dim3;
#endif
