#pragma once
#include "cuda_bf16.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
__FC_ENUM(__nv_saturation_t, __NV_NOSAT, __NV_SATFINITE);
__FC_ENUM(__nv_fp8_interpretation_t, __NV_E4M3, __NV_E5M2);
__FC_HD __nv_fp8_storage_t __nv_cvt_float_to_fp8(float, __nv_saturation_t,
                                                 __nv_fp8_interpretation_t);
__FC_HD __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t,
                                           __nv_fp8_interpretation_t);
__FC_HD __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t);

#ifdef __cplusplus
#define __FC_FP8(count, format) \
  struct __nv_fp8##count##_##format { \
    __nv_fp8##count##_storage_t __x; \
    __nv_fp8##count##_##format() = default; \
    template <class T> __FC_HD explicit __nv_fp8##count##_##format(T); \
    template <class T> __FC_HD explicit operator T() const; \
  }
__FC_FP8(, e4m3);
__FC_FP8(x2, e4m3);
__FC_FP8(x4, e4m3);
__FC_FP8(, e5m2);
__FC_FP8(x2, e5m2);
__FC_FP8(x4, e5m2);
#endif
