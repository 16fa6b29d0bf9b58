// A sum kept to about 70 bits, for the few steps where 48 are too few.

#ifndef FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_TRIPLE_H
#define FLOATCLEAN_RUNTIME_DOUBLE_SINGLE_TRIPLE_H

#include "operators.h"

namespace floatclean {
namespace detail {

/// high + middle + low. Only additions to `low` round, so the error is a few
/// u^3 of the largest term, however much the terms cancel.
struct triple {
  float high;
  float middle;
  float low;

  FLOATCLEAN_DS_FUNCTION static triple of(double_single a) {
    return {a.y, a.x, 0.0f};
  }

  FLOATCLEAN_DS_FUNCTION void add_low(float term) {
    low = ieee::add(low, term);
  }

  FLOATCLEAN_DS_FUNCTION void add_middle(double_single term) {
    add_middle(term.y);
    add_low(term.x);
  }

  FLOATCLEAN_DS_FUNCTION void add_middle(float term) {
    const rounding sum = exact_sum(middle, term);
    middle = sum.rounded;
    low = ieee::sub(low, sum.excess);
  }

  FLOATCLEAN_DS_FUNCTION void add(double_single term) {
    const double_single sum = to_pair(exact_sum(high, term.y));
    high = sum.y;
    add_middle(sum.x);
    add_middle(term.x);
  }

  FLOATCLEAN_DS_FUNCTION void add_product(double_single a, float b) {
    add(to_pair(exact_product(a.y, b)));
    add_middle(to_pair(exact_product(a.x, b)));
  }

  FLOATCLEAN_DS_FUNCTION void add_product(double_single a, double_single b) {
    add_product(a, b.y);
    add_middle(to_pair(exact_product(a.y, b.x)));
    low = ieee::fma(a.x, b.x, low);
  }

  FLOATCLEAN_DS_FUNCTION void add_product(triple a, float b) {
    add_product(a.upper(), b);
    low = ieee::fma(a.low, b, low);
  }

  /// The same number with its parts in order again, after a cancellation.
  FLOATCLEAN_DS_FUNCTION triple normalized() const {
    const double_single top = to_pair(exact_sum(high, middle));
    const double_single bottom = to_pair(exact_sum(top.x, low));
    const double_single most = to_pair(exact_sum(top.y, bottom.y));
    return {most.y, most.x, bottom.x};
  }

  /// The number without `low`.
  FLOATCLEAN_DS_FUNCTION double_single upper() const {
    return double_single::from_parts(high, middle);
  }

  FLOATCLEAN_DS_FUNCTION double_single rounded() const {
    return detail::add(to_pair(exact_sum(high, middle)), low);
  }
};

} // namespace detail

/// a * b + c with the product kept to about 70 bits. Unless that matters,
/// `a * b + c` is faster.
FLOATCLEAN_DS_FUNCTION double_single fma(double_single a, double_single b,
                                         double_single c) {
  detail::triple sum = detail::triple::of(c);
  sum.add_product(a, b);
  const double_single result = sum.rounded();
  const float in_float = ieee::fma(a.y, b.y, c.y);
  return !result && ieee::eq(in_float, 0.0f)
             ? double_single(in_float)
             : detail::finite_or(result, in_float);
}

} // namespace floatclean

#endif
