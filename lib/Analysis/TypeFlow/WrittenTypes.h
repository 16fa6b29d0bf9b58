// Finds the slots in a type as it is written. `pair<double, real *>` has one
// for the token `double` and one for that use of `real`. A type has a single
// slot, so they are tied.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_WRITTENTYPES_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_WRITTENTYPES_H

#include "SlotTable.h"

namespace floatclean::typeflow {

/// 0 if nothing in it spells the source precision.
SlotId readType(SlotTable &Slots, clang::TypeLoc Written);
/// `Written` may be null.
SlotId readType(SlotTable &Slots, const clang::TypeSourceInfo *Written);

/// Reads what stands around a name, such as `f` in `Box<double>::f<double>`.
SlotId readTypeArguments(SlotTable &Slots,
                         llvm::ArrayRef<clang::TemplateArgumentLoc> Arguments,
                         clang::NestedNameSpecifierLoc Qualifier = {});

/// Each use of a library's type, such as `double2`, is an instance of this. It
/// is pinned if some unit declares a struct of that name to stand in for it.
SlotId getOwnTypeSlot(SlotTable &Slots, llvm::StringRef Name);

} // namespace floatclean::typeflow

#endif
