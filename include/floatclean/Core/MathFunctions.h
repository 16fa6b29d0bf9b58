// The math functions of CUDA, by their double and float names.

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
    /// The float version has a slow path in FP64.
    FloatVersionUsesFp64 = 1 << 4,
    /// Each call gives another result.
    Impure = 1 << 5,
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

  bool has(Trait Wanted) const { return (Traits & Wanted) != 0; }
  /// The result for these real arguments, if the host can compute it.
  std::optional<double> evaluate(llvm::ArrayRef<double> Arguments) const;
};

/// Finds a function by either of its names; null if there is none.
const MathFunction *findMathFunction(llvm::StringRef Name);

} // namespace floatclean

#endif
