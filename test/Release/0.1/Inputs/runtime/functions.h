// X(call), for each function of double_single that the host's <cmath> has for double too.
#define EACH_FUNCTION(X)                                                                           \
  X(a + b) X(a - b) X(a * b) X(a / b) X(-a) X(+a) X(a + 1) X(2 - a) X(a * 0.5f) X(0.1 / a)         \
  X(sqrt(a)) X(cbrt(a)) X(hypot(a, b)) X(fdim(b, a)) X(fabs(-a)) X(abs(-a)) X(copysign(a, -b))     \
  X(fmin(a, b)) X(fmax(a, b)) X(fmax(a, 1)) X(min(a, b)) X(max(a, b)) X(ldexp(a, 3))               \
  X(scalbn(a, 3)) X(floor(b)) X(ceil(b)) X(trunc(b)) X(round(b)) X(rint(b)) X(nearbyint(b))        \
  X(lround(b)) X(lrint(b)) X(llround(b)) X(llrint(b)) X(fmod(b, a)) X(fma(a, b, a)) X(exp(a))      \
  X(exp2(a)) X(exp10(a)) X(expm1(a)) X(log(a)) X(log2(a)) X(log10(a)) X(log1p(a)) X(pow(a, b))     \
  X(pow(a, 2)) X(pow(2.0, a)) X(sin(a)) X(cos(a)) X(tan(a)) X(asin(a)) X(acos(a)) X(atan(a))       \
  X(atan2(a, b)) X(sinh(a)) X(cosh(a)) X(tanh(a)) X(asinh(a)) X(acosh(b)) X(atanh(a)) X(erf(a))    \
  X(erfc(a)) X(isfinite(a)) X(isinf(a)) X(isnan(a)) X(isnormal(a)) X(signbit(a))                   \
  X(fpclassify(a)) X(a < b) X(a <= b) X(a > b) X(a >= b) X(a == b) X(a != b) X(a < 1) X(!a)
