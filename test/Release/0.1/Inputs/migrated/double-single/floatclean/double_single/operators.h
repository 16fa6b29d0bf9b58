// The operators of double_single, alone and mixed with the arithmetic types.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_OPERATORS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_OPERATORS_H

#include "conversions.h"

namespace floatclean {
namespace detail {

/// Both operands of a mixed operator are deduced. Otherwise it would compete
/// for `1.0 + enumerator` wherever this namespace is visible.
template <class Pair, class Type>
using if_mixed = std::enable_if_t<
    std::is_same<Pair, double_single>::value && is_number<Type>::value, int>;

template <class Type>
using if_operand =
    std::enable_if_t<std::is_convertible<Type, double_single>::value, int>;

/// The type in which `Type += double_single` is done: a double accumulator
/// keeps its precision.
template <class Type>
using accumulator = std::conditional_t<std::is_floating_point<Type>::value &&
                                           (sizeof(Type) > sizeof(float)),
                                       std::remove_cv_t<Type>, double_single>;

} // namespace detail

// An operand that is exactly a float takes the cheaper algorithm.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators.
#define FLOATCLEAN_DS_OPERATOR(op, assign, algorithm, in_float)                \
  FLOATCLEAN_DS_CONSTEXPR double_single operator op(double_single a,           \
                                                    double_single b) {         \
    return detail::guard(detail::algorithm(a, b), ieee::in_float(a.y, b.y));   \
  }                                                                            \
  template <class Pair, class Type, detail::if_mixed<Pair, Type> = 0>          \
  FLOATCLEAN_DS_CONSTEXPR double_single operator op(Pair a, Type b) {          \
    if (!detail::fits_float(static_cast<detail::promoted<Type>>(b)))           \
      return a op double_single(b);                                            \
    const float narrow = static_cast<float>(b);                                \
    return detail::guard(detail::algorithm(a, narrow),                         \
                         ieee::in_float(a.y, narrow));                         \
  }                                                                            \
  template <class Type, class Pair, detail::if_mixed<Pair, Type> = 0>          \
  FLOATCLEAN_DS_CONSTEXPR double_single operator op(Type a, Pair b) {          \
    if (!detail::fits_float(static_cast<detail::promoted<Type>>(a)))           \
      return double_single(a) op b;                                            \
    const float narrow = static_cast<float>(a);                                \
    return detail::guard(detail::algorithm(narrow, b),                         \
                         ieee::in_float(narrow, b.y));                         \
  }                                                                            \
  template <class Type, detail::if_operand<Type> = 0>                          \
  FLOATCLEAN_DS_CONSTEXPR double_single &operator assign(double_single &a,     \
                                                         Type b) {             \
    return a = a op b;                                                         \
  }                                                                            \
  template <class Type, detail::if_operand<Type> = 0>                          \
  FLOATCLEAN_DS_FUNCTION double_single operator assign(                        \
      volatile double_single &a, Type b) {                                     \
    return a = double_single(a) op b;                                          \
  }                                                                            \
  template <class Type, class Pair, detail::if_mixed<Pair, Type> = 0>          \
  FLOATCLEAN_DS_CONSTEXPR Type &operator assign(Type &a, Pair b) {             \
    using wide = detail::accumulator<Type>;                                    \
    a = static_cast<std::remove_cv_t<Type>>(static_cast<wide>(a)               \
                                                op static_cast<wide>(b));      \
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
