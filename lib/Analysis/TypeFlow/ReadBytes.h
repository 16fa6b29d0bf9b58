// Memory that is handled through `char *`. A pointer to bytes has the slot of
// the memory, so that in
//
//   const char *bytes = (const char *)m;
//   const double *row = (const double *)(bytes + r * pitch);
//
// `m`, `row` and each `sizeof` that reaches `pitch` change together. Reading or
// writing a single byte pins them.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READBYTES_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READBYTES_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// For `p[i]`, `*p` and their addresses, where `p` leads to bytes: the slot of
/// the result. Unset for any other expression.
std::optional<SlotId> readIfByteAccess(ReadState &State,
                                       const clang::Expr &Node);

/// Records that `Offset` counts bytes of `Memory`, and returns that.
SlotId addOffset(ReadState &State, SlotId Memory, const clang::Expr &Offset);

/// Records the size of a variable or field that is an array of bytes.
void readByteArray(ReadState &State, const clang::DeclaratorDecl &Array,
                   SlotId Memory);

} // namespace floatclean::typeflow

#endif
