#include "floatclean/Core/MathFunctions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>

namespace floatclean {
namespace {

using enum MathFunction::Trait;
constexpr unsigned SlowTrigonometry = FoldsBeforeSm100 | FloatVersionUsesFp64;
constexpr unsigned RandomDraw = DoubleOnly | Impure | Random;
constexpr unsigned Shuffle = Impure | AnyType | InDoubleSingle;

const MathFunction Table[] = {
    {"abs", "abs", "r", FoldsAlways | InDoubleSingle, ::fabs},
    {"acos", "acosf", "r", FoldsBeforeSm100 | InDoubleSingle, ::acos},
    {"acosh", "acoshf", "r", InDoubleSingle, ::acosh},
    {"asin", "asinf", "r", FoldsBeforeSm100 | InDoubleSingle, ::asin},
    {"asinh", "asinhf", "r", InDoubleSingle, ::asinh},
    {"atan", "atanf", "r", FoldsBeforeSm100 | InDoubleSingle, ::atan},
    {"atan2", "atan2f", "rr", FoldsBeforeSm100 | InDoubleSingle, nullptr,
     ::atan2},
    {"atanh", "atanhf", "r", InDoubleSingle, ::atanh},
    {"cbrt", "cbrtf", "r", InDoubleSingle, ::cbrt},
    {"ceil", "ceilf", "r", FoldsAlways | Stepwise | InDoubleSingle, ::ceil},
    {"clamp", "clamp", "rrr", AnyType},
    {"copysign", "copysignf", "rr", FoldsAlways | InDoubleSingle, nullptr,
     ::copysign},
    {"cos", "cosf", "r", SlowTrigonometry | InDoubleSingle, ::cos},
    {"cosh", "coshf", "r", FoldsBeforeSm100 | InDoubleSingle, ::cosh},
    {"cospi", "cospif", "r"},
    {"curand_log_normal_double", "curand_log_normal", "-rr", RandomDraw},
    {"curand_normal_double", "curand_normal", "-", RandomDraw},
    {"curand_uniform_double", "curand_uniform", "-", RandomDraw},
    {"cyl_bessel_i0", "cyl_bessel_i0f", "r"},
    {"cyl_bessel_i1", "cyl_bessel_i1f", "r"},
    {"erf", "erff", "r", InDoubleSingle, ::erf},
    {"erfc", "erfcf", "r", InDoubleSingle, ::erfc},
    {"erfcinv", "erfcinvf", "r"},
    {"erfcx", "erfcxf", "r"},
    {"erfinv", "erfinvf", "r"},
    {"exp", "expf", "r", FoldsBeforeSm100 | InDoubleSingle, ::exp},
    {"exp10", "exp10f", "r", InDoubleSingle,
     [](double X) { return std::pow(10.0, X); }},
    {"exp2", "exp2f", "r", FoldsBeforeSm100 | InDoubleSingle, ::exp2},
    {"expm1", "expm1f", "r", InDoubleSingle, ::expm1},
    {"fabs", "fabsf", "r", FoldsAlways | InDoubleSingle, ::fabs},
    {"fdim", "fdimf", "rr", InDoubleSingle, nullptr, ::fdim},
    {"fdivide", "fdividef", "rr", DoubleOnly},
    {"floor", "floorf", "r", FoldsAlways | Stepwise | InDoubleSingle, ::floor},
    {"fma", "fmaf", "rrr", InDoubleSingle},
    {"fmax", "fmaxf", "rr", FoldsAlways | InDoubleSingle, nullptr, ::fmax},
    {"fmin", "fminf", "rr", FoldsAlways | InDoubleSingle, nullptr, ::fmin},
    {"fmod", "fmodf", "rr", FoldsBeforeSm100 | InDoubleSingle, nullptr, ::fmod},
    {"frexp", "frexpf", "r-", InDoubleSingle},
    {"hypot", "hypotf", "rr", InDoubleSingle, nullptr, ::hypot},
    {"ilogb", "ilogbf", "r"},
    {"isfinite", "isfinite", "r", InDoubleSingle},
    {"isinf", "isinf", "r", InDoubleSingle},
    {"isnan", "isnan", "r", InDoubleSingle},
    {"j0", "j0f", "r", FloatVersionUsesFp64},
    {"j1", "j1f", "r", FloatVersionUsesFp64},
    {"jn", "jnf", "-r", FloatVersionUsesFp64},
    {"ldexp", "ldexpf", "r-", InDoubleSingle},
    {"lgamma", "lgammaf", "r", 0, ::lgamma},
    {"llrint", "llrintf", "r", InDoubleSingle},
    {"llround", "llroundf", "r", InDoubleSingle},
    {"log", "logf", "r", FoldsBeforeSm100 | InDoubleSingle, ::log},
    {"log10", "log10f", "r", FoldsBeforeSm100 | InDoubleSingle, ::log10},
    {"log1p", "log1pf", "r", InDoubleSingle, ::log1p},
    {"log2", "log2f", "r", InDoubleSingle, ::log2},
    {"logb", "logbf", "r", Stepwise, ::logb},
    {"lrint", "lrintf", "r", InDoubleSingle},
    {"lround", "lroundf", "r", InDoubleSingle},
    {"max", "max", "rr", FoldsAlways | InDoubleSingle, nullptr, ::fmax},
    {"min", "min", "rr", FoldsAlways | InDoubleSingle, nullptr, ::fmin},
    {"modf", "modff", "rp", InDoubleSingle},
    {"nan", "nanf", "-", DoubleOnly},
    {"nearbyint", "nearbyintf", "r",
     FoldsBeforeSm100 | Stepwise | InDoubleSingle, ::nearbyint},
    {"nextafter", "nextafterf", "rr", Stepwise, nullptr, ::nextafter},
    {"norm", "normf", "-p", DoubleOnly},
    {"norm3d", "norm3df", "rrr", DoubleOnly},
    {"norm4d", "norm4df", "rrrr", DoubleOnly},
    {"normcdf", "normcdff", "r"},
    {"normcdfinv", "normcdfinvf", "r"},
    {"pow", "powf", "rr", FoldsBeforeSm100 | InDoubleSingle, nullptr, ::pow},
    {"rcbrt", "rcbrtf", "r", 0, [](double X) { return 1 / std::cbrt(X); }},
    {"remainder", "remainderf", "rr", 0, nullptr, ::remainder},
    {"remquo", "remquof", "rr-", Stepwise},
    {"rhypot", "rhypotf", "rr", DoubleOnly},
    {"rint", "rintf", "r", FoldsBeforeSm100 | Stepwise | InDoubleSingle,
     ::rint},
    {"rnorm", "rnormf", "-p", DoubleOnly},
    {"rnorm3d", "rnorm3df", "rrr", DoubleOnly},
    {"rnorm4d", "rnorm4df", "rrrr", DoubleOnly},
    {"round", "roundf", "r", FoldsBeforeSm100 | Stepwise | InDoubleSingle,
     ::round},
    {"rsqrt", "rsqrtf", "r", InDoubleSingle,
     [](double X) { return 1 / std::sqrt(X); }},
    {"scalbln", "scalblnf", "r-"},
    {"scalbn", "scalbnf", "r-", InDoubleSingle},
    {"signbit", "signbit", "r", InDoubleSingle},
    {"sin", "sinf", "r", SlowTrigonometry | InDoubleSingle, ::sin},
    {"sincos", "sincosf", "rpp",
     FloatVersionUsesFp64 | OverloadedOnlyInCuda | InDoubleSingle},
    {"sincospi", "sincospif", "rpp"},
    {"sinh", "sinhf", "r", FoldsBeforeSm100 | InDoubleSingle, ::sinh},
    {"sinpi", "sinpif", "r"},
    {"sqrt", "sqrtf", "r", FoldsAlways | InDoubleSingle, ::sqrt},
    {"tan", "tanf", "r", SlowTrigonometry | InDoubleSingle, ::tan},
    {"tanh", "tanhf", "r", FoldsBeforeSm100 | InDoubleSingle, ::tanh},
    {"tgamma", "tgammaf", "r", 0, ::tgamma},
    {"trunc", "truncf", "r", FoldsAlways | Stepwise | InDoubleSingle, ::trunc},
    {"y0", "y0f", "r", FloatVersionUsesFp64},
    {"y1", "y1f", "r", FloatVersionUsesFp64},
    {"yn", "ynf", "-r", FloatVersionUsesFp64},
    {"__shfl_down_sync", "__shfl_down_sync", "-r--", Shuffle},
    {"__shfl_sync", "__shfl_sync", "-r--", Shuffle},
    {"__shfl_up_sync", "__shfl_up_sync", "-r--", Shuffle},
    {"__shfl_xor_sync", "__shfl_xor_sync", "-r--", Shuffle},
};

/// Parts of the names of the other library functions and classes that use FP64
/// on narrow data.
constexpr llvm::StringRef NamesWithHiddenFp64[] = {
    "printf",          "fp8",        "fp6", "fp4", "e8m0", "curand_poisson",
    "curand_discrete", "curand_init"};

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

llvm::ArrayRef<MathFunction> allMathFunctions() { return Table; }

bool reducesAngleInFp64(llvm::StringRef Name) {
  const MathFunction *Function = findMathFunction(Name);
  return Function && Function->has(FloatVersionUsesFp64);
}

llvm::StringRef nameIfHidesFp64(llvm::StringRef Name) {
  if (reducesAngleInFp64(Name))
    return findMathFunction(Name)->FloatName;
  bool Listed = llvm::any_of(NamesWithHiddenFp64, [&](llvm::StringRef Part) {
    return Name.contains(Part);
  });
  return Listed ? Name : "";
}

} // namespace floatclean
