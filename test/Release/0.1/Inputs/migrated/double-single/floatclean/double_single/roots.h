// Square and cube roots: a float root, corrected by one step of Newton's
// method.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_ROOTS_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_ROOTS_H

#include "parts.h"

namespace floatclean {
namespace detail {

/// Within 25/8 u^2, for a > 0.
FLOATCLEAN_DS_FUNCTION double_single square_root(double_single a) {
  const float root = ieee::sqrt(a.y);
  const float overshoot = ieee::sub(ieee::fma(root, root, ieee::neg(a.y)), a.x);
  return ordered_difference(root, ieee::div(overshoot, ieee::add(root, root)));
}

/// 1 - a * root^2.
FLOATCLEAN_DS_FUNCTION float rsqrt_residual(double_single a, float root) {
  const rounding product = exact_product(a.y, root);
  const float excess = ieee::fma(ieee::neg(a.x), root, product.excess);
  return ieee::fma(excess, root,
                   ieee::fma(ieee::neg(product.rounded), root, 1.0f));
}

/// What Newton's method adds to `root` as a cube root of `a`.
FLOATCLEAN_DS_FUNCTION float cbrt_correction(double_single a, float root) {
  const double_single square = to_pair(exact_product(root, root));
  return ieee::div(subtract(a, multiply(square, root)).y, 3 * square.y);
}

} // namespace detail

FLOATCLEAN_DS_FUNCTION double_single sqrt(double_single a) {
  return detail::guard(detail::square_root(a), ieee::sqrt(a.y));
}

FLOATCLEAN_DS_FUNCTION double_single rsqrt(double_single a) {
  const float rough = ieee::rough_rsqrt(a.y);
  // The first step gives a good float, so that the second rounds little.
  const float root =
      ieee::fma(0.5f * rough, detail::rsqrt_residual(a, rough), rough);
  return detail::guard(
      detail::ordered_sum(
          root, ieee::mul(0.5f * root, detail::rsqrt_residual(a, root))),
      rough);
}

FLOATCLEAN_DS_FUNCTION double_single cbrt(double_single a) {
  if (detail::is_zero_or_not_finite(a))
    return a;
  const int third = ieee::exponent(a.y) / 3;
  const double_single reduced = detail::shift(a, -3 * third);
  const float rough = ::cbrtf(reduced.y);
  const float root = ieee::add(rough, detail::cbrt_correction(reduced, rough));
  return detail::shift_to_result(
      detail::ordered_sum(root, detail::cbrt_correction(reduced, root)), third);
}

FLOATCLEAN_DS_FUNCTION double_single hypot(double_single a, double_single b) {
  if (isinf(a) || isinf(b))
    return ieee::infinity;
  if (isnan(a) || isnan(b))
    return ieee::quiet_nan;
  const double_single larger = fmax(fabs(a), fabs(b));
  if (!larger)
    return larger;
  const int n = ieee::exponent(larger.y);
  a = detail::shift(a, -n);
  b = detail::shift(b, -n);
  return detail::shift_to_result(
      detail::square_root(
          detail::add(detail::multiply(a, a), detail::multiply(b, b))),
      n);
}

} // namespace floatclean

#endif
