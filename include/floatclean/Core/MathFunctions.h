// The one table of the GPUs' math functions, by their double and float names.
// The checks, `verify` and `migrate` all ask it what a function does:
//
//   findMathFunction("sinf")->Name                            is "sin"
//   findMathFunction("sin")->has(MathFunction::InDoubleSingle)  is true

#ifndef FLOATCLEAN_CORE_MATHFUNCTIONS_H
#define FLOATCLEAN_CORE_MATHFUNCTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>

namespace floatclean {

struct MathFunction {
  enum Trait : unsigned {
    /// The double name has no float overload.
    DoubleOnly = 1 << 0,
    /// The result jumps where the argument crosses a whole number.
    Stepwise = 1 << 1,
    /// Below sm_100, nvcc computes a call on constants at compile time.
    FoldsBeforeSm100 = 1 << 2,
    /// It does so for every architecture.
    FoldsAlways = 1 << 3,
    /// The float version reduces a huge angle in FP64, on a slow path.
    FloatVersionUsesFp64 = 1 << 4,
    /// Each call gives another result.
    Impure = 1 << 5,
    /// It draws a random number, so its versions give different sequences.
    Random = 1 << 6,
    /// It hands on an operand of any type and computes nothing, so it has no
    /// version for each precision.
    AnyType = 1 << 7,
    /// The runtime's `double_single` has it, under the double name.
    InDoubleSingle = 1 << 8,
    /// Only CUDA overloads the double name for float; host C++ does not.
    OverloadedOnlyInCuda = 1 << 9,
    /// nvcc overloads the double name for float, and HIP does not.
    DoubleOnlyInHip = 1 << 10,
  };

  llvm::StringRef Name;
  /// Equal to `Name` for functions that are only overloaded, such as `max`.
  llvm::StringRef FloatName;
  /// A letter for each parameter: `r` is a real number, `p` a pointer to
  /// reals, and `-` anything else.
  llvm::StringRef Parameters;
  unsigned Traits = 0;
  double (*Unary)(double) = nullptr;
  double (*Binary)(double, double) = nullptr;
  double (*Several)(llvm::ArrayRef<double>) = nullptr;

  bool has(Trait Wanted) const { return (Traits & Wanted) != 0; }
  bool lacksFloatOverload(bool InHip) const {
    return has(DoubleOnly) || (InHip && has(DoubleOnlyInHip));
  }
  /// Whether it reads or writes reals through a pointer, as `sincos` does.
  bool takesPointer() const { return Parameters.contains('p'); }
  bool canEvaluate() const { return Unary || Binary || Several; }
  /// The result for these arguments, if the host can compute it.
  std::optional<double> evaluate(llvm::ArrayRef<double> Arguments) const;
};

/// Finds a function by either of its names; null if there is none.
const MathFunction *findMathFunction(llvm::StringRef Name);

/// Finds one of those that only OpenCL has.
const MathFunction *findOpenClFunction(llvm::StringRef Name);

llvm::ArrayRef<MathFunction> allMathFunctions();

/// Whether the float version of the function with either name has FP64 only to
/// reduce a huge angle.
bool reducesAngleInFp64(llvm::StringRef Name);

/// If the library function or class `Name` runs FP64 on narrow data, the name
/// to show for it: `sinf` for `sin`, `printf` for `printf`. Otherwise empty.
llvm::StringRef nameIfHidesFp64(llvm::StringRef Name);

} // namespace floatclean

#endif
