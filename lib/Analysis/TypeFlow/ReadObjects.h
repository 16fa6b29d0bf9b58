// Finds the slot of an expression that names, points to or holds objects.
// `&p[i]` has the slot of `p`, `s.x` that of the field `x`, and `p = q` ties
// the two. Numbers that are computed are left to ReadValues.h.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READOBJECTS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READOBJECTS_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// Reads any expression and returns the slot of its type, or 0.
SlotId readObject(ReadState &State, const clang::Expr &Node);

/// Reads an expression whose type does not matter to what is around it.
void readDiscarded(ReadState &State, const clang::Expr &Node);

/// Reads what initialises, or is assigned to, an object of type `Type` whose
/// slot is `Target`. A number can be converted on its way; all else is tied.
void readInto(ReadState &State, const clang::Expr &Value, clang::QualType Type,
              SlotId Target,
              Expression::Match Need = Expression::Match::Implicit);

} // namespace floatclean::typeflow

#endif
