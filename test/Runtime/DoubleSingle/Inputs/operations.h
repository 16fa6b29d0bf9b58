// Every operation under test, as an expression of a, b and c.

#ifndef FLOATCLEAN_TEST_DOUBLE_SINGLE_OPERATIONS_H
#define FLOATCLEAN_TEST_DOUBLE_SINGLE_OPERATIONS_H

#include "floatclean/runtime/double_single.h"

#include <vector>

using real = floatclean::double_single;

// clang-format off
#define FOR_EACH_OPERATION(X) \
  X(add, a + b) X(subtract, a - b) X(multiply, a * b) X(divide, a / b) \
  X(add_float, a + b.y) X(subtract_from_float, b.y - a) \
  X(multiply_float, a * b.y) X(divide_float, a / b.y) \
  X(add_int, a + static_cast<int>(b)) X(multiply_int, static_cast<int>(b) * a) \
  X(compare, (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + \
                 16 * (a >= b) + 32 * (a > b)) \
  X(through_int, static_cast<int>(a)) \
  X(through_unsigned, static_cast<unsigned>(a)) \
  X(through_long, static_cast<long long>(a)) \
  X(fabs, fabs(a)) X(fmin, fmin(a, b)) X(fmax, fmax(a, b)) X(fdim, fdim(a, b)) \
  X(copysign, copysign(a, b)) X(ldexp, ldexp(a, static_cast<int>(b))) \
  X(frexp, frexp(a, &exponent)) X(exponent, (frexp(a, &exponent), exponent)) \
  X(floor, floor(a)) X(ceil, ceil(a)) X(trunc, trunc(a)) X(round, round(a)) \
  X(rint, rint(a)) X(modf, modf(a, &c)) X(fmod, fmod(a, b)) \
  X(fma, fma(a, b, c)) X(sqrt, sqrt(a)) X(rsqrt, rsqrt(a)) X(cbrt, cbrt(a)) \
  X(hypot, hypot(a, b)) X(exp, exp(a)) X(exp2, exp2(a)) X(exp10, exp10(a)) \
  X(expm1, expm1(a)) X(log, log(a)) X(log2, log2(a)) X(log10, log10(a)) \
  X(log1p, log1p(a)) X(pow, pow(a, b)) X(sin, sin(a)) X(cos, cos(a)) \
  X(sincos_sin, (sincos(a, &b, &c), b)) X(sincos_cos, (sincos(a, &b, &c), c)) \
  X(tan, tan(a)) X(asin, asin(a)) X(acos, acos(a)) X(atan, atan(a)) \
  X(atan2, atan2(a, b)) X(sinh, sinh(a)) X(cosh, cosh(a)) X(tanh, tanh(a)) \
  X(asinh, asinh(a)) X(acosh, acosh(a)) X(atanh, atanh(a)) X(erf, erf(a)) \
  X(erfc, erfc(a))
// clang-format on

enum class operation {
#define ENUMERATOR(name, expression) name,
  FOR_EACH_OPERATION(ENUMERATOR)
#undef ENUMERATOR
  /// The one operation that has FP64 instructions.
  through_double
};

FLOATCLEAN_DS_FUNCTION real apply(operation op, real a, real b, real c) {
  int exponent = 0;
  switch (op) {
#define CASE(name, expression)                                                 \
  case operation::name:                                                        \
    return expression;
    FOR_EACH_OPERATION(CASE)
#undef CASE
  case operation::through_double:
    break;
  }
  const volatile double wide = static_cast<double>(a);
  return wide;
}

struct operands {
  real a, b, c;
};

/// Runs on the GPU if evaluate.cpp was compiled as CUDA, else on the host.
std::vector<real> evaluate(operation op, const std::vector<operands> &inputs);

#endif
