// Loads and stores of adjacent elements that use 8- or 16-byte instructions
// where the address allows it, and one access per element where it does not.
//
//   const auto in4 = floatclean::load<4>(&in[i]);
//   floatclean::pack<float, 4> out4;
//   for (int k = 0; k < 4; ++k)
//     out4[k] = 2 * in4[k];
//   floatclean::store(&out[i], out4);
//
// Both ways touch exactly the Count elements. Needs C++11.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef FLOATCLEAN_RUNTIME_VECTOR_ACCESS_H
#define FLOATCLEAN_RUNTIME_VECTOR_ACCESS_H

#include <stddef.h>
#include <string.h>
#include <type_traits>

#if defined(__CUDACC__)
#define FLOATCLEAN_ACCESS_FUNCTION __host__ __device__ __forceinline__
#elif defined(__HIP__)
// AMD's compiler joins the accesses of the plain loops by itself.
#define FLOATCLEAN_ACCESS_FUNCTION                                             \
  __attribute__((host, device, always_inline)) inline
#else
#define FLOATCLEAN_ACCESS_FUNCTION inline
#endif

#ifdef __CUDA_ARCH__
#define FLOATCLEAN_ACCESS_UNROLL _Pragma("unroll")
#else
#define FLOATCLEAN_ACCESS_UNROLL
#endif

namespace floatclean {

namespace vector_access_detail {

// In `a * b + c * d`, nvcc chooses the product to fuse with the sum by the
// order in which the operands were loaded. An empty asm statement, which costs
// no instruction, makes an element count as loaded where it is first used.
template <class Element>
FLOATCLEAN_ACCESS_FUNCTION void count_as_loaded(Element &) {}
#ifdef __CUDA_ARCH__
FLOATCLEAN_ACCESS_FUNCTION void count_as_loaded(float &x) { asm("" : "+f"(x)); }
FLOATCLEAN_ACCESS_FUNCTION void count_as_loaded(double &x) {
  asm("" : "+d"(x));
}
FLOATCLEAN_ACCESS_FUNCTION void count_as_loaded(float2 &v) {
  asm("" : "+f"(v.x), "+f"(v.y));
}
#endif

/// How Count elements divide into wide words. The rest go one by one.
template <class Element, int Count, int MaxBytes> struct layout {
  static_assert(MaxBytes == 8 || MaxBytes == 16, "an access is 8 or 16 bytes");
  static constexpr int size = sizeof(Element);
  static constexpr int word_bytes = Count * size >= MaxBytes ? MaxBytes : 8;
  static constexpr int per_word = word_bytes / size;
  // Not is_trivially_copyable: __half2 copies its bits with a constructor.
  static constexpr bool is_widened =
      per_word > 1 && word_bytes % size == 0 &&
      Count >= per_word &&std::is_trivially_destructible<Element>::value;
  static constexpr int words = is_widened ? Count / per_word : 0;
};

#ifdef __CUDA_ARCH__
// A word is read and written over elements of another type. A uint4 would break
// the rules of aliasing, and memcpy would move single bytes. MSVC has no such
// attribute, and no such rules.
#ifdef __GNUC__
#define FLOATCLEAN_ACCESS_MAY_ALIAS __attribute__((__may_alias__))
#else
#define FLOATCLEAN_ACCESS_MAY_ALIAS
#endif
template <int Bytes> struct word;
template <> struct alignas(8) FLOATCLEAN_ACCESS_MAY_ALIAS word<8> {
  unsigned x, y;
};
template <> struct alignas(16) FLOATCLEAN_ACCESS_MAY_ALIAS word<16> {
  unsigned x, y, z, w;
};
#undef FLOATCLEAN_ACCESS_MAY_ALIAS

/// A warp whose lanes went both ways would be slower than the scalar code, so
/// all take the wide way or none does.
template <class Layout>
__device__ __forceinline__ bool can_widen(const void *address) {
  if (!Layout::is_widened)
    return false;
  unsigned excess = reinterpret_cast<size_t>(address) % Layout::word_bytes;
  unsigned misaligned_lanes;
  // Not __all_sync, after which nvcc stops using the read-only cache.
  asm("{ .reg .pred p; .reg .b32 lanes; setp.ne.u32 p, %1, 0;"
      "activemask.b32 lanes; vote.sync.ballot.b32 %0, p, lanes; }"
      : "=r"(misaligned_lanes)
      : "r"(excess));
  return misaligned_lanes == 0;
}
#endif

} // namespace vector_access_detail

/// Count elements, which stay in registers as long as every index is a
/// constant.
template <class Element, int Count> struct pack {
  Element element[Count > 0 ? Count : 1];

  FLOATCLEAN_ACCESS_FUNCTION Element &operator[](int k) { return element[k]; }

  FLOATCLEAN_ACCESS_FUNCTION Element operator[](int k) const {
    Element value = element[k];
    vector_access_detail::count_as_loaded(value);
    return value;
  }
};

/// Reads `from[0]` to `from[Count - 1]`. Pass 8 as `MaxBytes` where the address
/// is a multiple of 16 for only some of the threads.
template <int Count, int MaxBytes = 16, class Element>
FLOATCLEAN_ACCESS_FUNCTION pack<Element, Count> load(const Element *from) {
  pack<Element, Count> values;
#ifdef __CUDA_ARCH__
  using layout = vector_access_detail::layout<Element, Count, MaxBytes>;
  using word = vector_access_detail::word<layout::word_bytes>;
  if (vector_access_detail::can_widen<layout>(from)) {
    FLOATCLEAN_ACCESS_UNROLL
    for (int w = 0; w < layout::words; ++w) {
      const word bits = reinterpret_cast<const word *>(from)[w];
      memcpy(static_cast<void *>(&values.element[w * layout::per_word]), &bits,
             sizeof bits);
    }
    FLOATCLEAN_ACCESS_UNROLL
    for (int k = layout::words * layout::per_word; k < Count; ++k)
      values.element[k] = from[k];
    return values;
  }
#endif
  FLOATCLEAN_ACCESS_UNROLL
  for (int k = 0; k < Count; ++k)
    values.element[k] = from[k];
  return values;
}

/// Writes `to[0]` to `to[Count - 1]`.
template <int MaxBytes = 16, class Element, int Count>
FLOATCLEAN_ACCESS_FUNCTION void store(Element *to,
                                      const pack<Element, Count> &values) {
#ifdef __CUDA_ARCH__
  using layout = vector_access_detail::layout<Element, Count, MaxBytes>;
  using word = vector_access_detail::word<layout::word_bytes>;
  if (vector_access_detail::can_widen<layout>(to)) {
    FLOATCLEAN_ACCESS_UNROLL
    for (int w = 0; w < layout::words; ++w) {
      word bits;
      memcpy(&bits, &values.element[w * layout::per_word], sizeof bits);
      reinterpret_cast<word *>(to)[w] = bits;
    }
    FLOATCLEAN_ACCESS_UNROLL
    for (int k = layout::words * layout::per_word; k < Count; ++k)
      to[k] = values.element[k];
    return;
  }
#endif
  FLOATCLEAN_ACCESS_UNROLL
  for (int k = 0; k < Count; ++k)
    to[k] = values.element[k];
}

} // namespace floatclean

#undef FLOATCLEAN_ACCESS_FUNCTION
#undef FLOATCLEAN_ACCESS_UNROLL

#endif
