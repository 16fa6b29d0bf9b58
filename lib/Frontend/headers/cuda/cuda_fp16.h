#pragma once
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#include "crt/short_float.h"

__FC_RAW_TYPES(__half);

#ifdef __cplusplus
struct __nv_bfloat16;

struct __align__(2) __half {
  __FC_SCALAR_MEMBERS(__half);
#ifndef __CUDA_NO_HALF_CONVERSIONS__
  __FC_CONVERSIONS(__half);
  __FC_HD explicit __half(__nv_bfloat16);
#endif
};
__FC_PAIR(__half);
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

__FC_FUNCTIONS(__half, half);
#ifndef __CUDA_NO_HALF_OPERATORS__
__FC_OPERATORS(__half);
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
__FC_OPERATORS(__half2);
#endif

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#endif
