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
  return copysign(isinf(a) ? double_single(0.0f) : detail::subtract(a, *whole),
                  a);
}

/// Long division, ten bits a step, so that the running remainder stays exact.
FLOATCLEAN_DS_FUNCTION double_single fmod(double_single a, double_single b) {
  if (!isfinite(a) || isnan(b) || !b)
    return ieee::quiet_nan;
  const double_single divisor = fabs(b);
  if (fabs(a) < divisor)
    return a;

  detail::triple rest = detail::triple::of(fabs(a));
  int bits_left = 0;
  do {
    bits_left = ieee::exponent(rest.high) - ieee::exponent(divisor.y) - 10;
    const double_single step =
        bits_left > 0 ? ldexp(divisor, bits_left) : divisor;
    // Erring low keeps the remainder from turning negative.
    const float digit = ieee::floor(ieee::div(rest.high, step.y) * 0.999999f);
    rest.add_product(step, -digit);
    rest = rest.normalized();
  } while (bits_left > 0);

  detail::triple less = rest;
  less.add(-divisor);
  const double_single reduced = less.rounded();
  return copysign(reduced >= 0.0f ? reduced : rest.rounded(), a);
}

} // namespace floatclean

#endif
