// The kinds of variable that type flow treats apart.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_VARIABLES_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_VARIABLES_H

#include "clang/AST/Expr.h"

namespace floatclean::typeflow {

/// Whether it is a variable marked `__device__`, `__constant__` or
/// `__shared__`.
bool isDeviceVariable(const clang::Decl &Declared);

/// Whether it is a `const` floating scalar whose value the compiler knows.
bool isNamedConstant(const clang::VarDecl &Variable);

/// `extern __shared__ int pool[]` is raw memory, whatever type it is given.
bool isDynamicSharedMemory(const clang::VarDecl &Variable);
/// Whether `Pointer` is made from such a variable, as `pool + n` is.
bool pointsToDynamicSharedMemory(const clang::Expr &Pointer);

} // namespace floatclean::typeflow

#endif
