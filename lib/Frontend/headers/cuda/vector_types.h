#pragma once
#define __VECTOR_TYPES_H__
#include "crt/host_defines.h"

#define __FC_VECTOR(name, alignment, T, members, ...) \
  typedef struct __align__(alignment) name { \
    T members; \
  } name; \
  __FC_HD name make_##name(__VA_ARGS__)
#define __FC_XY x, y
#define __FC_XYZ x, y, z
#define __FC_XYZW x, y, z, w
#define __FC_VECTOR4(name, alignment, T) \
  __FC_VECTOR(name, alignment, T, __FC_XYZW, T, T, T, T)
// A vector of two or four is aligned to its size, up to 16 bytes.
#define __FC_VECTORS(name, T) \
  __FC_VECTOR(name##1, sizeof(T), T, x, T); \
  __FC_VECTOR(name##2, 2 * sizeof(T), T, __FC_XY, T, T); \
  __FC_VECTOR(name##3, sizeof(T), T, __FC_XYZ, T, T, T); \
  __FC_VECTOR4(name##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T)
#define __FC_WIDE_VECTORS(name, T) \
  __FC_VECTORS(name, T); \
  __FC_VECTOR4(name##4_16a, 16, T); \
  __FC_VECTOR4(name##4_32a, 32, T)

__FC_VECTORS(char, signed char);
__FC_VECTORS(uchar, unsigned char);
__FC_VECTORS(short, short);
__FC_VECTORS(ushort, unsigned short);
__FC_VECTORS(int, int);
__FC_VECTORS(uint, unsigned);
__FC_VECTORS(float, float);
__FC_WIDE_VECTORS(long, long);
__FC_WIDE_VECTORS(ulong, unsigned long);
__FC_WIDE_VECTORS(longlong, long long);
__FC_WIDE_VECTORS(ulonglong, unsigned long long);
__FC_WIDE_VECTORS(double, double);

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  __FC_HD constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  __FC_HD constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  __FC_HD constexpr operator uint3() const { return {x, y, z}; }
#endif
} dim3;
