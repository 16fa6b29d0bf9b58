// Logarithms, powers and the inverse hyperbolic functions.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_LOGARITHMS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_LOGARITHMS_H

#include "exponentials.h"
#include "roots.h"
#include "rounding.h"

namespace floatclean {
namespace detail {

FLOATCLEAN_DS_FUNCTION bool has_finite_log(double_single x) {
  return ieee::lt(0.0f, x.y) && isfinite(x);
}

FLOATCLEAN_DS_FUNCTION double_single extreme_log(double_single x) {
  return !x ? -ieee::infinity : signbit(x) ? ieee::quiet_nan : x.y;
}

/// The n that puts x / 2^n between sqrt(1/2) and sqrt(2).
FLOATCLEAN_DS_FUNCTION int nearest_exponent(double_single x) {
  const int n = ieee::exponent(x.y);
  return shift(x, -n).y > 1.41421356f ? n + 1 : n;
}

/// The inverse of exponential::value, and exact.
FLOATCLEAN_DS_FUNCTION exponential log_parts(double_single x) {
  const int n = nearest_exponent(x);
  const double_single mantissa = shift(x, -n);
  return {ordered_sum(ieee::sub(mantissa.y, 1.0f), mantissa.x), n};
}

/// ln(1 + f), for the fraction f of an `exponential`.
///
/// That is 2 atanh(s) for s = f / (2 + f). As 2s = f - s f, the division's
/// error enters only through a small term.
FLOATCLEAN_DS_FUNCTION double_single small_log1p(double_single f) {
  const double_single s = divide(f, add(f, 2.0f));
  const double_single z = multiply(s, s);
  const double_single factor =
      add_small_product(negate(f), scale(z, 2.0f), inverse_tangent_series(z));
  return normalize(add_small_product(f, s, factor));
}

FLOATCLEAN_DS_FUNCTION double_single log_of(exponential x) {
  return add(multiply(ln_2().upper(), static_cast<float>(x.exponent)),
             small_log1p(x.fraction));
}

/// The same to about 54 bits, because pow multiplies its error by up to 88.
FLOATCLEAN_DS_FUNCTION triple wide_log_of(exponential x) {
  const double_single f = x.fraction;
  const double_single s = divide(f, add(f, 2.0f));
  triple remainder = triple::of(f);
  remainder.add(scale(s, -2.0f));
  remainder.add_product(negate(s), f);
  const double_single z = multiply(s, s);
  const float s_error = remainder.rounded().y / (2 + f.y);

  triple sum = {2 * s.y, ieee::mul(2.0f, s.x), 2 * s_error * (1 + z.y)};
  sum.add(multiply(multiply(scale(s, 2.0f), z),
                   normalize(inverse_tangent_series(z))));
  sum.add_product(ln_2(), static_cast<float>(x.exponent));
  return sum.normalized();
}

/// x^y for x >= 0 and an y that is not zero.
FLOATCLEAN_DS_FUNCTION double_single positive_power(double_single x,
                                                    double_single y) {
  if (x == 1.0f)
    return x;
  if (!has_finite_log(x))
    return extreme_exp(extreme_log(x).y * (isnan(y)     ? y.y
                                           : signbit(y) ? -1.0f
                                                        : 1.0f));
  const exponential parts = log_parts(x);
  // Programs truncate 2^n and 10^n to integers, so these must be exact.
  if (!parts.fraction && is_integer(y) && ::fabsf(y.y) < 1000)
    return ldexp(1.0f, parts.exponent * static_cast<int>(y.y));
  const double_single power = exp_of_product(wide_log_of(parts), y);
  return y.y > 0 && power.y < 8e12f && is_integer(x) && is_integer(y)
             ? rint(power)
             : power;
}

FLOATCLEAN_DS_FUNCTION double_single general_power(double_single x,
                                                   double_single y) {
  if (!y)
    return 1.0f;
  if (x < 0.0f && isfinite(x) && !is_integer(y))
    return ieee::quiet_nan;
  const double_single magnitude = positive_power(fabs(x), y);
  return signbit(x) && is_odd(y) ? -magnitude : magnitude;
}

/// Beyond this, 1 is lost beside x^2.
constexpr float square_limit = 1e9f;

} // namespace detail

FLOATCLEAN_DS_FUNCTION double_single log(double_single x) {
  return detail::has_finite_log(x) ? detail::log_of(detail::log_parts(x))
                                   : detail::extreme_log(x);
}

FLOATCLEAN_DS_FUNCTION double_single log2(double_single x) {
  if (!detail::has_finite_log(x))
    return detail::extreme_log(x);
  constexpr double_single log2_e = 1.4426950408889634;
  const detail::exponential parts = detail::log_parts(x);
  return detail::add(
      detail::multiply(detail::small_log1p(parts.fraction), log2_e),
      static_cast<float>(parts.exponent));
}

FLOATCLEAN_DS_FUNCTION double_single log10(double_single x) {
  if (!detail::has_finite_log(x))
    return detail::extreme_log(x);
  constexpr double_single log10_e = 0.43429448190325183;
  const double_single result =
      detail::multiply(detail::log_of(detail::log_parts(x)), log10_e);
  // Programs count digits with this, so a power of ten must give an integer.
  const float digits = ::rintf(result.y);
  if (result.y != digits || digits < 1 || digits > 20)
    return result;
  double_single power = 10.0f;
  for (int i = static_cast<int>(digits); i > 1; --i)
    power = detail::multiply(power, 10.0f);
  return x == power ? double_single(digits) : result;
}

FLOATCLEAN_DS_FUNCTION double_single log1p(double_single x) {
  if (!x || !isfinite(x))
    return x.y < 0 ? double_single(ieee::quiet_nan) : x;
  const double_single sum = detail::add(x, 1.0f);
  if (!detail::has_finite_log(sum))
    return detail::extreme_log(sum);
  // (1 + x) / 2^n - 1, without the rounding that `sum` has had.
  const int n = detail::nearest_exponent(sum);
  const double_single offset =
      detail::to_pair(detail::exact_sum(detail::shift(1.0f, -n).y, -1.0f));
  return detail::log_of({detail::add(detail::shift(x, -n), offset), n});
}

/// A constant exponent chooses its case at compile time.
FLOATCLEAN_DS_FUNCTION double_single pow(double_single x, double_single y) {
  if (ieee::eq(y.x, 0.0f)) {
    if (y.y == 1)
      return x;
    if (y.y == 2)
      return x * x;
    if (y.y == 3)
      return x * x * x;
    if (y.y == 4)
      return (x * x) * (x * x);
    if (y.y == -1)
      return 1.0f / x;
    if (y.y == 0.5f && x.y > 0)
      return sqrt(x);
  }
  return detail::general_power(x, y);
}

FLOATCLEAN_DS_FUNCTION double_single asinh(double_single x) {
  const double_single a = fabs(x);
  if (!(a.y < detail::square_limit))
    return copysign(log(a) + detail::ln_2().upper(), x);
  const double_single square = detail::multiply(a, a);
  const double_single root = detail::square_root(detail::add(square, 1.0f));
  return copysign(
      log1p(detail::add(a, detail::divide(square, detail::add(root, 1.0f)))),
      x);
}

FLOATCLEAN_DS_FUNCTION double_single acosh(double_single x) {
  if (!(x > 1.0f))
    return x == 1.0f ? 0.0f : ieee::quiet_nan;
  if (x.y > detail::square_limit)
    return log(x) + detail::ln_2().upper();
  const double_single above = detail::add(x, -1.0f);
  return log1p(detail::add(above, detail::square_root(detail::multiply(
                                      above, detail::add(x, 1.0f)))));
}

FLOATCLEAN_DS_FUNCTION double_single atanh(double_single x) {
  const double_single a = fabs(x);
  if (!(a < 1.0f))
    return a == 1.0f ? x.y * ieee::infinity : ieee::quiet_nan;
  const double_single ratio =
      detail::divide(detail::scale(a, 2.0f), detail::subtract(1.0f, a));
  return copysign(detail::scale(log1p(ratio), 0.5f), x);
}

} // namespace floatclean

#endif
