// Which floating-point type a type is, or holds, in device code.

#ifndef FLOATCLEAN_SYNTAX_FLOATTYPES_H
#define FLOATCLEAN_SYNTAX_FLOATTYPES_H

#include "clang/AST/Type.h"

namespace floatclean {

bool isFloat(clang::QualType Type);
/// Device code computes `long double` as double.
bool isDouble(clang::QualType Type);
/// A floating type of 16 bits or fewer, built in or a class such as `__half`.
bool isHalf(clang::QualType Type);
inline bool isFloatOrHalf(clang::QualType Type) {
  return isFloat(Type) || isHalf(Type);
}
/// The innermost element type of an array, or of a class that holds nothing but
/// one, as `std::array` does. Any other type is returned as it is.
clang::QualType elementTypeOf(clang::QualType Type);
/// Whether a value of this type is, holds or points to doubles.
bool involvesDouble(clang::QualType Type);

/// Whether it is one of OpenCL's `double2` to `double16`.
bool isDoubleVector(clang::QualType Type);

/// `float` for HIP's `float4`; null for any other kind of type.
clang::QualType hipVectorElementOf(clang::QualType Type);

} // namespace floatclean

#endif
