// Float operations that are rounded once, as IEEE 754 says, whatever the flags.
//
// Double-single arithmetic recovers rounding errors, so a compiler that fuses,
// reorders or flushes these operations destroys it. Device code therefore uses
// inline PTX (__fadd_rn and its kin still flush under --use_fast_math) on
// NVIDIA's cards. All other code hides every operand from the optimiser.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_IEEE_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_IEEE_H

#include <cmath>
#include <cstring>

#ifdef __HIP__
#include <hip/hip_runtime.h>
#endif

#if !defined(__CUDA_ARCH__) &&                                                 \
    (defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) ||                \
     defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST) ||                    \
     (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__))
#error                                                                         \
    "floatclean::double_single needs IEEE arithmetic on the host: remove -ffast-math or -Ofast, or add -fno-fast-math after it. nvcc's --use_fast_math is fine."
#endif

#if defined(__CUDACC__) || defined(__CUDA__) || defined(__HIP__)
#define FLOATCLEAN_DS_CUDA
#define FLOATCLEAN_DS_FUNCTION __host__ __device__ inline
#else
#define FLOATCLEAN_DS_FUNCTION inline
#endif
#define FLOATCLEAN_DS_CONSTEXPR FLOATCLEAN_DS_FUNCTION constexpr

#if defined(__CUDA_ARCH__) || defined(__AMDGCN__)
#define FLOATCLEAN_DS_UNROLL _Pragma("unroll")
#else
#define FLOATCLEAN_DS_UNROLL
#endif

namespace floatclean {
namespace ieee {

constexpr float infinity = __builtin_huge_valf();
constexpr float quiet_nan = __builtin_nanf("0");

namespace run_time {
#ifdef __CUDA_ARCH__

#define FLOATCLEAN_DS_UNARY(name, instruction, on_host)                        \
  FLOATCLEAN_DS_FUNCTION float name(float a) {                                 \
    float result;                                                              \
    asm(instruction " %0, %1;" : "=f"(result) : "f"(a));                       \
    return result;                                                             \
  }
#define FLOATCLEAN_DS_BINARY(name, op)                                         \
  FLOATCLEAN_DS_FUNCTION float name(float a, float b) {                        \
    float result;                                                              \
    asm(#name ".rn.f32 %0, %1, %2;" : "=f"(result) : "f"(a), "f"(b));          \
    return result;                                                             \
  }
#define FLOATCLEAN_DS_COMPARISON(name, op)                                     \
  FLOATCLEAN_DS_FUNCTION bool name(float a, float b) {                         \
    unsigned result;                                                           \
    asm("{ .reg .pred p; setp." #name                                          \
        ".f32 p, %1, %2; selp.u32 %0, 1, 0, p; }"                              \
        : "=r"(result)                                                         \
        : "f"(a), "f"(b));                                                     \
    return result != 0;                                                        \
  }

FLOATCLEAN_DS_FUNCTION float fma(float a, float b, float c) {
  float result;
  asm("fma.rn.f32 %0, %1, %2, %3;" : "=f"(result) : "f"(a), "f"(b), "f"(c));
  return result;
}

FLOATCLEAN_DS_FUNCTION double widen(float a) {
  double result;
  asm("cvt.f64.f32 %0, %1;" : "=d"(result) : "f"(a));
  return result;
}

#else

FLOATCLEAN_DS_FUNCTION float opaque(float a) {
#if defined(__AMDGCN__)
  __asm__("" : "+v"(a));
  return a;
#elif defined(__GNUC__) && defined(__x86_64__)
  __asm__("" : "+x"(a));
  return a;
#else
  const volatile float stored = a;
  return stored;
#endif
}

#define FLOATCLEAN_DS_UNARY(name, instruction, on_host)                        \
  FLOATCLEAN_DS_FUNCTION float name(float a) { return on_host; }
#define FLOATCLEAN_DS_BINARY(name, op)                                         \
  FLOATCLEAN_DS_FUNCTION float name(float a, float b) {                        \
    return opaque(opaque(a) op opaque(b));                                     \
  }
#define FLOATCLEAN_DS_COMPARISON(name, op)                                     \
  FLOATCLEAN_DS_FUNCTION bool name(float a, float b) { return a op b; }

FLOATCLEAN_DS_FUNCTION float fma(float a, float b, float c) {
  return opaque(std::fma(opaque(a), opaque(b), opaque(c)));
}

FLOATCLEAN_DS_FUNCTION double widen(float a) { return static_cast<double>(a); }

#endif

FLOATCLEAN_DS_UNARY(neg, "neg.f32", -a)
FLOATCLEAN_DS_UNARY(abs, "abs.f32", std::fabs(a))
FLOATCLEAN_DS_UNARY(floor, "cvt.rmi.f32.f32", std::floor(a))
FLOATCLEAN_DS_UNARY(sqrt, "sqrt.rn.f32", opaque(std::sqrt(a)))
FLOATCLEAN_DS_UNARY(rough_rsqrt, "rsqrt.approx.f32", 1.0f / std::sqrt(a))
FLOATCLEAN_DS_BINARY(add, +)
FLOATCLEAN_DS_BINARY(sub, -)
FLOATCLEAN_DS_BINARY(mul, *)
FLOATCLEAN_DS_BINARY(div, /)
FLOATCLEAN_DS_COMPARISON(eq, ==)
FLOATCLEAN_DS_COMPARISON(lt, <)
FLOATCLEAN_DS_COMPARISON(le, <=)

#undef FLOATCLEAN_DS_UNARY
#undef FLOATCLEAN_DS_BINARY
#undef FLOATCLEAN_DS_COMPARISON

} // namespace run_time

using run_time::floor;
using run_time::rough_rsqrt;
using run_time::sqrt;

/// nvcc does not take a conversion that underflows to zero as a constant.
FLOATCLEAN_DS_CONSTEXPR float narrow(double a) {
  if (__builtin_is_constant_evaluated())
    return static_cast<float>(-1e-45 < a && a < 1e-45 ? a * 0 : a);
  return static_cast<float>(a);
}

// Constant evaluation cannot run assembly, and does not need it.
#define FLOATCLEAN_DS_EITHER(signature, constant, call)                        \
  FLOATCLEAN_DS_CONSTEXPR signature {                                          \
    return __builtin_is_constant_evaluated() ? (constant) : run_time::call;    \
  }

FLOATCLEAN_DS_EITHER(double widen(float a), static_cast<double>(a), widen(a))
FLOATCLEAN_DS_EITHER(float neg(float a), -a, neg(a))
FLOATCLEAN_DS_EITHER(float abs(float a), a < 0 ? -a : a, abs(a))
FLOATCLEAN_DS_EITHER(float add(float a, float b), a + b, add(a, b))
FLOATCLEAN_DS_EITHER(float sub(float a, float b), a - b, sub(a, b))
FLOATCLEAN_DS_EITHER(float mul(float a, float b), narrow(widen(a) * widen(b)),
                     mul(a, b))
FLOATCLEAN_DS_EITHER(float div(float a, float b), narrow(widen(a) / widen(b)),
                     div(a, b))
FLOATCLEAN_DS_EITHER(bool eq(float a, float b), a == b, eq(a, b))
FLOATCLEAN_DS_EITHER(bool lt(float a, float b), a < b, lt(a, b))
FLOATCLEAN_DS_EITHER(bool le(float a, float b), a <= b, le(a, b))
FLOATCLEAN_DS_EITHER(float fma(float a, float b, float c),
                     narrow(widen(a) * widen(b) + widen(c)), fma(a, b, c))

#undef FLOATCLEAN_DS_EITHER

FLOATCLEAN_DS_CONSTEXPR bool is_finite(float a) { return lt(abs(a), infinity); }

template <class To, class From> FLOATCLEAN_DS_FUNCTION To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From), "the sizes must agree");
  To to;
  memcpy(static_cast<void *>(&to), &from, sizeof to);
  return to;
}

FLOATCLEAN_DS_FUNCTION bool sign_bit(float a) { return bit_cast<int>(a) < 0; }

/// 2^n, for n from -126 to 127.
FLOATCLEAN_DS_FUNCTION float power_of_two(int n) {
  return bit_cast<float>(static_cast<unsigned>(n + 127) << 23);
}

/// floor(log2 |a|), for a finite `a` that is not zero.
FLOATCLEAN_DS_FUNCTION int exponent(float a) {
  const bool subnormal = lt(abs(a), power_of_two(-126));
  const float normal = subnormal ? mul(a, power_of_two(24)) : a;
  return static_cast<int>(bit_cast<unsigned>(normal) >> 23 & 255) -
         (subnormal ? 151 : 127);
}

} // namespace ieee
} // namespace floatclean

#endif
