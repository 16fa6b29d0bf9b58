// Which slots decide the bytes of an object. For `struct { double x; int n; }`
// that is the slot of `x`, and the struct is not uniform: its bytes are more
// than numbers of the source precision.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_LAYOUT_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_LAYOUT_H

#include "SlotTable.h"

namespace floatclean::typeflow {

/// Adds the slots of the fields of `Type`, at any depth, to `Fields`. Returns
/// whether it is uniform.
bool collectLayout(SlotTable &Slots, clang::QualType Type,
                   llvm::SmallVectorImpl<SlotId> &Fields);

/// Likewise, and takes a template for the source precision, such as
/// `complex<double>`, to be uniform.
bool collectLayoutOfNumbers(SlotTable &Slots, clang::QualType Type,
                            llvm::SmallVectorImpl<SlotId> &Fields);

/// The slots that code outside the project would have to know to read a C
/// struct of this type, or one that it points to: those of its pointers too.
llvm::SmallVector<SlotId> collectReachable(SlotTable &Slots,
                                           clang::QualType Type);

/// Adds the names of the fields of `Type`, at any depth, to the facts.
void addCopiedFields(SlotTable &Slots, clang::QualType Type);

/// For `View::Type`.
std::string nameInViews(const SlotTable &Slots, clang::QualType Type);

/// Records that the raw memory of `Memory` holds objects of type `Element`.
/// Returns `Memory`, or a new slot if that is 0 and the type matters.
SlotId addView(SlotTable &Slots, SlotId Memory, clang::QualType Element,
               View::Kind How, clang::SourceLocation Where);

} // namespace floatclean::typeflow

#endif
