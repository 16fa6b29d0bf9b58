// Type tags, such as `MPI_DOUBLE` and `CUDA_R_64F`, which tell a library what
// some memory holds. A tag changes only with that memory. One that has no
// counterpart keeps it, and so does code that tests a tag.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READTAGS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READTAGS_H

#include "CallSite.h"
#include "ReadState.h"

namespace floatclean::typeflow {

/// If `Node` is a name that stands for a precision, such as `MPI_DOUBLE` or
/// `DBL_DIG`, or another datatype of MPI, returns a slot for that name; else 0.
/// `IsConverted`: it is an argument of a function that converts between memory
/// and a file.
SlotId readTypeTag(SlotTable &Slots, const clang::Expr &Node,
                   bool IsConverted = false);

/// For `sizeof(real) == 4 ? MPI_FLOAT : MPI_DOUBLE`, the slot of `real`, which
/// the tag follows with no edit. Otherwise 0.
SlotId readTagChoice(ReadState &State, const clang::Expr &Node);

/// Code that tests a type's precision may choose its tags by that, so the type
/// changes only with them.
void tieTestedTypesToTags(ReadState &State);

/// Pins `Node` if it is a type tag, since it goes where no slot follows it:
/// into an `int`, or a `case`.
void keepLooseTag(SlotTable &Slots, const clang::Expr &Node);

/// Code that compares a tag handles each type in a branch of its own, so the
/// function keeps its types.
void noteTagTest(ReadState &State, SlotId Tag, clang::SourceLocation Where);
/// To be called after the body of a function, whose first slot was `First`.
void keepIfTagWasTested(ReadState &State, SlotId First);

/// Whether `Node` is `MPI_INT` or one of its kin.
bool isIntegerTag(SlotTable &Slots, const clang::Expr &Node);

/// For a library's call that has a tag, and whose memory holds `Elements` as
/// far as those are known: reductions, messages and strides in bytes.
void readTaggedLibraryCall(ReadState &State, CallSite &Site,
                           llvm::ArrayRef<clang::QualType> Elements);

/// Finds the functions with which a project stands in for MPI. They stay as
/// they are, like the library's, and keep the data if they could not serve the
/// other precision.
void readMpiStub(SlotTable &Slots);

} // namespace floatclean::typeflow

#endif
