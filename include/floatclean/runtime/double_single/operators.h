// The operators of double_single, alone and mixed with the arithmetic types.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_OPERATORS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_OPERATORS_H

#include "conversions.h"

namespace floatclean {
namespace detail {

/// Both operands of a mixed operator are deduced. Otherwise it would compete
/// for `1.0 + enumerator` wherever this namespace is visible.
template <class D, class T>
using if_mixed = std::enable_if_t<
    std::is_same<D, double_single>::value && is_number<T>::value, int>;

template <class T>
using if_operand =
    std::enable_if_t<std::is_convertible<T, double_single>::value, int>;

/// The type in which `T += double_single` is done: a double accumulator keeps
/// its precision.
template <class T>
using accumulator = std::conditional_t<std::is_floating_point<T>::value &&
                                           (sizeof(T) > sizeof(float)),
                                       std::remove_cv_t<T>, double_single>;

} // namespace detail

// An operand that is exactly a float takes the cheaper algorithm.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.
#define FLOATCLEAN_DS_OPERATOR(op, assign, algorithm, in_float)                \
  FLOATCLEAN_DS_CONSTEXPR double_single operator op(double_single a,           \
                                                    double_single b) {         \
    return detail::guard(detail::algorithm(a, b), ieee::in_float(a.y, b.y));   \
  }                                                                            \
  template <class D, class T, detail::if_mixed<D, T> = 0>                      \
  FLOATCLEAN_DS_CONSTEXPR double_single operator op(D a, T b) {                \
    if (!detail::fits_float(static_cast<detail::promoted<T>>(b)))              \
      return a op double_single(b);                                            \
    const float narrow = static_cast<float>(b);                                \
    return detail::guard(detail::algorithm(a, narrow),                         \
                         ieee::in_float(a.y, narrow));                         \
  }                                                                            \
  template <class T, class D, detail::if_mixed<D, T> = 0>                      \
  FLOATCLEAN_DS_CONSTEXPR double_single operator op(T a, D b) {                \
    if (!detail::fits_float(static_cast<detail::promoted<T>>(a)))              \
      return double_single(a) op b;                                            \
    const float narrow = static_cast<float>(a);                                \
    return detail::guard(detail::algorithm(narrow, b),                         \
                         ieee::in_float(narrow, b.y));                         \
  }                                                                            \
  template <class T, detail::if_operand<T> = 0>                                \
  FLOATCLEAN_DS_CONSTEXPR double_single &operator assign(double_single &a,     \
                                                         T b) {                \
    return a = a op b;                                                         \
  }                                                                            \
  template <class T, detail::if_operand<T> = 0>                                \
  FLOATCLEAN_DS_FUNCTION double_single operator assign(                        \
      volatile double_single &a, T b) {                                        \
    return a = double_single(a) op b;                                          \
  }                                                                            \
  template <class T, class D, detail::if_mixed<D, T> = 0>                      \
  FLOATCLEAN_DS_CONSTEXPR T &operator assign(T &a, D b) {                      \
    using wide = detail::accumulator<T>;                                       \
    a = static_cast<std::remove_cv_t<T>>(static_cast<wide>(a)                  \
                                             op static_cast<wide>(b));         \
    return a;                                                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

FLOATCLEAN_DS_OPERATOR(+, +=, add, add)
FLOATCLEAN_DS_OPERATOR(-, -=, subtract, sub)
FLOATCLEAN_DS_OPERATOR(*, *=, multiply, mul)
FLOATCLEAN_DS_OPERATOR(/, /=, divide, div)

#undef FLOATCLEAN_DS_OPERATOR

FLOATCLEAN_DS_CONSTEXPR double_single operator+(double_single a) { return a; }
FLOATCLEAN_DS_CONSTEXPR double_single operator-(double_single a) {
  return detail::negate(a);
}

FLOATCLEAN_DS_CONSTEXPR double_single &operator++(double_single &a) {
  return a += 1.0f;
}
FLOATCLEAN_DS_CONSTEXPR double_single &operator--(double_single &a) {
  return a -= 1.0f;
}

FLOATCLEAN_DS_CONSTEXPR double_single operator++(double_single &a, int) {
  const double_single before = a;
  ++a;
  return before;
}

FLOATCLEAN_DS_CONSTEXPR double_single operator--(double_single &a, int) {
  const double_single before = a;
  --a;
  return before;
}

FLOATCLEAN_DS_CONSTEXPR bool operator==(double_single a, double_single b) {
  const bool same_tail = ieee::eq(a.x, b.x);
  return ieee::eq(a.y, b.y) && same_tail;
}

FLOATCLEAN_DS_CONSTEXPR bool operator<(double_single a, double_single b) {
  const bool tie = ieee::eq(a.y, b.y);
  return ieee::lt(tie ? a.x : a.y, tie ? b.x : b.y);
}

FLOATCLEAN_DS_CONSTEXPR bool operator<=(double_single a, double_single b) {
  const bool tie = ieee::eq(a.y, b.y);
  return ieee::le(tie ? a.x : a.y, tie ? b.x : b.y);
}

FLOATCLEAN_DS_CONSTEXPR bool operator!=(double_single a, double_single b) {
  return !(a == b);
}
FLOATCLEAN_DS_CONSTEXPR bool operator>(double_single a, double_single b) {
  return b < a;
}
FLOATCLEAN_DS_CONSTEXPR bool operator>=(double_single a, double_single b) {
  return b <= a;
}

} // namespace floatclean

#endif
