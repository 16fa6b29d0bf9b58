// Facts that the syntax tree does not keep, read from the tokens instead.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_TEXTFACTS_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_TEXTFACTS_H

#include "floatclean/Migrate/LinkedProgram.h"

namespace floatclean::typeflow {

/// Whether `Word` is `double`, `double2`, `cuDoubleComplex` or the like.
bool namesTypeOf(llvm::StringRef Word, Precision Width);

/// Ties the types in `template void f<double>(double *);` to the uses of `f`.
/// `AddSlot` adds a slot to the program, or finds the one at its place.
void readExplicitInstantiations(LinkedProgram &Program,
                                llvm::function_ref<SlotId(Slot)> AddSlot);

/// Pins the variables of OpenMP reductions and atomics, which take no class.
void pinOpenMpScalars(LinkedProgram &Program);

/// As in `LinkedProgram`.
std::vector<Link> findFragments(const LinkedProgram &Program);
llvm::StringSet<> findMacroNames(const LinkedProgram &Program);

} // namespace floatclean::typeflow

#endif
