#pragma once
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__
#include "cuda_fp16.h"

__FC_RAW_TYPES(__nv_bfloat16);

#ifdef __cplusplus
struct __align__(2) __nv_bfloat16 {
  __FC_SCALAR_MEMBERS(__nv_bfloat16);
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
  __FC_CONVERSIONS(__nv_bfloat16);
  __FC_HD explicit __nv_bfloat16(__half);
#endif
};
__FC_PAIR(__nv_bfloat16);
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__FC_FUNCTIONS(__nv_bfloat16, bfloat16);
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
__FC_OPERATORS(__nv_bfloat16);
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
__FC_OPERATORS(__nv_bfloat162);
#endif

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#endif
