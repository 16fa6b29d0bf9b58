// What each operation promises: its true value, its error bound and its domain.

#ifndef FLOATCLEAN_TEST_DOUBLE_SINGLE_PROPERTIES_H
#define FLOATCLEAN_TEST_DOUBLE_SINGLE_PROPERTIES_H

#include "sampler.h"

#include <mpfr.h>

#include <climits>

using exact = mpfr_srcptr;
constexpr mpfr_rnd_t nearest = MPFR_RNDN;

struct property {
  const char *name;
  operation op;
  /// In u^2 = 2^-48, relative to the true value or to `least`, if that is more.
  double bound;
  void (*truth)(mpfr_ptr r, exact a, exact b, exact c);
  operands (*draw)(sampler &s);
  /// Special values up to this size are tried too, and the infinities and NaN.
  float largest_special = INFINITY;
  double least = 0x1p-100;
};

constexpr float no_specials = 0;

inline operands summands(sampler &s) {
  const real a = s.any(-100, 100);
  return {a, s.either_sign(s.one_in(2) ? s.near(a) : a * s.any(-26, 26)), 0};
}

/// With a product (`sign` = 1) or a quotient (-1) in the same range.
inline operands factors(sampler &s, int sign) {
  const int n = s.integer(-100, 99);
  const int room = 99 - std::abs(n);
  const int away = sign * n > 0 ? -1 : 1;
  const int m = away * s.integer(-room, 99);
  return {s.any(n, n + 1), s.any(m, m + 1), 0};
}

inline operands float_second(operands in) { return {in.a, in.b.y, 0}; }

inline operands with_int(sampler &s) {
  return {s.any(-30, 50), trunc(s.any(0, 30)), 0};
}

inline operands to_round(sampler &s) {
  return {s.one_in(2) ? s.near_half_integer(50) : s.any(-100, 100), 0, 0};
}

/// Where at most 20 bits cancel.
inline operands product_and_sum(sampler &s) {
  const real a = s.any(-30, 30);
  const real b = s.any(-30, 30);
  return {a, b, a * b * (s.any(-20, s.one_in(2) ? 1 : 30) - 1)};
}

/// Where a product between 1 and 4 cancels down to its last bit.
inline operands cancelling_product(sampler &s) {
  const real a = s.any(0, 1);
  const real b = s.any(0, 1);
  return {a, b, -s.near(a * b)};
}

inline operands dividends(sampler &s) {
  // Going through double leaves at most 53 bits from head to tail.
  const real b = static_cast<double>(s.any(-60, 100));
  return {s.one_in(4) ? s.near(b * s.integer(1, 1000)) : s.any(-60, 127), b, 0};
}

inline operands logarithm_argument(sampler &s) {
  return {s.one_in(3)   ? s.positive(-100, 127)
          : s.one_in(2) ? s.near(1)
                        : s.between(0.25, 4),
          0, 0};
}

/// With a result between 2^-100 and 2^127.
inline operands base_and_power(sampler &s) {
  if (s.one_in(4))
    return {s.any(-8, 8), s.integer(-8, 8), 0};
  const real base = logarithm_argument(s).a;
  return {base, base == 1 ? real(7) : s.between(-69, 88) / log(base), 0};
}

inline operands up_to_one(sampler &s) {
  return {s.one_in(3) ? s.either_sign(1 - s.positive(-60, -1))
                      : s.between(-1, 1),
          0, 0};
}

inline void order(mpfr_ptr r, exact a, exact b, exact) {
  const bool equal = mpfr_equal_p(a, b) != 0;
  mpfr_set_si(r,
              (mpfr_less_p(a, b) ? 1 : 0) + (mpfr_lessequal_p(a, b) ? 2 : 0) +
                  (equal ? 4 : 8) + (mpfr_greaterequal_p(a, b) ? 16 : 0) +
                  (mpfr_greater_p(a, b) ? 32 : 0),
              nearest);
}

inline void truncate(mpfr_ptr r, exact a, long low, long high) {
  mpfr_set_si(r, std::min(std::max(mpfr_get_si(a, MPFR_RNDZ), low), high),
              nearest);
}

inline long exponent_of(exact a) {
  return mpfr_regular_p(a) ? mpfr_get_exp(a) : 0;
}

#define OF(name) #name, operation::name
#define TRUTH(...)                                                             \
  [](mpfr_ptr r, [[maybe_unused]] exact a, [[maybe_unused]] exact b,           \
     [[maybe_unused]] exact c) { __VA_ARGS__; }
#define UNARY(function) TRUTH(mpfr_##function(r, a, nearest))
#define BINARY(function) TRUTH(mpfr_##function(r, a, b, nearest))
#define DRAW(expression) [](sampler &s) -> operands { return expression; }
#define DRAW_TWO(a, b) [](sampler &s) -> operands { return {a, b, 0}; }
#define DRAW_ONE(a) DRAW_TWO(a, 0)

/// 2^-44.
constexpr double elementary = 16;

// clang-format off
const property properties[] = {
  {OF(add), 3, BINARY(add), summands},
  {OF(subtract), 3, BINARY(sub), summands},
  {OF(multiply), 4, BINARY(mul), DRAW(factors(s, 1))},
  {OF(divide), 11, BINARY(div), DRAW(factors(s, -1))},
  {OF(sqrt), 4, UNARY(sqrt), DRAW_ONE(s.positive(-100, 127))},
  {OF(add_float), 2, BINARY(add), DRAW(float_second(summands(s)))},
  {OF(subtract_from_float), 2, TRUTH(mpfr_sub(r, b, a, nearest)),
   DRAW(float_second(summands(s)))},
  {OF(multiply_float), 2, BINARY(mul), DRAW(float_second(factors(s, 1)))},
  {OF(divide_float), 4, BINARY(div), DRAW(float_second(factors(s, -1)))},
  {OF(add_int), 3, TRUTH(mpfr_add_si(r, a, mpfr_get_si(b, nearest), nearest)),
   with_int, no_specials},
  {OF(multiply_int), 4,
   TRUTH(mpfr_mul_si(r, a, mpfr_get_si(b, nearest), nearest)), with_int,
   no_specials},

  {OF(compare), 0, order, summands},
  {OF(through_int), 0, TRUTH(truncate(r, a, INT_MIN, INT_MAX)),
   DRAW_ONE(s.near_half_integer(34))},
  {OF(through_unsigned), 0, TRUTH(truncate(r, a, 0, UINT_MAX)),
   DRAW_ONE(s.near_half_integer(34))},
  {"through_long (48 bits)", operation::through_long, 0,
   TRUTH(truncate(r, a, LONG_MIN, LONG_MAX)),
   DRAW_ONE(s.near_half_integer(48)), no_specials},
  {OF(through_long), 2, TRUTH(truncate(r, a, LONG_MIN, LONG_MAX)),
   DRAW_ONE(s.any(40, 66))},
  {OF(through_double), 1.0 / 32, UNARY(set), DRAW_ONE(s.any(-100, 127))},

  {OF(fabs), 0, UNARY(abs), summands},
  {OF(fmin), 0, BINARY(min), summands, no_specials},
  {OF(fmax), 0, BINARY(max), summands, no_specials},
  {OF(fdim), 3, BINARY(dim), summands},
  {OF(copysign), 0, BINARY(copysign), summands, no_specials},
  {OF(ldexp), 0.5, TRUTH(mpfr_mul_2si(r, a, mpfr_get_si(b, nearest), nearest)),
   DRAW_TWO(s.any(-140, 127), s.integer(-320, 320)), no_specials},
  {OF(frexp), 0, TRUTH(mpfr_mul_2si(r, a, -exponent_of(a), nearest)),
   DRAW_ONE(s.any(-149, 127))},
  {OF(exponent), 0, TRUTH(mpfr_set_si(r, exponent_of(a), nearest)),
   DRAW_ONE(s.any(-149, 127))},
  {OF(floor), 0, UNARY(rint_floor), to_round},
  {OF(ceil), 0, UNARY(rint_ceil), to_round},
  {OF(trunc), 0, UNARY(rint_trunc), to_round},
  {OF(round), 0, UNARY(rint_round), to_round},
  {OF(rint), 0, UNARY(rint), to_round},
  {OF(modf), 3, TRUTH(mpfr_inf_p(a) ? mpfr_set_zero(r, mpfr_sgn(a))
                                    : void(mpfr_frac(r, a, nearest))), to_round},
  {OF(fmod), 3, BINARY(fmod), dividends},

  {OF(fma), elementary, TRUTH(mpfr_fma(r, a, b, c, nearest)), product_and_sum, 200},
  {"fma (cancelling)", operation::fma, elementary,
   TRUTH(mpfr_fma(r, a, b, c, nearest)), cancelling_product, no_specials, 0x1p-20},
  {OF(rsqrt), elementary,
   TRUTH(mpfr_sqrt(r, a, nearest), mpfr_ui_div(r, 1, r, nearest)),
   DRAW_ONE(s.positive(-100, 127))},
  {OF(cbrt), elementary, UNARY(cbrt), DRAW_ONE(s.any(-149, 127))},
  {OF(hypot), elementary, BINARY(hypot), summands},
  {OF(exp), elementary, UNARY(exp), DRAW_ONE(s.between(-110, 90))},
  {OF(exp2), elementary, UNARY(exp2), DRAW_ONE(s.between(-160, 130))},
  {OF(exp10), elementary, UNARY(exp10), DRAW_ONE(s.between(-50, 40))},
  {OF(expm1), elementary, UNARY(expm1),
   DRAW_ONE(s.one_in(2) ? s.between(-2, 2) : s.between(-110, 90))},
  {OF(log), elementary, UNARY(log), logarithm_argument},
  {OF(log2), elementary, UNARY(log2), logarithm_argument},
  {OF(log10), elementary, UNARY(log10), logarithm_argument},
  {OF(log1p), elementary, UNARY(log1p),
   DRAW_ONE(s.one_in(2) ? s.between(-1, 2) : logarithm_argument(s).a - 1)},
  {OF(pow), elementary, BINARY(pow), base_and_power},
  {"pow (integers)", operation::pow, 0, BINARY(pow),
   DRAW_TWO(s.integer(-14, 14), s.integer(0, 11)), no_specials},
  {"sin (|x| < 3)", operation::sin, elementary, UNARY(sin),
   DRAW_ONE(s.between(-3, 3)), no_specials},
  {OF(sin), elementary, UNARY(sin), DRAW_ONE(s.angle(1e4)), 1e4, 0x1p-10},
  {OF(cos), elementary, UNARY(cos), DRAW_ONE(s.angle(1e4)), 1e4, 0x1p-10},
  {"sin (|x| < 2^24)", operation::sin, elementary, UNARY(sin),
   DRAW_ONE(s.any(13, 24)), no_specials, 1},
  {OF(sincos_sin), elementary, UNARY(sin), DRAW_ONE(s.angle(1e4)), 1e4, 0x1p-10},
  {OF(sincos_cos), elementary, UNARY(cos), DRAW_ONE(s.angle(1e4)), 1e4, 0x1p-10},
  {OF(tan), elementary, UNARY(tan), DRAW_ONE(s.angle(1e4)), 1e4},
  {OF(asin), elementary, UNARY(asin), up_to_one},
  {OF(acos), elementary, UNARY(acos), up_to_one},
  {OF(atan), elementary, UNARY(atan),
   DRAW_ONE(s.one_in(2) ? s.any(-4, 4) : s.any(-100, 127))},
  {OF(atan2), elementary, BINARY(atan2),
   DRAW(s.one_in(2) ? summands(s) : (operands{s.any(-3, 3), s.any(-3, 3), 0}))},
  {OF(sinh), elementary, UNARY(sinh),
   DRAW_ONE(s.one_in(2) ? s.between(-2, 2) : s.between(-91, 91))},
  {OF(cosh), elementary, UNARY(cosh),
   DRAW_ONE(s.one_in(2) ? s.between(-2, 2) : s.between(-91, 91))},
  {OF(tanh), elementary, UNARY(tanh),
   DRAW_ONE(s.one_in(2) ? s.between(-2, 2) : s.between(-25, 25))},
  {OF(asinh), elementary, UNARY(asinh),
   DRAW_ONE(s.one_in(2) ? s.any(-4, 4) : s.any(-100, 127))},
  {OF(acosh), elementary, UNARY(acosh), DRAW_ONE(1 + logarithm_argument(s).a)},
  {OF(atanh), elementary, UNARY(atanh), up_to_one},
  {OF(erf), elementary, UNARY(erf),
   DRAW_ONE(s.one_in(2) ? s.between(-1, 1) : s.between(-7, 7))},
  {OF(erfc), elementary, UNARY(erfc),
   DRAW_ONE(s.one_in(2) ? s.between(-2, 2) : s.between(-7, 11))},
};
// clang-format on

#endif
