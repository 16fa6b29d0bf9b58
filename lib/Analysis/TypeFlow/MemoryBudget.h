// Keeps float arrays as they are where 8 bytes a number would not fit. A
// function has 48 KiB of static `__shared__` memory and a unit 64 KiB of
// `__constant__` memory, so `__shared__ float tile[8192]` cannot be widened.
// The arrays are taken in the order of the source, and each grows if there is
// still room.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_MEMORYBUDGET_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_MEMORYBUDGET_H

#include "SlotTable.h"

namespace floatclean::typeflow {

class MemoryBudget {
public:
  explicit MemoryBudget(SlotTable &Slots) : Slots(Slots) {}

  /// Counts a variable whose slot is `Type`, or pins it if it does not fit.
  void add(const clang::VarDecl &Variable, SlotId Type);

private:
  SlotTable &Slots;
  /// The bytes in use, with the growth so far: by function for `__shared__`
  /// memory, and under null for `__constant__` memory.
  llvm::DenseMap<const clang::DeclContext *, int64_t> UsedBytes;
};

} // namespace floatclean::typeflow

#endif
