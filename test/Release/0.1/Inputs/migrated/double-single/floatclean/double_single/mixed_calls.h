// Overloads for calls such as pow(x, 2).
//
// The implicit conversion would do, but Clang's CUDA headers have templates
// that take any type with numeric_limits and compute in double. These are more
// specialised.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_MIXED_CALLS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_MIXED_CALLS_H

#include "logarithms.h"
#include "trigonometry.h"

namespace floatclean {

#define FLOATCLEAN_DS_MIXED(name)                                              \
  template <class Type, detail::if_number<Type> = 0>                           \
  FLOATCLEAN_DS_FUNCTION double_single name(double_single a, Type b) {         \
    return name(a, double_single(b));                                          \
  }                                                                            \
  template <class Type, detail::if_number<Type> = 0>                           \
  FLOATCLEAN_DS_FUNCTION double_single name(Type a, double_single b) {         \
    return name(double_single(a), b);                                          \
  }

FLOATCLEAN_DS_MIXED(atan2)
FLOATCLEAN_DS_MIXED(copysign)
FLOATCLEAN_DS_MIXED(fdim)
FLOATCLEAN_DS_MIXED(fmax)
FLOATCLEAN_DS_MIXED(fmin)
FLOATCLEAN_DS_MIXED(fmod)
FLOATCLEAN_DS_MIXED(hypot)
FLOATCLEAN_DS_MIXED(pow)

#undef FLOATCLEAN_DS_MIXED

// One overload for each place that the first double_single can have.

template <class Second, class Third, detail::if_operand<Second> = 0,
          detail::if_operand<Third> = 0>
FLOATCLEAN_DS_FUNCTION double_single fma(double_single a, Second b, Third c) {
  return fma(a, double_single(b), double_single(c));
}

template <class First, class Third, detail::if_number<First> = 0,
          detail::if_operand<Third> = 0>
FLOATCLEAN_DS_FUNCTION double_single fma(First a, double_single b, Third c) {
  return fma(double_single(a), b, double_single(c));
}

template <class First, class Second, detail::if_number<First> = 0,
          detail::if_number<Second> = 0>
FLOATCLEAN_DS_FUNCTION double_single fma(First a, Second b, double_single c) {
  return fma(double_single(a), double_single(b), c);
}

} // namespace floatclean

#endif
