// Casts, which convert a number or give memory another type. `(double2 *)p`
// ties the two types, since both are plain doubles. `(long *)p` reads the bytes
// of the doubles as something else, and so pins `p`. `(char *)p` has the slot
// of `p`, which a later cast gives a type again.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READCASTS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READCASTS_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// Returns the slot of the cast's type.
SlotId readCast(ReadState &State, const clang::CastExpr &Cast);

/// Like `readObject`, but skips the casts to raw memory, for a caller that
/// looks at the pointer's own type.
SlotId readAddress(ReadState &State, const clang::Expr &Pointer);

} // namespace floatclean::typeflow

#endif
