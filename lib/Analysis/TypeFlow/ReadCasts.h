// Casts, which convert a number or give memory another type. `(double2 *)p`
// ties the two types, since both are plain doubles. `(long *)p` reads the bytes
// of the doubles as something else, and so pins `p`.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READCASTS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READCASTS_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// Returns the slot of the cast's type.
SlotId readCast(ReadState &State, const clang::CastExpr &Cast);

/// Like `readObject`, for a pointer that is only handed on. `(char *)p + n`
/// then keeps the slot of `p`, where elsewhere it would pin it.
SlotId readAddress(ReadState &State, const clang::Expr &Pointer);

} // namespace floatclean::typeflow

#endif
