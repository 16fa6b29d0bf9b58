// Functions of a number's class, sign, exponent and order. All are exact.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_PARTS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_PARTS_H

#include "operators.h"

namespace floatclean {

FLOATCLEAN_DS_CONSTEXPR bool isfinite(double_single a) {
  return ieee::is_finite(a.y);
}
FLOATCLEAN_DS_CONSTEXPR bool isinf(double_single a) {
  return ieee::eq(ieee::abs(a.y), ieee::infinity);
}
FLOATCLEAN_DS_CONSTEXPR bool isnan(double_single a) {
  return !ieee::eq(a.y, a.y);
}

/// Whether `a` is finite and no smaller than numeric_limits' min().
FLOATCLEAN_DS_FUNCTION bool isnormal(double_single a) {
  return isfinite(a) && (a.y < 0 ? -a : a) >= ieee::power_of_two(-102);
}

FLOATCLEAN_DS_FUNCTION int fpclassify(double_single a) {
  if (!isfinite(a))
    return isnan(a) ? FP_NAN : FP_INFINITE;
  if (!a)
    return FP_ZERO;
  return isnormal(a) ? FP_NORMAL : FP_SUBNORMAL;
}

FLOATCLEAN_DS_FUNCTION bool signbit(double_single a) {
  return ieee::sign_bit(a.y);
}

FLOATCLEAN_DS_FUNCTION double_single copysign(double_single magnitude,
                                              double_single sign) {
  const unsigned flip = (ieee::bit_cast<unsigned>(magnitude.y) ^
                         ieee::bit_cast<unsigned>(sign.y)) &
                        0x80000000;
  return double_single::from_parts(
      ieee::bit_cast<float>(ieee::bit_cast<unsigned>(magnitude.y) ^ flip),
      ieee::bit_cast<float>(ieee::bit_cast<unsigned>(magnitude.x) ^ flip));
}

FLOATCLEAN_DS_CONSTEXPR double_single fabs(double_single a) {
  if (__builtin_is_constant_evaluated())
    return a.y < 0 ? -a : a + 0.0f;
  return copysign(a, 1.0f);
}

FLOATCLEAN_DS_CONSTEXPR double_single fmin(double_single a, double_single b) {
  return b < a || isnan(a) ? b : a;
}
FLOATCLEAN_DS_CONSTEXPR double_single fmax(double_single a, double_single b) {
  return a < b || isnan(a) ? b : a;
}

FLOATCLEAN_DS_CONSTEXPR double_single fdim(double_single a, double_single b) {
  return a <= b ? double_single(0.0f) : a - b;
}

// Programs often define these three names themselves. As templates they yield
// to such a function, and the parentheses keep a macro from expanding.

template <class = void>
FLOATCLEAN_DS_CONSTEXPR double_single(abs)(double_single a) {
  return fabs(a);
}
template <class = void>
FLOATCLEAN_DS_CONSTEXPR double_single(min)(double_single a, double_single b) {
  return fmin(a, b);
}
template <class = void>
FLOATCLEAN_DS_CONSTEXPR double_single(max)(double_single a, double_single b) {
  return fmax(a, b);
}

namespace detail {

FLOATCLEAN_DS_FUNCTION bool is_zero_or_not_finite(double_single a) {
  return !a || !isfinite(a);
}

/// a * factor, for a power of two that takes neither part out of range.
FLOATCLEAN_DS_FUNCTION double_single scale(double_single a, float factor) {
  return double_single::from_parts(ieee::mul(a.y, factor),
                                   ieee::mul(a.x, factor));
}

/// a * 2^n, for n from -252 to 254.
FLOATCLEAN_DS_FUNCTION double_single shift(double_single a, int n) {
  const int half = n >> 1;
  return scale(scale(a, ieee::power_of_two(half)),
               ieee::power_of_two(n - half));
}

/// The same for a result that may overflow, or have a subnormal tail.
FLOATCLEAN_DS_FUNCTION double_single shift_to_result(double_single a, int n) {
  const double_single shifted = shift(a, n);
  return finite_or(ordered_difference(shifted.y, ieee::sub(0.0f, shifted.x)),
                   shifted.y);
}

FLOATCLEAN_DS_FUNCTION int clamp(int n, int limit) {
  return n < -limit ? -limit : n > limit ? limit : n;
}

} // namespace detail

FLOATCLEAN_DS_FUNCTION double_single ldexp(double_single a, int n) {
  const int total = detail::clamp(n, 300);
  const int last = detail::clamp(total, 200);
  return detail::shift_to_result(
      detail::scale(a, ieee::power_of_two(total - last)), last);
}

FLOATCLEAN_DS_FUNCTION double_single scalbn(double_single a, int n) {
  return ldexp(a, n);
}

FLOATCLEAN_DS_FUNCTION double_single frexp(double_single a, int *exponent) {
  *exponent = 0;
  if (detail::is_zero_or_not_finite(a))
    return a;
  int n = ieee::exponent(a.y) + 1;
  // A negative tail takes a head that is a power of two into the binade below.
  if (fabs(a) < detail::shift(1.0f, n - 1))
    --n;
  *exponent = n;
  return detail::shift_to_result(a, -n);
}

} // namespace floatclean

#endif
