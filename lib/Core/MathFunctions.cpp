#include "floatclean/Core/MathFunctions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include <cmath>
#include <numbers>

namespace floatclean {
namespace {

using enum MathFunction::Trait;
using std::numbers::pi, std::numbers::sqrt2;
using Numbers = llvm::ArrayRef<double>;
constexpr unsigned SlowTrigonometry = FoldsBeforeSm100 | FloatVersionUsesFp64;
constexpr unsigned RandomDraw = DoubleOnly | Impure | Random;
constexpr unsigned Shuffle = Impure | AnyType | InDoubleSingle;

/// The host's library lacks this inverse. Halving the interval is slow, but few
/// kernels call it.
double erfcInverse(double Y) {
  if (!(Y > 0 && Y < 2))
    return Y == 0 || Y == 2 ? (1 - Y) * HUGE_VAL : NAN;
  double Low = -6, High = 28;
  for (int Step = 0; Step < 60; ++Step) {
    double Middle = (Low + High) / 2;
    (std::erfc(Middle) > Y ? Low : High) = Middle;
  }
  return Low;
}

/// Exact at whole and half numbers, as CUDA's is.
double sinPi(double X) {
  double Turn = std::remainder(X, 2);
  if (std::fabs(Turn) > 0.5)
    Turn = std::copysign(1, Turn) - Turn;
  return std::sin(pi * Turn);
}

double timesPowerOfTwo(double X, double Exponent) {
  return std::ldexp(X, static_cast<int>(std::clamp(Exponent, -4e3, 4e3)));
}

double length(Numbers Parts) {
  double Sum = 0;
  for (double Part : Parts)
    Sum += Part * Part;
  return std::sqrt(Sum);
}

double inverseLength(Numbers Parts) { return 1 / length(Parts); }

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
    {"clamp", "clamp", "rrr", AnyType, nullptr, nullptr,
     [](Numbers X) { return std::min(std::max(X[0], X[1]), X[2]); }},
    {"copysign", "copysignf", "rr", FoldsAlways | InDoubleSingle, nullptr,
     ::copysign},
    {"cos", "cosf", "r", SlowTrigonometry | InDoubleSingle, ::cos},
    {"cosh", "coshf", "r", FoldsBeforeSm100 | InDoubleSingle, ::cosh},
    {"cospi", "cospif", "r", DoubleOnlyInHip,
     [](double X) { return sinPi(0.5 - std::fabs(std::remainder(X, 2))); }},
    {"curand_log_normal_double", "curand_log_normal", "-rr", RandomDraw},
    {"curand_normal_double", "curand_normal", "-", RandomDraw},
    {"curand_uniform_double", "curand_uniform", "-", RandomDraw},
    {"hiprand_log_normal_double", "hiprand_log_normal", "-rr", RandomDraw},
    {"hiprand_normal_double", "hiprand_normal", "-", RandomDraw},
    {"hiprand_uniform_double", "hiprand_uniform", "-", RandomDraw},
    {"cyl_bessel_i0", "cyl_bessel_i0f", "r", DoubleOnlyInHip},
    {"cyl_bessel_i1", "cyl_bessel_i1f", "r", DoubleOnlyInHip},
    {"erf", "erff", "r", InDoubleSingle, ::erf},
    {"erfc", "erfcf", "r", InDoubleSingle, ::erfc},
    {"erfcinv", "erfcinvf", "r", DoubleOnlyInHip, erfcInverse},
    {"erfcx", "erfcxf", "r", DoubleOnlyInHip},
    {"erfinv", "erfinvf", "r", DoubleOnlyInHip,
     [](double X) { return erfcInverse(1 - X); }},
    {"exp", "expf", "r", FoldsBeforeSm100 | InDoubleSingle, ::exp},
    {"exp10", "exp10f", "r", InDoubleSingle | DoubleOnlyInHip,
     [](double X) { return std::pow(10.0, X); }},
    {"exp2", "exp2f", "r", FoldsBeforeSm100 | InDoubleSingle, ::exp2},
    {"expm1", "expm1f", "r", InDoubleSingle, ::expm1},
    {"fabs", "fabsf", "r", FoldsAlways | InDoubleSingle, ::fabs},
    {"fdim", "fdimf", "rr", InDoubleSingle, nullptr, ::fdim},
    {"fdivide", "fdividef", "rr", DoubleOnly, nullptr,
     [](double X, double Y) { return X / Y; }},
    {"floor", "floorf", "r", FoldsAlways | Stepwise | InDoubleSingle, ::floor},
    {"fma", "fmaf", "rrr", InDoubleSingle, nullptr, nullptr,
     [](Numbers X) { return std::fma(X[0], X[1], X[2]); }},
    {"fmax", "fmaxf", "rr", FoldsAlways | InDoubleSingle, nullptr, ::fmax},
    {"fmin", "fminf", "rr", FoldsAlways | InDoubleSingle, nullptr, ::fmin},
    {"fmod", "fmodf", "rr", FoldsBeforeSm100 | InDoubleSingle, nullptr, ::fmod},
    {"frexp", "frexpf", "r-", InDoubleSingle},
    {"hypot", "hypotf", "rr", InDoubleSingle, nullptr, ::hypot},
    {"ilogb", "ilogbf", "r"},
    {"isfinite", "isfinite", "r", InDoubleSingle,
     [](double X) -> double { return std::isfinite(X); }},
    {"isinf", "isinf", "r", InDoubleSingle,
     [](double X) -> double { return std::isinf(X); }},
    {"isnan", "isnan", "r", InDoubleSingle,
     [](double X) -> double { return std::isnan(X); }},
    {"j0", "j0f", "r", FloatVersionUsesFp64 | DoubleOnlyInHip, ::j0},
    {"j1", "j1f", "r", FloatVersionUsesFp64 | DoubleOnlyInHip, ::j1},
    {"jn", "jnf", "-r", FloatVersionUsesFp64 | DoubleOnlyInHip},
    {"ldexp", "ldexpf", "r-", InDoubleSingle, nullptr, timesPowerOfTwo},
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
    {"norm3d", "norm3df", "rrr", DoubleOnly, nullptr, nullptr, length},
    {"norm4d", "norm4df", "rrrr", DoubleOnly, nullptr, nullptr, length},
    {"normcdf", "normcdff", "r", DoubleOnlyInHip,
     [](double X) { return std::erfc(-X / sqrt2) / 2; }},
    {"normcdfinv", "normcdfinvf", "r", DoubleOnlyInHip,
     [](double X) { return -sqrt2 * erfcInverse(2 * X); }},
    {"pow", "powf", "rr", FoldsBeforeSm100 | InDoubleSingle, nullptr, ::pow},
    {"rcbrt", "rcbrtf", "r", DoubleOnlyInHip,
     [](double X) { return 1 / std::cbrt(X); }},
    {"remainder", "remainderf", "rr", 0, nullptr, ::remainder},
    {"remquo", "remquof", "rr-", Stepwise},
    {"rhypot", "rhypotf", "rr", DoubleOnly, nullptr, nullptr, inverseLength},
    {"rint", "rintf", "r", FoldsBeforeSm100 | Stepwise | InDoubleSingle,
     ::rint},
    {"rnorm", "rnormf", "-p", DoubleOnly},
    {"rnorm3d", "rnorm3df", "rrr", DoubleOnly, nullptr, nullptr, inverseLength},
    {"rnorm4d", "rnorm4df", "rrrr", DoubleOnly, nullptr, nullptr,
     inverseLength},
    {"round", "roundf", "r", FoldsBeforeSm100 | Stepwise | InDoubleSingle,
     ::round},
    {"rsqrt", "rsqrtf", "r", InDoubleSingle | DoubleOnlyInHip,
     [](double X) { return 1 / std::sqrt(X); }},
    {"scalbln", "scalblnf", "r-"},
    {"scalbn", "scalbnf", "r-", InDoubleSingle, nullptr, timesPowerOfTwo},
    {"signbit", "signbit", "r", InDoubleSingle,
     [](double X) -> double { return std::signbit(X); }},
    {"sin", "sinf", "r", SlowTrigonometry | InDoubleSingle, ::sin},
    {"sincos", "sincosf", "rpp",
     FloatVersionUsesFp64 | OverloadedOnlyInCuda | InDoubleSingle},
    {"sincospi", "sincospif", "rpp", DoubleOnlyInHip},
    {"sinh", "sinhf", "r", FoldsBeforeSm100 | InDoubleSingle, ::sinh},
    {"sinpi", "sinpif", "r", DoubleOnlyInHip, sinPi},
    {"sqrt", "sqrtf", "r", FoldsAlways | InDoubleSingle, ::sqrt},
    {"tan", "tanf", "r", SlowTrigonometry | InDoubleSingle, ::tan},
    {"tanh", "tanhf", "r", FoldsBeforeSm100 | InDoubleSingle, ::tanh},
    {"tgamma", "tgammaf", "r", 0, ::tgamma},
    {"trunc", "truncf", "r", FoldsAlways | Stepwise | InDoubleSingle, ::trunc},
    {"y0", "y0f", "r", FloatVersionUsesFp64 | DoubleOnlyInHip, ::y0},
    {"y1", "y1f", "r", FloatVersionUsesFp64 | DoubleOnlyInHip, ::y1},
    {"yn", "ynf", "-r", FloatVersionUsesFp64 | DoubleOnlyInHip},
    {"__double2int_rd", "__float2int_rd", "r", DoubleOnly},
    {"__double2int_rn", "__float2int_rn", "r", DoubleOnly},
    {"__double2int_ru", "__float2int_ru", "r", DoubleOnly},
    {"__double2int_rz", "__float2int_rz", "r", DoubleOnly},
    {"__double2ll_rd", "__float2ll_rd", "r", DoubleOnly},
    {"__double2ll_rn", "__float2ll_rn", "r", DoubleOnly},
    {"__double2ll_ru", "__float2ll_ru", "r", DoubleOnly},
    {"__double2ll_rz", "__float2ll_rz", "r", DoubleOnly},
    {"__double2uint_rd", "__float2uint_rd", "r", DoubleOnly},
    {"__double2uint_rn", "__float2uint_rn", "r", DoubleOnly},
    {"__double2uint_ru", "__float2uint_ru", "r", DoubleOnly},
    {"__double2uint_rz", "__float2uint_rz", "r", DoubleOnly},
    {"__double2ull_rd", "__float2ull_rd", "r", DoubleOnly},
    {"__double2ull_rn", "__float2ull_rn", "r", DoubleOnly},
    {"__double2ull_ru", "__float2ull_ru", "r", DoubleOnly},
    {"__double2ull_rz", "__float2ull_rz", "r", DoubleOnly},
    {"__finite", "__finitef", "r", DoubleOnly},
    {"__isinf", "__isinff", "r", DoubleOnly},
    {"__isnan", "__isnanf", "r", DoubleOnly},
    {"__shfl", "__shfl", "r--", Impure | AnyType},
    {"__shfl_down", "__shfl_down", "r--", Impure | AnyType},
    {"__shfl_up", "__shfl_up", "r--", Impure | AnyType},
    {"__shfl_xor", "__shfl_xor", "r--", Impure | AnyType},
    {"__shfl_down_sync", "__shfl_down_sync", "-r--", Shuffle},
    {"__shfl_sync", "__shfl_sync", "-r--", Shuffle},
    {"__shfl_up_sync", "__shfl_up_sync", "-r--", Shuffle},
    {"__shfl_xor_sync", "__shfl_xor_sync", "-r--", Shuffle},
    {"__signbit", "__signbitf", "r", DoubleOnly},
};

double dividedByPi(double X) { return X / pi; }

/// Each is overloaded for float and double under one name.
const MathFunction OpenClTable[] = {
    {"acospi", "acospi", "r", 0,
     [](double X) { return dividedByPi(std::acos(X)); }},
    {"asinpi", "asinpi", "r", 0,
     [](double X) { return dividedByPi(std::asin(X)); }},
    {"atanpi", "atanpi", "r", 0,
     [](double X) { return dividedByPi(std::atan(X)); }},
    {"atan2pi", "atan2pi", "rr", 0, nullptr,
     [](double Y, double X) { return dividedByPi(std::atan2(Y, X)); }},
    {"degrees", "degrees", "r", FoldsAlways,
     [](double X) { return 180 / pi * X; }},
    {"distance", "distance", "rr", 0, nullptr,
     [](double X, double Y) { return std::fabs(X - Y); }},
    {"dot", "dot", "rr", FoldsAlways, nullptr,
     [](double X, double Y) { return X * Y; }},
    {"length", "length", "r", 0, ::fabs},
    {"normalize", "normalize", "r", Stepwise},
    {"bitselect", "bitselect", "rrr", Stepwise},
    {"select", "select", "rr-"},
    {"isequal", "isequal", "rr", Stepwise},
    {"isnotequal", "isnotequal", "rr", Stepwise},
    {"isgreater", "isgreater", "rr", Stepwise},
    {"isgreaterequal", "isgreaterequal", "rr", Stepwise},
    {"isless", "isless", "rr", Stepwise},
    {"islessequal", "islessequal", "rr", Stepwise},
    {"islessgreater", "islessgreater", "rr", Stepwise},
    {"isnormal", "isnormal", "r", Stepwise},
    {"isordered", "isordered", "rr"},
    {"isunordered", "isunordered", "rr"},
    {"lgamma_r", "lgamma_r", "r-"},
    {"work_group_reduce_add", "work_group_reduce_add", "r", Impure},
    {"work_group_reduce_max", "work_group_reduce_max", "r", Impure},
    {"work_group_reduce_min", "work_group_reduce_min", "r", Impure},
    {"sub_group_reduce_add", "sub_group_reduce_add", "r", Impure},
    {"sub_group_reduce_max", "sub_group_reduce_max", "r", Impure},
    {"sub_group_reduce_min", "sub_group_reduce_min", "r", Impure},
    {"mad", "mad", "rrr", FoldsAlways, nullptr, nullptr,
     [](Numbers X) { return (X[0] * X[1]) + X[2]; }},
    {"maxmag", "maxmag", "rr"},
    {"minmag", "minmag", "rr"},
    {"mix", "mix", "rrr", FoldsAlways, nullptr, nullptr,
     [](Numbers X) { return X[0] + ((X[1] - X[0]) * X[2]); }},
    {"pown", "pown", "r-", 0, nullptr, ::pow},
    {"powr", "powr", "rr", 0, nullptr, ::pow},
    {"radians", "radians", "r", FoldsAlways,
     [](double X) { return pi / 180 * X; }},
    {"rootn", "rootn", "r-"},
    {"sign", "sign", "r", FoldsAlways | Stepwise,
     [](double X) -> double { return (X > 0) - (X < 0); }},
    {"smoothstep", "smoothstep", "rrr", FoldsAlways, nullptr, nullptr,
     [](Numbers X) {
       double T = std::fmin(std::fmax((X[2] - X[0]) / (X[1] - X[0]), 0), 1);
       return T * T * (3 - (2 * T));
     }},
    {"step", "step", "rr", FoldsAlways | Stepwise, nullptr,
     [](double Edge, double X) -> double { return X >= Edge; }},
    {"tanpi", "tanpi", "r", 0, [](double X) { return std::tan(pi * X); }},
};

/// Parts of the names of the other library functions and classes that use FP64
/// on narrow data.
constexpr llvm::StringRef NamesWithHiddenFp64[] = {
    "printf", "fp8",          "fp6",           "fp4",
    "e8m0",   "rand_poisson", "rand_discrete", "rand_init"};

} // namespace

std::optional<double>
MathFunction::evaluate(llvm::ArrayRef<double> Arguments) const {
  if (Unary && Arguments.size() == 1)
    return Unary(Arguments[0]);
  if (Binary && Arguments.size() == 2)
    return Binary(Arguments[0], Arguments[1]);
  if (Several && Arguments.size() == Parameters.size())
    return Several(Arguments);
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

const MathFunction *findOpenClFunction(llvm::StringRef Name) {
  const MathFunction *Found = llvm::find_if(
      OpenClTable, [&](const MathFunction &Each) { return Each.Name == Name; });
  return Found == std::end(OpenClTable) ? nullptr : Found;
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
