// The trigonometric functions and their inverses.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_TRIGONOMETRY_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_TRIGONOMETRY_H

#include "roots.h"
#include "series.h"
#include "triple.h"

namespace floatclean {
namespace detail {

// pi / 2 is the sum of these.
constexpr float half_pi_0 = 1.57079637f;
constexpr float half_pi_1 = -4.37113883e-08f;
constexpr float half_pi_2 = -1.71512451e-15f;
constexpr float half_pi_3 = 1.0562999e-23f;

FLOATCLEAN_DS_CONSTEXPR double_single half_pi() {
  return double_single::from_parts(half_pi_0, half_pi_1);
}

/// quadrant * pi/2 + rest, modulo 2 pi, where |rest| is at most about pi/4.
struct angle {
  double_single rest;
  int quadrant;
};

/// x - n * pi/2, accurate even where nearly all of x cancels.
FLOATCLEAN_DS_FUNCTION double_single subtract_quarter_turns(double_single x,
                                                            float n) {
  constexpr float half_pi_4 = 8.47842757e-32f;
  x = add(x, to_pair(exact_product(-n, half_pi_0)));
  x = add(x, to_pair(exact_product(-n, half_pi_1)));
  x = add(x, to_pair(exact_product(-n, half_pi_2)));
  return add(x, multiply(double_single::from_parts(half_pi_3, half_pi_4), -n));
}

/// For a finite x. The rest is within 2^-56 of the truth, or with `relative` as
/// accurate as a sum, which tan needs at its poles.
FLOATCLEAN_DS_FUNCTION angle reduce_angle(double_single x, bool relative) {
  // Whole turns go first, some 20 bits at a time. Counting too few of them
  // keeps the product finite.
  while (::fabsf(x.y) > 16384)
    x = subtract_quarter_turns(x, 4 * ::truncf(x.y * 0.1591549f));
  const float n = ::rintf(x.y * 0.636619747f);
  const double_single rest =
      relative
          ? subtract_quarter_turns(x, n)
          : subtract_multiple(x, n, half_pi_0,
                              double_single::from_parts(half_pi_1, half_pi_2));
  return {rest, static_cast<int>(n)};
}

/// The sine and cosine of an angle's rest.
FLOATCLEAN_DS_FUNCTION double_single small_sin(double_single r) {
  constexpr double_single c[] = {
      -1.0 / 6,        1.0 / 120,        -1.0 / 5040,         1.0 / 362880,
      -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000};
  const double_single z = multiply(r, r);
  return normalize(add_small_product(r, multiply(r, z), series<4>(z, c)));
}

FLOATCLEAN_DS_FUNCTION double_single small_cos(double_single r) {
  constexpr double_single c[] = {1.0,
                                 -1.0 / 2,
                                 1.0 / 24,
                                 -1.0 / 720,
                                 1.0 / 40320,
                                 -1.0 / 3628800,
                                 1.0 / 479001600,
                                 -1.0 / 87178291200,
                                 1.0 / 20922789888000};
  return normalize(series<6>(multiply(r, r), c));
}

FLOATCLEAN_DS_FUNCTION double_single sine_of(angle a) {
  const double_single value =
      (a.quadrant & 1) != 0 ? small_cos(a.rest) : small_sin(a.rest);
  return (a.quadrant & 2) != 0 ? negate(value) : value;
}

FLOATCLEAN_DS_FUNCTION void sine_and_cosine_of(angle a, double_single &sine,
                                               double_single &cosine) {
  const double_single s = small_sin(a.rest);
  const double_single c = small_cos(a.rest);
  const bool odd = (a.quadrant & 1) != 0;
  sine = odd ? c : s;
  cosine = odd ? negate(s) : c;
  if ((a.quadrant & 2) != 0) {
    sine = negate(sine);
    cosine = negate(cosine);
  }
}

/// atan(a / b), for 0 <= a <= b and a `b` near 1.
///
/// With c near a / b, that is atan(c) + atan((a - c b) / (b + c a)). Each c is
/// zero or a power of two, so its products are exact.
FLOATCLEAN_DS_FUNCTION double_single octant_atan(double_single a,
                                                 double_single b) {
  constexpr double_single atan_of_quarter = 0.24497866312686415;
  constexpr double_single atan_of_half = 0.46364760900080612;
  float c = 0;
  double_single base = 0.0f;
  if (a.y > 0.72f * b.y) {
    c = 1;
    base = scale(half_pi(), 0.5f);
  } else if (a.y > 0.4f * b.y) {
    c = 0.5f;
    base = atan_of_half;
  } else if (a.y > 0.17f * b.y) {
    c = 0.25f;
    base = atan_of_quarter;
  }
  const double_single t = divide(add(a, scale(b, -c)), add(b, scale(a, c)));
  const double_single z = negate(multiply(t, t));
  return add(base, normalize(add_small_product(t, multiply(t, z),
                                               inverse_tangent_series(z))));
}

/// sqrt(1 - x^2).
FLOATCLEAN_DS_FUNCTION double_single other_leg(double_single x) {
  const double_single a = fabs(x);
  const double_single gap = subtract(1.0f, a);
  // Near 1 the gap is exact, and elsewhere the square is small.
  const double_single square =
      a.y > 0.6f ? subtract(scale(gap, 2.0f), multiply(gap, gap))
                 : subtract(1.0f, multiply(a, a));
  return !square ? square : square_root(square);
}

} // namespace detail

FLOATCLEAN_DS_FUNCTION double_single sin(double_single x) {
  if (detail::is_zero_or_not_finite(x))
    return !x ? x : ieee::quiet_nan;
  return detail::sine_of(detail::reduce_angle(x, false));
}

FLOATCLEAN_DS_FUNCTION double_single cos(double_single x) {
  if (!isfinite(x))
    return ieee::quiet_nan;
  detail::angle a = detail::reduce_angle(x, false);
  ++a.quadrant;
  return detail::sine_of(a);
}

FLOATCLEAN_DS_FUNCTION void sincos(double_single x, double_single *sine,
                                   double_single *cosine) {
  if (detail::is_zero_or_not_finite(x)) {
    *sine = !x ? x : ieee::quiet_nan;
    *cosine = !x ? 1.0f : ieee::quiet_nan;
    return;
  }
  detail::sine_and_cosine_of(detail::reduce_angle(x, false), *sine, *cosine);
}

FLOATCLEAN_DS_FUNCTION double_single tan(double_single x) {
  if (detail::is_zero_or_not_finite(x))
    return !x ? x : ieee::quiet_nan;
  double_single sine;
  double_single cosine;
  detail::sine_and_cosine_of(detail::reduce_angle(x, true), sine, cosine);
  return detail::divide(sine, cosine);
}

FLOATCLEAN_DS_FUNCTION double_single atan2(double_single y, double_single x) {
  if (isnan(x) || isnan(y))
    return ieee::quiet_nan;
  const bool steep = fabs(y) > fabs(x);
  double_single smaller = fabs(steep ? x : y);
  double_single larger = fabs(steep ? y : x);
  if (detail::is_zero_or_not_finite(larger)) {
    smaller = isinf(smaller) ? 1.0f : 0.0f;
    larger = 1.0f;
  }
  const int n = ieee::exponent(larger.y);
  double_single result = detail::octant_atan(detail::shift(smaller, -n),
                                             detail::shift(larger, -n));
  // The octants give a, pi/2 - a, pi/2 + a and pi - a.
  const float quarter_turns = steep ? 1.0f : signbit(x) ? 2.0f : 0.0f;
  result = detail::add(detail::scale(detail::half_pi(), quarter_turns),
                       steep != signbit(x) ? -result : result);
  return copysign(result, y);
}

FLOATCLEAN_DS_FUNCTION double_single atan(double_single x) {
  return atan2(x, 1.0f);
}
FLOATCLEAN_DS_FUNCTION double_single asin(double_single x) {
  return atan2(x, detail::other_leg(x));
}
FLOATCLEAN_DS_FUNCTION double_single acos(double_single x) {
  return atan2(detail::other_leg(x), x);
}

} // namespace floatclean

#endif
