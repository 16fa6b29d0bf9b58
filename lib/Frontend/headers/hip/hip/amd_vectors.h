// Unlike CUDA's, HIP's vectors are classes with arithmetic. An operand that is
// a number is converted to the element's type first.
#pragma once
#include <type_traits>

template <class T, unsigned N> struct HIP_vector_base;
template <class T> struct HIP_vector_base<T, 1> {
  T x;
};
template <class T> struct alignas(2 * sizeof(T)) HIP_vector_base<T, 2> {
  T x, y;
};
template <class T> struct HIP_vector_base<T, 3> {
  T x, y, z;
};
template <class T> struct alignas(4 * sizeof(T)) HIP_vector_base<T, 4> {
  T x, y, z, w;
};

#define __FC_IF_NUMBER \
  class U, \
      typename std::enable_if<std::is_convertible<U, T>::value, int>::type = 0
#define __FC_EACH_OPERATOR(apply) \
  apply(+) apply(-) apply(*) apply(/) apply(%) apply(^) apply(|) apply(&) \
      apply(<<) apply(>>)
#define __FC_VECTOR_ASSIGNMENT(op) \
  __FC_HD HIP_vector_type &operator op## = (const HIP_vector_type &); \
  template <__FC_IF_NUMBER> __FC_HD HIP_vector_type &operator op## = (U);

template <class T, unsigned N> struct HIP_vector_type : HIP_vector_base<T, N> {
  using value_type = T;
  HIP_vector_type() = default;
  template <__FC_IF_NUMBER>
  __FC_HD explicit constexpr HIP_vector_type(U all)
      : HIP_vector_base<T, N>{static_cast<T>(all)} {}
  template <class... Us, typename std::enable_if<(N > 1) && sizeof...(Us) == N,
                                                 int>::type = 0>
  __FC_HD constexpr HIP_vector_type(Us... each)
      : HIP_vector_base<T, N>{static_cast<T>(each)...} {}

  __FC_EACH_OPERATOR(__FC_VECTOR_ASSIGNMENT)
  __FC_HD HIP_vector_type &operator++(),
      &operator--(), operator++(int), operator--(int), operator-() const,
                                                       operator~() const;
};

#define __FC_VECTOR_OPERATOR(Result, op) \
  template <class T, unsigned N> \
  __FC_HD Result operator op(const HIP_vector_type<T, N> &, \
                             const HIP_vector_type<T, N> &); \
  template <class T, unsigned N, class U> \
  __FC_HD Result operator op(const HIP_vector_type<T, N> &, U); \
  template <class T, unsigned N, class U> \
  __FC_HD Result operator op(U, const HIP_vector_type<T, N> &);
#define __FC_SAME_VECTOR decltype(HIP_vector_type<T, N>())
#define __FC_VECTOR_ARITHMETIC(op) __FC_VECTOR_OPERATOR(__FC_SAME_VECTOR, op)
__FC_EACH_OPERATOR(__FC_VECTOR_ARITHMETIC)
__FC_VECTOR_OPERATOR(bool, ==)
__FC_VECTOR_OPERATOR(bool, !=)
