// Calls that take or return memory as `void *` or `char *`, where the compiler
// no longer checks the type. What happens to the memory depends on the callee:
//
//   memcpy(a, b, bytes)          ties `a`, `b` and the `sizeof` in `bytes`
//   MPI_Send(a, n, MPI_DOUBLE)   ties `a` to the tag
//   fwrite(a, ...)               is recorded, so that it can be made to convert
//   the user's function          each call is an instance of its parameter
//   any other library function   pins `a`

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READUNTYPEDCALLS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READUNTYPEDCALLS_H

#include "CallSite.h"
#include "ReadState.h"

namespace floatclean::typeflow {

/// An argument that a function takes as bytes.
struct UntypedArgument {
  SlotId Data = 0;
  /// What it pointed to before any cast; null if it is no pointer.
  clang::QualType Pointee;
  const clang::ParmVarDecl *Parameter = nullptr;
};

/// For every call, once its arguments are read, since one with no such argument
/// may still pass sizes. `IsToldType`: a tag, or the callee's name, says what
/// the memory holds.
void readUntypedCall(ReadState &State, CallSite &Site,
                     llvm::ArrayRef<UntypedArgument> Arguments,
                     bool IsToldType);

} // namespace floatclean::typeflow

#endif
