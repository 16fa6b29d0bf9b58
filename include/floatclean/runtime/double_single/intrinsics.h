// The GPU's atomics, warp shuffles and read-only loads for double_single.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_INTRINSICS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_INTRINSICS_H

#include "operators.h"
#include "vectors.h"

#ifdef FLOATCLEAN_DS_CUDA

namespace floatclean {

// A template, so that a program's own atomicAdd is preferred, not ambiguous.
// The loop compares bits: comparing values would never end on a NaN.
#define FLOATCLEAN_DS_ATOMIC_ADD(name, compare_and_swap)                       \
  template <class = void>                                                      \
  __device__ inline double_single name(double_single *address,                 \
                                       double_single value) {                  \
    auto *word = reinterpret_cast<unsigned long long *>(address);              \
    unsigned long long seen = *word;                                           \
    unsigned long long expected;                                               \
    do {                                                                       \
      expected = seen;                                                         \
      const double_single sum = ieee::bit_cast<double_single>(seen) + value;   \
      seen = compare_and_swap(word, expected,                                  \
                              ieee::bit_cast<unsigned long long>(sum));        \
    } while (seen != expected);                                                \
    return ieee::bit_cast<double_single>(seen);                                \
  }

FLOATCLEAN_DS_ATOMIC_ADD(atomicAdd, atomicCAS)
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600
#ifndef __HIP__
FLOATCLEAN_DS_ATOMIC_ADD(atomicAdd_block, atomicCAS_block)
#endif
FLOATCLEAN_DS_ATOMIC_ADD(atomicAdd_system, atomicCAS_system)
#endif

#undef FLOATCLEAN_DS_ATOMIC_ADD

#ifdef __HIP__
// A wave runs in lockstep, so the forms with a mask need not heed it.
#define FLOATCLEAN_DS_SHUFFLE(name, lane_type)                                 \
  __device__ inline double_single name(double_single value, lane_type lane,    \
                                       int width = warpSize) {                 \
    const float head = ::name(value.y, lane, width);                           \
    const float tail = ::name(value.x, lane, width);                           \
    return double_single::from_parts(head, tail);                              \
  }                                                                            \
  template <class Mask>                                                        \
  __device__ double_single name##_sync(Mask, double_single value,              \
                                       lane_type lane, int width = warpSize) { \
    return name(value, lane, width);                                           \
  }
#else
#define FLOATCLEAN_DS_SHUFFLE(name, lane_type)                                 \
  __device__ inline double_single name##_sync(                                 \
      unsigned mask, double_single value, lane_type lane, int width = 32) {    \
    const float head = ::name##_sync(mask, value.y, lane, width);              \
    const float tail = ::name##_sync(mask, value.x, lane, width);              \
    return double_single::from_parts(head, tail);                              \
  }
#endif

FLOATCLEAN_DS_SHUFFLE(__shfl, int)
FLOATCLEAN_DS_SHUFFLE(__shfl_up, unsigned)
FLOATCLEAN_DS_SHUFFLE(__shfl_down, unsigned)
FLOATCLEAN_DS_SHUFFLE(__shfl_xor, int)

#undef FLOATCLEAN_DS_SHUFFLE

__device__ inline double_single __ldg(const double_single *address) {
  return ieee::bit_cast<double_single>(
      ::__ldg(reinterpret_cast<const float2 *>(address)));
}

__device__ inline double_single2 __ldg(const double_single2 *address) {
  return ieee::bit_cast<double_single2>(
      ::__ldg(reinterpret_cast<const float4 *>(address)));
}

__device__ inline double_single4 __ldg(const double_single4 *address) {
  const auto *halves = reinterpret_cast<const double_single2 *>(address);
  const double_single2 first = __ldg(halves);
  const double_single2 second = __ldg(halves + 1);
  return {first.x, first.y, second.x, second.y};
}

} // namespace floatclean

#endif

#endif
