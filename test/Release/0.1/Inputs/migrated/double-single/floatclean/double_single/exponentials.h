// Exponentials, and the hyperbolic functions made of them.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_EXPONENTIALS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_EXPONENTIALS_H

#include "rounding.h"
#include "series.h"
#include "triple.h"

namespace floatclean {
namespace detail {

FLOATCLEAN_DS_CONSTEXPR triple ln_2() {
  return {0.693147182f, -1.90465421e-09f, -8.78318374e-17f};
}
FLOATCLEAN_DS_CONSTEXPR triple ln_10() {
  return {2.30258512f, -3.19754356e-08f, -1.10525401e-15f};
}

/// e^x is out of float's range beyond this, in either direction.
constexpr float exp_limit = 105.0f;

/// (1 + fraction) * 2^exponent, where `fraction` lies between -0.3 and 0.42.
struct exponential {
  double_single fraction;
  int exponent;

  FLOATCLEAN_DS_FUNCTION double_single value() const {
    return shift_to_result(add(fraction, 1.0f), exponent);
  }
};

/// e^r - 1, for |r| <= ln(2) / 2.
FLOATCLEAN_DS_FUNCTION double_single small_expm1(double_single r) {
  constexpr double_single c[] = {1.0 / 2,        1.0 / 6,        1.0 / 24,
                                 1.0 / 120,      1.0 / 720,      1.0 / 5040,
                                 1.0 / 40320,    1.0 / 362880,   1.0 / 3628800,
                                 1.0 / 39916800, 1.0 / 479001600};
  return normalize(add_small_product(r, multiply(r, r), series<6>(r, c)));
}

FLOATCLEAN_DS_FUNCTION float nearest_binade(float x) {
  return ::rintf(x * 1.44269502f);
}

/// For |x| <= exp_limit.
FLOATCLEAN_DS_FUNCTION exponential exp_parts(double_single x) {
  const float n = nearest_binade(x.y);
  const double_single r = subtract_multiple(
      x, n, ln_2().high, double_single::from_parts(ln_2().middle, ln_2().low));
  return {small_expm1(r), static_cast<int>(n)};
}

/// For an argument that is itself computed, whose error e^x would magnify.
FLOATCLEAN_DS_FUNCTION exponential exp_parts(triple x) {
  const float n = nearest_binade(x.high);
  x.add_product(ln_2(), -n);
  return {small_expm1(x.rounded()), static_cast<int>(n)};
}

FLOATCLEAN_DS_FUNCTION bool exp_in_range(float x) {
  return ::fabsf(x) <= exp_limit;
}

/// e^x for an x that is NaN or beyond exp_limit.
FLOATCLEAN_DS_FUNCTION double_single extreme_exp(float x) {
  return x < 0 ? 0.0f : x * ieee::infinity;
}

/// e^(a * b).
FLOATCLEAN_DS_FUNCTION double_single exp_of_product(triple a, double_single b) {
  const float rough = ieee::mul(a.high, b.y);
  if (!exp_in_range(rough))
    return extreme_exp(rough);
  triple product = {0.0f, 0.0f, ieee::mul(a.low, b.y)};
  product.add_product(a.upper(), b);
  return exp_parts(product).value();
}

/// Beyond this, e^-x is lost beside e^x, and 1 beside e^2x.
constexpr float hyperbolic_limit = 20.0f;

/// e^x / 2, for x >= 0, which is finite for a little longer than e^x.
FLOATCLEAN_DS_FUNCTION double_single half_exp(double_single x) {
  if (!exp_in_range(x.y))
    return extreme_exp(x.y);
  exponential e = exp_parts(x);
  --e.exponent;
  return e.value();
}

} // namespace detail

FLOATCLEAN_DS_FUNCTION double_single exp(double_single x) {
  return detail::exp_in_range(x.y) ? detail::exp_parts(x).value()
                                   : detail::extreme_exp(x.y);
}

FLOATCLEAN_DS_FUNCTION double_single exp2(double_single x) {
  if (!detail::exp_in_range(x.y * detail::ln_2().high))
    return detail::extreme_exp(x.y);
  const float n = ::rintf(x.y);
  const double_single r =
      detail::multiply(detail::add(x, -n), detail::ln_2().upper());
  return detail::exponential{detail::small_expm1(r), static_cast<int>(n)}
      .value();
}

FLOATCLEAN_DS_FUNCTION double_single exp10(double_single x) {
  const double_single power = detail::exp_of_product(detail::ln_10(), x);
  // Programs truncate 10^n to an integer, so it must be exact.
  return x.y >= 0 && x.y <= 12 && detail::is_integer(x) ? rint(power) : power;
}

FLOATCLEAN_DS_FUNCTION double_single expm1(double_single x) {
  if (!x)
    return x;
  if (!detail::exp_in_range(x.y))
    return x.y < 0 ? double_single(-1.0f) : detail::extreme_exp(x.y);
  const detail::exponential e = detail::exp_parts(x);
  if (e.exponent > 60)
    return e.value();
  const float power = ieee::power_of_two(detail::clamp(e.exponent, 126));
  return detail::add(detail::scale(e.fraction, power),
                     detail::to_pair(detail::exact_sum(power, -1.0f)));
}

FLOATCLEAN_DS_FUNCTION double_single sinh(double_single x) {
  const double_single magnitude = fabs(x);
  if (!(magnitude.y < detail::hyperbolic_limit))
    return copysign(detail::half_exp(magnitude), x);
  const double_single e = expm1(magnitude);
  return copysign(
      detail::scale(detail::add(e, detail::divide(e, detail::add(e, 1.0f))),
                    0.5f),
      x);
}

FLOATCLEAN_DS_FUNCTION double_single cosh(double_single x) {
  const double_single half = detail::half_exp(fabs(x));
  return ::fabsf(x.y) < detail::hyperbolic_limit
             ? detail::add(half, detail::divide(0.25f, half))
             : half;
}

FLOATCLEAN_DS_FUNCTION double_single tanh(double_single x) {
  if (!(::fabsf(x.y) < detail::hyperbolic_limit))
    return isnan(x) ? x : copysign(1.0f, x);
  const double_single e = expm1(detail::scale(fabs(x), 2.0f));
  return copysign(detail::divide(e, detail::add(e, 2.0f)), x);
}

} // namespace floatclean

#endif
