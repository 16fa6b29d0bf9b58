// Rounding to integers, and remainders.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_ROUNDING_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_ROUNDING_H

#include "parts.h"
#include "triple.h"

namespace floatclean {

FLOATCLEAN_DS_FUNCTION double_single floor(double_single a) {
  const float head = ieee::floor(a.y);
  // The tail counts only if the head is an integer.
  const float tail = ieee::eq(head, a.y) ? ieee::floor(a.x) : 0.0f;
  return tail == 0 ? double_single(head) : detail::ordered_sum(head, tail);
}

FLOATCLEAN_DS_FUNCTION double_single ceil(double_single a) {
  return -floor(-a);
}

FLOATCLEAN_DS_FUNCTION double_single trunc(double_single a) {
  return copysign(floor(fabs(a)), a);
}

namespace detail {

FLOATCLEAN_DS_FUNCTION bool is_integer(double_single a) {
  return floor(a) == a;
}

FLOATCLEAN_DS_FUNCTION bool is_odd(double_single a) {
  return is_integer(a) && !is_integer(scale(a, 0.5f));
}

FLOATCLEAN_DS_FUNCTION double_single nearest_integer(double_single a,
                                                     bool ties_to_even) {
  const double_single magnitude = fabs(a);
  const double_single below = floor(magnitude);
  const double_single fraction = subtract(magnitude, below);
  const bool up =
      fraction == 0.5f ? !ties_to_even || is_odd(below) : fraction > 0.5f;
  return copysign(up ? add(below, 1.0f) : below, a);
}

} // namespace detail

FLOATCLEAN_DS_FUNCTION double_single round(double_single a) {
  return detail::nearest_integer(a, false);
}
FLOATCLEAN_DS_FUNCTION double_single rint(double_single a) {
  return detail::nearest_integer(a, true);
}
FLOATCLEAN_DS_FUNCTION double_single nearbyint(double_single a) {
  return rint(a);
}

FLOATCLEAN_DS_FUNCTION long lround(double_single a) {
  return static_cast<long>(round(a));
}
FLOATCLEAN_DS_FUNCTION long lrint(double_single a) {
  return static_cast<long>(rint(a));
}
FLOATCLEAN_DS_FUNCTION long long llround(double_single a) {
  return static_cast<long long>(round(a));
}
FLOATCLEAN_DS_FUNCTION long long llrint(double_single a) {
  return static_cast<long long>(rint(a));
}

FLOATCLEAN_DS_FUNCTION double_single modf(double_single a,
                                          double_single *whole) {
  *whole = trunc(a);
  return copysign(
      detail::finite_or(detail::subtract(a, *whole), isinf(a) ? 0.0f : a.y), a);
}

namespace detail {

/// a less a multiple of the divisor, from 0 to just over the divisor. This is
/// long division at ten bits a step, which keeps the remainder exact.
FLOATCLEAN_DS_FUNCTION triple rough_remainder(float a, double_single divisor) {
  triple rest = {a, 0.0f, 0.0f};
  for (int bits_left = 1; bits_left > 0 && ieee::lt(divisor.y, rest.high);) {
    bits_left = ieee::exponent(rest.high) - ieee::exponent(divisor.y) - 10;
    const double_single step =
        bits_left > 0 ? ldexp(divisor, bits_left) : divisor;
    // Erring low keeps the remainder from turning negative.
    const float digit = ieee::floor(ieee::div(rest.high, step.y) * 0.999999f);
    rest.add_product(step, -digit);
    rest = rest.normalized();
  }
  return rest;
}

} // namespace detail

FLOATCLEAN_DS_FUNCTION double_single fmod(double_single a, double_single b) {
  if (!isfinite(a) || isnan(b) || !b)
    return ieee::quiet_nan;
  const double_single dividend = fabs(a);
  const double_single divisor = fabs(b);
  if (dividend < divisor)
    return a;

  // Apart, because head and tail together may span more bits than a triple.
  detail::triple rest = detail::rough_remainder(dividend.y, divisor);
  rest.add_product(detail::rough_remainder(ieee::abs(dividend.x), divisor),
                   ieee::sign_bit(dividend.x) ? -1.0f : 1.0f);
  while (rest.rounded() >= 0.0f)
    rest.add(-divisor);
  while (rest.rounded() < 0.0f)
    rest.add(divisor);

  // Rounding must not take the result up to the divisor.
  const double_single result = rest.rounded();
  return copysign(result < divisor
                      ? result
                      : divisor - ieee::mul(divisor.y, ieee::power_of_two(-48)),
                  a);
}

} // namespace floatclean

#endif
