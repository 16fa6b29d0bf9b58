// Where a function runs and where a variable lives. CUDA says both with
// specifiers, which Clang keeps as attributes:
//
//   __global__ void step() {        // isKernel, isCompiledForDevice
//     __shared__ float tile[32];    // spaceOf: Shared
//     float sum;                    // spaceOf: Local
//   }
//
// Outside the front end only this module reads those attributes, so that a
// dialect which spells them otherwise changes one place.

#ifndef FLOATCLEAN_SYNTAX_SPACES_H
#define FLOATCLEAN_SYNTAX_SPACES_H

#include "clang/AST/Decl.h"

namespace floatclean {

bool isKernel(const clang::FunctionDecl &Function);
bool isKernelParameter(const clang::ValueDecl &Variable);

/// Whether the user wrote `__global__` or `__device__` on it.
bool isMarkedForDevice(const clang::FunctionDecl &Function);

/// `isMarkedForDevice`, or a lambda or constexpr function that device code may
/// call without a mark. `findDeviceCode` tells which of those it does call.
bool isCompiledForDevice(const clang::FunctionDecl &Function);

/// For device code: whether the host compiles the same body, as it does for a
/// `__host__ __device__` function.
bool isAlsoCompiledForHost(const clang::FunctionDecl &Function);

enum class MemorySpace { Unknown, Global, Shared, Constant, Local };

/// The space that the user named: `Global` for `__device__`, `Shared` or
/// `Constant`. `Unknown` for a variable with no specifier.
MemorySpace declaredSpaceOf(const clang::VarDecl &Variable);

/// Where device code finds the variable; never `Unknown`. One that is `const`
/// and no local counts as `Constant`, since no thread can change it.
MemorySpace spaceOf(const clang::VarDecl &Variable);

/// What OpenCL's qualifier on the type says; unknown in the other languages.
MemorySpace spaceOf(clang::QualType Type);

} // namespace floatclean

#endif
