// Which arguments a callee ties, converts or pins. Given the user's
// `void f(double *p, double a)`, the call `f(q, x * 2)` ties `q` to `p`, and
// `x * 2` flows into `a`. If `f` were a library's, `q` would be pinned.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READCALLS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READCALLS_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// Both return the slot of the result.
SlotId readCall(ReadState &State, const clang::CallExpr &Call);
SlotId readConstruction(ReadState &State,
                        const clang::CXXConstructExpr &Construction);

} // namespace floatclean::typeflow

#endif
