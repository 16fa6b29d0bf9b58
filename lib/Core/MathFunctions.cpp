#include "floatclean/Core/MathFunctions.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>

namespace floatclean {
namespace {

using enum MathFunction::Trait;
constexpr unsigned SlowTrigonometry = FoldsBeforeSm100 | FloatVersionUsesFp64;

const MathFunction Table[] = {
    {"abs", "abs", "r", FoldsAlways, ::fabs},
    {"acos", "acosf", "r", FoldsBeforeSm100, ::acos},
    {"acosh", "acoshf", "r", 0, ::acosh},
    {"asin", "asinf", "r", FoldsBeforeSm100, ::asin},
    {"asinh", "asinhf", "r", 0, ::asinh},
    {"atan", "atanf", "r", FoldsBeforeSm100, ::atan},
    {"atan2", "atan2f", "rr", FoldsBeforeSm100, nullptr, ::atan2},
    {"atanh", "atanhf", "r", 0, ::atanh},
    {"cbrt", "cbrtf", "r", 0, ::cbrt},
    {"ceil", "ceilf", "r", FoldsAlways | Stepwise, ::ceil},
    {"clamp", "clamp", "rrr"},
    {"copysign", "copysignf", "rr", FoldsAlways, nullptr, ::copysign},
    {"cos", "cosf", "r", SlowTrigonometry, ::cos},
    {"cosh", "coshf", "r", FoldsBeforeSm100, ::cosh},
    {"cospi", "cospif", "r"},
    {"curand_log_normal_double", "curand_log_normal", "-rr",
     DoubleOnly | Impure},
    {"curand_normal_double", "curand_normal", "-", DoubleOnly | Impure},
    {"curand_uniform_double", "curand_uniform", "-", DoubleOnly | Impure},
    {"cyl_bessel_i0", "cyl_bessel_i0f", "r"},
    {"cyl_bessel_i1", "cyl_bessel_i1f", "r"},
    {"erf", "erff", "r", 0, ::erf},
    {"erfc", "erfcf", "r", 0, ::erfc},
    {"erfcinv", "erfcinvf", "r"},
    {"erfcx", "erfcxf", "r"},
    {"erfinv", "erfinvf", "r"},
    {"exp", "expf", "r", FoldsBeforeSm100, ::exp},
    {"exp10", "exp10f", "r", 0, [](double X) { return std::pow(10.0, X); }},
    {"exp2", "exp2f", "r", FoldsBeforeSm100, ::exp2},
    {"expm1", "expm1f", "r", 0, ::expm1},
    {"fabs", "fabsf", "r", FoldsAlways, ::fabs},
    {"fdim", "fdimf", "rr", 0, nullptr, ::fdim},
    {"fdivide", "fdividef", "rr", DoubleOnly},
    {"floor", "floorf", "r", FoldsAlways | Stepwise, ::floor},
    {"fma", "fmaf", "rrr"},
    {"fmax", "fmaxf", "rr", FoldsAlways, nullptr, ::fmax},
    {"fmin", "fminf", "rr", FoldsAlways, nullptr, ::fmin},
    {"fmod", "fmodf", "rr", FoldsBeforeSm100, nullptr, ::fmod},
    {"frexp", "frexpf", "r-"},
    {"hypot", "hypotf", "rr", 0, nullptr, ::hypot},
    {"ilogb", "ilogbf", "r"},
    {"isfinite", "isfinite", "r"},
    {"isinf", "isinf", "r"},
    {"isnan", "isnan", "r"},
    {"j0", "j0f", "r", FloatVersionUsesFp64},
    {"j1", "j1f", "r", FloatVersionUsesFp64},
    {"jn", "jnf", "-r", FloatVersionUsesFp64},
    {"ldexp", "ldexpf", "r-"},
    {"lgamma", "lgammaf", "r", 0, ::lgamma},
    {"llrint", "llrintf", "r"},
    {"llround", "llroundf", "r"},
    {"log", "logf", "r", FoldsBeforeSm100, ::log},
    {"log10", "log10f", "r", FoldsBeforeSm100, ::log10},
    {"log1p", "log1pf", "r", 0, ::log1p},
    {"log2", "log2f", "r", 0, ::log2},
    {"logb", "logbf", "r", Stepwise, ::logb},
    {"lrint", "lrintf", "r"},
    {"lround", "lroundf", "r"},
    {"max", "max", "rr", FoldsAlways, nullptr, ::fmax},
    {"min", "min", "rr", FoldsAlways, nullptr, ::fmin},
    {"modf", "modff", "rp"},
    {"nan", "nanf", "-", DoubleOnly},
    {"nearbyint", "nearbyintf", "r", FoldsBeforeSm100 | Stepwise, ::nearbyint},
    {"nextafter", "nextafterf", "rr", Stepwise, nullptr, ::nextafter},
    {"norm", "normf", "-p", DoubleOnly},
    {"norm3d", "norm3df", "rrr", DoubleOnly},
    {"norm4d", "norm4df", "rrrr", DoubleOnly},
    {"normcdf", "normcdff", "r"},
    {"normcdfinv", "normcdfinvf", "r"},
    {"pow", "powf", "rr", FoldsBeforeSm100, nullptr, ::pow},
    {"rcbrt", "rcbrtf", "r", 0, [](double X) { return 1 / std::cbrt(X); }},
    {"remainder", "remainderf", "rr", 0, nullptr, ::remainder},
    {"remquo", "remquof", "rr-", Stepwise},
    {"rhypot", "rhypotf", "rr", DoubleOnly},
    {"rint", "rintf", "r", FoldsBeforeSm100 | Stepwise, ::rint},
    {"rnorm", "rnormf", "-p", DoubleOnly},
    {"rnorm3d", "rnorm3df", "rrr", DoubleOnly},
    {"rnorm4d", "rnorm4df", "rrrr", DoubleOnly},
    {"round", "roundf", "r", FoldsBeforeSm100 | Stepwise, ::round},
    {"rsqrt", "rsqrtf", "r", 0, [](double X) { return 1 / std::sqrt(X); }},
    {"scalbln", "scalblnf", "r-"},
    {"scalbn", "scalbnf", "r-"},
    {"signbit", "signbit", "r"},
    {"sin", "sinf", "r", SlowTrigonometry, ::sin},
    {"sincos", "sincosf", "rpp", FloatVersionUsesFp64},
    {"sincospi", "sincospif", "rpp"},
    {"sinh", "sinhf", "r", FoldsBeforeSm100, ::sinh},
    {"sinpi", "sinpif", "r"},
    {"sqrt", "sqrtf", "r", FoldsAlways, ::sqrt},
    {"tan", "tanf", "r", SlowTrigonometry, ::tan},
    {"tanh", "tanhf", "r", FoldsBeforeSm100, ::tanh},
    {"tgamma", "tgammaf", "r", 0, ::tgamma},
    {"trunc", "truncf", "r", FoldsAlways | Stepwise, ::trunc},
    {"y0", "y0f", "r", FloatVersionUsesFp64},
    {"y1", "y1f", "r", FloatVersionUsesFp64},
    {"yn", "ynf", "-r", FloatVersionUsesFp64},
    {"__shfl_down_sync", "__shfl_down_sync", "-r--", Impure},
    {"__shfl_sync", "__shfl_sync", "-r--", Impure},
    {"__shfl_up_sync", "__shfl_up_sync", "-r--", Impure},
    {"__shfl_xor_sync", "__shfl_xor_sync", "-r--", Impure},
};

} // namespace

std::optional<double>
MathFunction::evaluate(llvm::ArrayRef<double> Arguments) const {
  if (Unary && Arguments.size() == 1)
    return Unary(Arguments[0]);
  if (Binary && Arguments.size() == 2)
    return Binary(Arguments[0], Arguments[1]);
  return std::nullopt;
}

const MathFunction *findMathFunction(llvm::StringRef Name) {
  static const auto ByName = [] {
    llvm::StringMap<const MathFunction *> Index;
    for (const MathFunction &Function : Table)
      Index[Function.Name] = Index[Function.FloatName] = &Function;
    return Index;
  }();
  return ByName.lookup(Name);
}

} // namespace floatclean
