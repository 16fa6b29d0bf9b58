// erf and erfc.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_ERROR_FUNCTION_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_ERROR_FUNCTION_H

#include "exponentials.h"

namespace floatclean {
namespace detail {

/// erf(x) for |x| <= 1/2, from its Taylor series.
FLOATCLEAN_DS_FUNCTION double_single small_erf(double_single x) {
  constexpr double slope = 1.1283791670955126; // 2 / sqrt(pi)
  constexpr double_single c[] = {
      slope,          -slope / 3,       slope / 10,      -slope / 42,
      slope / 216,    -slope / 1320,    slope / 9360,    -slope / 75600,
      slope / 685440, -slope / 6894720, slope / 76204800};
  return multiply(x, normalize(series<7>(multiply(x, x), c)));
}

/// c + a * b, within a few u^2 of the larger term, and not normalized.
FLOATCLEAN_DS_FUNCTION double_single add_any_product(double_single c,
                                                     double_single a,
                                                     double_single b) {
  const rounding product = exact_product(a.y, b.y);
  const rounding sum = exact_sum(c.y, product.rounded);
  const float tails = ieee::fma(a.y, b.x, ieee::fma(a.x, b.y, c.x));
  return double_single::from_parts(
      sum.rounded, ieee::sub(tails, ieee::add(product.excess, sum.excess)));
}

/// erfc(x) for x >= 1/2.
///
/// (1 + 2x) e^(x^2) erfc(x) is nearly constant. The coefficients interpolate it
/// in t = (x - 3) / (x + 3) at the 18 Chebyshev nodes between x = 1/2 and
/// x = 21/2 (mpmath's chebyfit), to within 0.1 u^2.
FLOATCLEAN_DS_FUNCTION double_single large_erfc(double_single x) {
  if (!(x.y < 10.2f))
    return isnan(x) ? x.y : 0.0f;
  constexpr double_single c[] = {
      1.2530080582697299,      -0.13562110612457369,    -0.047562294353540087,
      0.12964515870173765,     -0.11927366340943531,    0.068308027385913449,
      -0.023770515061866299,   0.002529391022571993,    0.0018886920187578233,
      -0.00077982409024240906, -0.00010516967368629633, 0.00012505014254200932,
      4.9777961948982605e-6,   -1.9926261734651812e-5,  -7.5156383104365249e-7,
      3.1258919558105275e-6,   2.8227234314736692e-7,   -2.8286950346282569e-7};
  constexpr int wide = 16;
  const double_single t = divide(add(x, -3.0f), add(x, 3.0f));
  double_single sum = float_polynomial<wide>(t.y, c);
  FLOATCLEAN_DS_UNROLL
  for (int i = wide - 1; i >= 0; --i)
    sum = add_any_product(c[i], sum, t);
  const double_single factor =
      divide(normalize(sum), add(scale(x, 2.0f), 1.0f));

  triple minus_square = {};
  minus_square.add_product(x, negate(x));
  const exponential e = exp_parts(minus_square);
  return shift_to_result(
      normalize(add_small_product(factor, factor, e.fraction)), e.exponent);
}

} // namespace detail

FLOATCLEAN_DS_FUNCTION double_single erf(double_single x) {
  if (::fabsf(x.y) < 0.5f)
    return detail::small_erf(x);
  return copysign(1.0f - detail::large_erfc(fabs(x)), x);
}

FLOATCLEAN_DS_FUNCTION double_single erfc(double_single x) {
  if (::fabsf(x.y) < 0.5f)
    return detail::subtract(1.0f, detail::small_erf(x));
  const double_single upper = detail::large_erfc(fabs(x));
  return x.y < 0 ? detail::subtract(2.0f, upper) : upper;
}

} // namespace floatclean

#endif
