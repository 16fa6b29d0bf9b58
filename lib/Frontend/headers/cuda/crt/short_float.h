// What half and bfloat16 have in common. `T` is the scalar and `T##2` the pair.
#pragma once
#include "../cuda_runtime.h"

#define __FC_RAW_TYPES(T) \
  typedef struct __align__(2) { \
    unsigned short x; \
  } T##_raw; \
  typedef struct __align__(4) { \
    unsigned short x, y; \
  } T##2_raw

#define __FC_CONVERTS_WITH(T, Other) \
  __FC_HD T(Other); \
  __FC_HD T &operator=(Other)
#define __FC_CONVERTS_BOTH_WAYS(T, Other) \
  __FC_CONVERTS_WITH(T, Other); \
  __FC_HD operator Other() const
#define __FC_CONVERTS_WITH_INTEGER(T, Integer) \
  __FC_CONVERTS_BOTH_WAYS(T, Integer); \
  __FC_CONVERTS_BOTH_WAYS(T, unsigned Integer)
#define __FC_CONVERSIONS(T) \
  __FC_CONVERTS_BOTH_WAYS(T, float); \
  __FC_CONVERTS_WITH(T, double); \
  __FC_CONVERTS_WITH_INTEGER(T, short); \
  __FC_CONVERTS_WITH_INTEGER(T, int); \
  __FC_CONVERTS_WITH_INTEGER(T, long); \
  __FC_CONVERTS_WITH_INTEGER(T, long long); \
  __FC_HD operator char() const; \
  __FC_HD operator signed char() const; \
  __FC_HD operator unsigned char() const; \
  __FC_HD operator bool() const

#define __FC_SCALAR_MEMBERS(T) \
protected: \
  unsigned short __x; \
\
public: \
  T() = default; \
  __FC_HD constexpr T(const T##_raw &raw) : __x(raw.x) {} \
  __FC_HD T &operator=(const T##_raw &); \
  __FC_HD volatile T &operator=(const T##_raw &) volatile; \
  __FC_HD operator T##_raw() const; \
  __FC_HD operator T##_raw() const volatile

#define __FC_PAIR(T) \
  struct __align__(4) T##2 { \
    T x, y; \
    T##2() = default; \
    __FC_HD constexpr T##2(const T &x, const T &y) : x(x), y(y) {} \
    __FC_HD T##2(const T##2 &); \
    __FC_HD T##2(const T##2_raw &); \
    __FC_HD T##2 &operator=(const T##2 &); \
    __FC_HD operator T##2_raw() const; \
  }

#define __FC_ARITHMETIC_OPERATOR(T, op) \
  __FC_HD T operator op(const T &, const T &), &operator op## = (T &, const T &)
#define __FC_COMPARISON(T, op) __FC_HD bool operator op(const T &, const T &)
#define __FC_OPERATORS(T) \
  __FC_ARITHMETIC_OPERATOR(T, +); \
  __FC_ARITHMETIC_OPERATOR(T, -); \
  __FC_ARITHMETIC_OPERATOR(T, *); \
  __FC_ARITHMETIC_OPERATOR(T, /); \
  __FC_COMPARISON(T, ==); \
  __FC_COMPARISON(T, !=); \
  __FC_COMPARISON(T, <); \
  __FC_COMPARISON(T, <=); \
  __FC_COMPARISON(T, >); \
  __FC_COMPARISON(T, >=); \
  __FC_HD T operator+(const T &), operator-(const T &), &operator++(T &), \
      &operator--(T &), operator++(T &, int), operator--(T &, int)

// `n` is empty for the scalar and 2 for the pair.
#define __FC_WITH_SATURATION(T, name) \
  __FC_HD T name(T, T), name##_rn(T, T), name##_sat(T, T)
#define __FC_COMPARE(T, name) \
  __FC_HD bool __h##name(T, T), __h##name##u(T, T), __hb##name##2(T##2, T##2), \
      __hb##name##u2(T##2, T##2); \
  __FC_HD T##2 __h##name##2(T##2, T##2), __h##name##u2(T##2, T##2); \
  __FC_HD unsigned __h##name##2_mask(T##2, T##2), __h##name##u2_mask(T##2, T##2)
#define __FC_MATH(T, n) \
  __FC_WITH_SATURATION(T, __hadd##n); \
  __FC_WITH_SATURATION(T, __hsub##n); \
  __FC_WITH_SATURATION(T, __hmul##n); \
  __FC_HD T __h##n##div(T, T), __hfma##n(T, T, T), __hfma##n##_sat(T, T, T), \
      __hfma##n##_relu(T, T, T), __hneg##n(T), __habs##n(T), __hmax##n(T, T), \
      __hmin##n(T, T), __hmax##n##_nan(T, T), __hmin##n##_nan(T, T); \
  __device__ T h##n##sqrt(T), h##n##rsqrt(T), h##n##rcp(T), h##n##sin(T), \
      h##n##cos(T), h##n##tanh(T), h##n##tanh_approx(T), h##n##exp(T), \
      h##n##exp2(T), h##n##exp10(T), h##n##log(T), h##n##log2(T), \
      h##n##log10(T), h##n##floor(T), h##n##ceil(T), h##n##rint(T), \
      h##n##trunc(T)

// `name` is the type as the names of functions spell it.
#define __FC_WITH_INTEGER(T, name, integer, Integer) \
  __FC_ROUNDED(Integer, __##name##2##integer, T); \
  __FC_ROUNDED(T, __##integer##2##name, Integer)
#define __FC_HOST_FUNCTIONS(T, name) \
  __FC_MATH(T, ); \
  __FC_MATH(T##2, 2); \
  __FC_COMPARE(T, eq); \
  __FC_COMPARE(T, ne); \
  __FC_COMPARE(T, lt); \
  __FC_COMPARE(T, le); \
  __FC_COMPARE(T, gt); \
  __FC_COMPARE(T, ge); \
  __FC_HD bool __hisnan(T); \
  __FC_HD int __hisinf(T); \
  __FC_HD T __float2##name(float), __float2##name##_rn(float), \
      __float2##name##_rz(float), __float2##name##_ru(float), \
      __float2##name##_rd(float), __double2##name(double), __low2##name(T##2), \
      __high2##name(T##2), __short_as_##name(short), \
      __ushort_as_##name(unsigned short); \
  __FC_HD T##2 make_##name##2(T, T), __float2##name##2_rn(float), \
      __floats2##name##2_rn(float, float), __float22##name##2_rn(float2), \
      __##name##2##name##2(T), __halves2##name##2(T, T), \
      __low2##name##2(T##2), __high2##name##2(T##2), \
      __lows2##name##2(T##2, T##2), __highs2##name##2(T##2, T##2), \
      __lowhigh2highlow(T##2), __hisnan2(T##2), __hcmadd(T##2, T##2, T##2); \
  __FC_HD float __##name##2float(T), __low2float(T##2), __high2float(T##2); \
  __FC_HD float2 __##name##22float2(T##2); \
  __FC_HD short __##name##_as_short(T); \
  __FC_HD unsigned short __##name##_as_ushort(T)

#ifdef __CUDACC__
#define __FC_FUNCTIONS(T, name) \
  __FC_HOST_FUNCTIONS(T, name); \
  __FC_WITH_INTEGER(T, name, short, short); \
  __FC_WITH_INTEGER(T, name, ushort, unsigned short); \
  __FC_WITH_INTEGER(T, name, int, int); \
  __FC_WITH_INTEGER(T, name, uint, unsigned); \
  __FC_WITH_INTEGER(T, name, ll, long long); \
  __FC_WITH_INTEGER(T, name, ull, unsigned long long); \
  __FC_SHUFFLES(T); \
  __FC_SHUFFLES(T##2); \
  __FC_HINTED_ACCESS(T); \
  __FC_HINTED_ACCESS(T##2); \
  __device__ T atomicAdd(T *, T); \
  __device__ T##2 atomicAdd(T##2 *, T##2)
#else
#define __FC_FUNCTIONS __FC_HOST_FUNCTIONS
#endif
