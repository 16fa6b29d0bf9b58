// Numbers that are known at compile time, and what float makes of them.

#ifndef FLOATCLEAN_SYNTAX_CONSTANTS_H
#define FLOATCLEAN_SYNTAX_CONSTANTS_H

#include "clang/AST/Expr.h"
#include <optional>

namespace floatclean {

/// The number that `Expression` is at compile time, rounded to double. Unset if
/// it is none, depends on a template parameter, or has a side effect.
std::optional<double> constantOf(const clang::Expr &Expression,
                                 const clang::ASTContext &AST);

/// `Left Opcode Right` in double. Unset unless that is `+`, `-`, `*` or `/`.
std::optional<double> foldArithmetic(clang::BinaryOperatorKind Opcode,
                                     double Left, double Right);

bool isExactInFloat(double Number);

/// Whether a finite number other than 0 rounds to a float that is infinite,
/// zero or subnormal. `1.17549435e-38` does not: it rounds up to `FLT_MIN`.
bool isOutsideFloatRange(double Number);

/// Whether `powf` under fast math may give NaN where `pow` gives a number. It
/// computes `exp2(Exponent * log2(Base))`, which fails for `pow(-3, 2)` and
/// `pow(0, 0)`. An unset argument may have any value.
bool fastPowMayGiveNaN(std::optional<double> Base,
                       std::optional<double> Exponent);

} // namespace floatclean

#endif
