#pragma once
#include "../driver_types.h"
#include <math.h>

#ifdef __HIP__
extern const __device__ dim3 threadIdx, blockIdx, blockDim, gridDim;
static constexpr int warpSize = __AMDGCN_WAVEFRONT_SIZE;
#define __FC_LANE_MASK unsigned long long
#else
extern "C" {
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
}
#define __FC_LANE_MASK unsigned
#endif

// Floating point
#define __FC_ROUNDED(R, name, ...) \
  __device__ R name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), \
      name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__)
#define __FC_ROUNDED_ARITHMETIC(T, prefix) \
  __FC_ROUNDED(T, prefix##add, T, T); \
  __FC_ROUNDED(T, prefix##sub, T, T); \
  __FC_ROUNDED(T, prefix##mul, T, T); \
  __FC_ROUNDED(T, prefix##div, T, T); \
  __FC_ROUNDED(T, prefix##rcp, T); \
  __FC_ROUNDED(T, prefix##sqrt, T)
#define __FC_ROUNDED_CONVERSIONS(T, name, Integer) \
  __FC_ROUNDED(Integer, __##T##2##name, T); \
  __FC_ROUNDED(T, __##name##2##T, Integer)
#define __FC_INTEGER_CONVERSIONS(T) \
  __FC_ROUNDED_CONVERSIONS(T, int, int); \
  __FC_ROUNDED_CONVERSIONS(T, uint, unsigned); \
  __FC_ROUNDED_CONVERSIONS(T, ll, long long); \
  __FC_ROUNDED_CONVERSIONS(T, ull, unsigned long long)

__FC_ROUNDED_ARITHMETIC(float, __f);
__FC_ROUNDED_ARITHMETIC(double, __d);
__FC_ROUNDED(float, __fmaf, float, float, float);
__FC_ROUNDED(float, __fmaf_ieee, float, float, float);
__FC_ROUNDED(double, __fma, double, double, double);
__FC_ROUNDED(float, __double2float, double);
__FC_INTEGER_CONVERSIONS(float);
__FC_INTEGER_CONVERSIONS(double);

// The GNU C library declares some of these for its own use, and Clang all of
// them for HIP.
#ifndef __HIP__
extern "C" {
__device__ float __sinf(float) noexcept, __cosf(float) noexcept,
    __tanf(float) noexcept, __tanhf(float) noexcept, __expf(float) noexcept,
    __exp10f(float) noexcept, __logf(float) noexcept, __log2f(float) noexcept,
    __log10f(float) noexcept, __powf(float, float) noexcept;
__device__ void __sincosf(float, float *, float *) noexcept;
}
#endif
__device__ float __fdividef(float, float), __frsqrt_rn(float),
    __saturatef(float), __int_as_float(int), __uint_as_float(unsigned);
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);
__device__ int __float_as_int(float), __double2hiint(double),
    __double2loint(double);
__device__ unsigned __float_as_uint(float);
__device__ long long __double_as_longlong(double);

// Integers
__device__ int __clz(int), __clzll(long long), __ffs(int), __ffsll(long long),
    __popc(unsigned), __popcll(unsigned long long), __mul24(int, int),
    __mulhi(int, int), __hadd(int, int), __rhadd(int, int),
    __dp4a(int, int, int), __dp4a(char4, char4, int), __dp2a_lo(int, int, int),
    __dp2a_hi(int, int, int);
__device__ unsigned __brev(unsigned), __byte_perm(unsigned, unsigned, unsigned),
    __fns(unsigned, unsigned, int), __umul24(unsigned, unsigned),
    __umulhi(unsigned, unsigned), __uhadd(unsigned, unsigned),
    __urhadd(unsigned, unsigned), __sad(int, int, unsigned),
    __usad(unsigned, unsigned, unsigned), __dp4a(unsigned, unsigned, unsigned),
    __dp4a(uchar4, uchar4, unsigned),
    __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_lc(unsigned, unsigned, unsigned),
    __funnelshift_r(unsigned, unsigned, unsigned),
    __funnelshift_rc(unsigned, unsigned, unsigned);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __brevll(unsigned long long),
    __umul64hi(unsigned long long, unsigned long long);

// Two or four lanes in one word
#define __FC_LANES(name) \
  __device__ unsigned __v##name##2(unsigned, unsigned), \
      __v##name##4(unsigned, unsigned)
#define __FC_SIGNED_LANES(name) \
  __FC_LANES(name##s); \
  __FC_LANES(name##u)
__FC_LANES(add);
__FC_LANES(addss);
__FC_LANES(addus);
__FC_LANES(sub);
__FC_LANES(subss);
__FC_LANES(subus);
__FC_LANES(cmpeq);
__FC_LANES(cmpne);
__FC_LANES(seteq);
__FC_LANES(setne);
__FC_SIGNED_LANES(max);
__FC_SIGNED_LANES(min);
__FC_SIGNED_LANES(avg);
__FC_SIGNED_LANES(sad);
__FC_SIGNED_LANES(absdiff);
__FC_SIGNED_LANES(cmplt);
__FC_SIGNED_LANES(cmple);
__FC_SIGNED_LANES(cmpgt);
__FC_SIGNED_LANES(cmpge);

// Synchronisation and control
__device__ void __syncthreads(), __syncwarp(unsigned = ~0u), __threadfence(),
    __threadfence_block(), __threadfence_system(), __nanosleep(unsigned),
    __trap(), __brkpt(), __prof_trigger(int), cudaGridDependencySynchronize(),
    cudaTriggerProgrammaticLaunchCompletion();
__device__ int __syncthreads_count(int), __syncthreads_and(int),
    __syncthreads_or(int);
__device__ long long clock64();

// Warps
#define __FC_SHUFFLES(T) \
  __device__ T __shfl_sync(__FC_LANE_MASK, T, int, int = 32), \
      __shfl_xor_sync(__FC_LANE_MASK, T, int, int = 32), \
      __shfl_up_sync(__FC_LANE_MASK, T, unsigned, int = 32), \
      __shfl_down_sync(__FC_LANE_MASK, T, unsigned, int = 32)
#define __FC_WARP_EXCHANGE(T) \
  __FC_SHUFFLES(T); \
  __device__ T __shfl(T, int, int = 32), __shfl_xor(T, int, int = 32), \
      __shfl_up(T, unsigned, int = 32), __shfl_down(T, unsigned, int = 32); \
  __device__ unsigned __match_any_sync(unsigned, T), \
      __match_all_sync(unsigned, T, int *)
__FC_WARP_EXCHANGE(int);
__FC_WARP_EXCHANGE(unsigned);
__FC_WARP_EXCHANGE(long);
__FC_WARP_EXCHANGE(unsigned long);
__FC_WARP_EXCHANGE(long long);
__FC_WARP_EXCHANGE(unsigned long long);
__FC_WARP_EXCHANGE(float);
__FC_WARP_EXCHANGE(double);
__device__ int __all_sync(__FC_LANE_MASK, int), __any_sync(__FC_LANE_MASK, int),
    __uni_sync(unsigned, int), __all(int), __any(int),
    __reduce_add_sync(unsigned, int), __reduce_min_sync(unsigned, int),
    __reduce_max_sync(unsigned, int);
__device__ unsigned __reduce_add_sync(unsigned, unsigned),
    __reduce_min_sync(unsigned, unsigned),
    __reduce_max_sync(unsigned, unsigned),
    __reduce_and_sync(unsigned, unsigned), __reduce_or_sync(unsigned, unsigned),
    __reduce_xor_sync(unsigned, unsigned);
__device__ __FC_LANE_MASK __activemask(), __ballot_sync(__FC_LANE_MASK, int),
    __ballot(int);

// Memory
#define __FC_HINTED_ACCESS(T) \
  __device__ T __ldg(const T *), __ldca(const T *), __ldcg(const T *), \
      __ldcs(const T *), __ldlu(const T *), __ldcv(const T *); \
  __device__ void __stwb(T *, T), __stcg(T *, T), __stcs(T *, T), __stwt(T *, T)
#define __FC_HINTED_NARROW(T, name) \
  __FC_HINTED_ACCESS(T); \
  __FC_HINTED_ACCESS(name##2); \
  __FC_HINTED_ACCESS(name##4)
#define __FC_HINTED_WIDE(T, name) \
  __FC_HINTED_ACCESS(T); \
  __FC_HINTED_ACCESS(name##2)
__FC_HINTED_ACCESS(char);
__FC_HINTED_ACCESS(long);
__FC_HINTED_ACCESS(unsigned long);
__FC_HINTED_NARROW(signed char, char);
__FC_HINTED_NARROW(unsigned char, uchar);
__FC_HINTED_NARROW(short, short);
__FC_HINTED_NARROW(unsigned short, ushort);
__FC_HINTED_NARROW(int, int);
__FC_HINTED_NARROW(unsigned, uint);
__FC_HINTED_NARROW(float, float);
__FC_HINTED_WIDE(long long, longlong);
__FC_HINTED_WIDE(unsigned long long, ulonglong);
__FC_HINTED_WIDE(double, double);

#define __FC_ADDRESS_SPACE(Name, name) \
  __device__ unsigned __is##Name(const void *); \
  __device__ __SIZE_TYPE__ __cvta_generic_to_##name(const void *); \
  __device__ void *__cvta_##name##_to_generic(__SIZE_TYPE__)
__FC_ADDRESS_SPACE(Global, global);
__FC_ADDRESS_SPACE(Shared, shared);
__FC_ADDRESS_SPACE(Constant, constant);
__FC_ADDRESS_SPACE(Local, local);

// What Clang turns `<<<...>>>` into, on the host and on the device.
extern "C" {
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0,
                                     struct CUstream_st * = 0);
__device__ void *cudaGetParameterBuffer(size_t, size_t);
__device__ cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned,
                                        cudaStream_t);
}
