// Joins the slots that must have one type. Beside the ties that the readers
// saw, those follow from sizes in bytes, from the bodies of generic functions,
// and from the types that raw memory is given.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_SLOTCLASSES_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_SLOTCLASSES_H

#include "floatclean/Migrate/LinkedProgram.h"
#include "llvm/ADT/IntEqClasses.h"

namespace floatclean::typeflow {

struct SlotClasses {
  llvm::IntEqClasses Classes;
  /// The instances whose uses are still free to differ.
  std::vector<Link> FreeInstances;
  /// For memory whose size or layout would not follow its type.
  std::vector<Pin> Pins;
  std::vector<Remark> Remarks;
  /// The accesses whose memory was not joined with their size.
  std::vector<ByteAccess> Untied;
};

SlotClasses joinSlots(const LinkedProgram &Program);

} // namespace floatclean::typeflow

#endif
