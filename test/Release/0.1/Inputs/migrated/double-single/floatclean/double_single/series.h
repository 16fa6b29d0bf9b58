// Polynomials whose terms fall off quickly, and the series that several
// functions share.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_SERIES_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_SERIES_H

#include "parts.h"

namespace floatclean {
namespace detail {

/// c + a * b in six instructions, if a * b / c lies between -1/2 and 1. The
/// tail may exceed half an ulp; `normalize` mends that.
FLOATCLEAN_DS_FUNCTION double_single add_small_product(double_single c,
                                                       double_single a,
                                                       double_single b) {
  const float head = ieee::fma(a.y, b.y, c.y);
  const float lost = ieee::fma(a.y, b.y, ieee::sub(c.y, head));
  return double_single::from_parts(
      head, ieee::add(lost, ieee::fma(a.y, b.x, ieee::fma(a.x, b.y, c.x))));
}

FLOATCLEAN_DS_FUNCTION double_single normalize(double_single a) {
  return ordered_sum(a.y, a.x);
}

/// c[First] + c[First + 1] * x + ..., in float.
template <int First, int Count>
FLOATCLEAN_DS_FUNCTION float float_polynomial(float x,
                                              const double_single (&c)[Count]) {
  float sum = c[Count - 1].y;
  FLOATCLEAN_DS_UNROLL
  for (int i = Count - 2; i >= First; --i)
    sum = ieee::fma(sum, x, c[i].y);
  return sum;
}

/// c[0] + c[1] * x + ..., not normalized. Each term must be under half of the
/// one before, and those from `Wide` on so small that float is enough for them.
template <int Wide, int Count>
FLOATCLEAN_DS_FUNCTION double_single series(double_single x,
                                            const double_single (&c)[Count]) {
  double_single sum = float_polynomial<Wide>(x.y, c);
  FLOATCLEAN_DS_UNROLL
  for (int i = Wide - 1; i >= 0; --i)
    sum = add_small_product(c[i], sum, x);
  return sum;
}

/// (atanh(s) - s) / s^3 for z = s^2, or (s - atan(s)) / s^3 for z = -s^2, where
/// |z| <= 0.03.
FLOATCLEAN_DS_FUNCTION double_single inverse_tangent_series(double_single z) {
  constexpr double_single c[] = {1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,
                                 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17,
                                 1.0 / 19, 1.0 / 21};
  return series<5>(z, c);
}

/// a - n * (high + rest), where n * high is the multiple of `high` nearest to
/// a's head, which makes the first step exact.
FLOATCLEAN_DS_FUNCTION double_single subtract_multiple(double_single a, float n,
                                                       float high,
                                                       double_single rest) {
  return add(to_pair(exact_sum(ieee::fma(-n, high, a.y), a.x)),
             multiply(rest, -n));
}

} // namespace detail
} // namespace floatclean

#endif
