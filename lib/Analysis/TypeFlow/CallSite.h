#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_CALLSITE_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_CALLSITE_H

#include "SlotTable.h"

namespace floatclean::typeflow {

/// A call of a function, an operator or a constructor, while it is being read.
struct CallSite {
  const clang::Expr &Call;
  const clang::FunctionDecl &Callee;
  /// Without the object of a method.
  llvm::ArrayRef<const clang::Expr *> Arguments;
  clang::SourceLocation NameLoc;
  /// The slot of all that must have one precision in this call: the `T` of a
  /// template, the `D` in `cublasDaxpy`, or both buffers of a `memcpy`. 0 until
  /// something needs it.
  SlotId Shared = 0;
  bool InBraces = false;
  /// The slot of the raw memory that the user's function returns.
  SlotId Memory = 0;
  /// As in `Instance::Call`.
  SlotId Id = 0;

  SlotId getShared(SlotTable &Slots) {
    if (!Shared)
      Shared = Slots.addSlot();
    return Shared;
  }
  /// Records `Use` as this call's instance of a parameter or of the result.
  void addInstance(SlotTable &Slots, const clang::NamedDecl &Part, SlotId Use) {
    if (Use && !Id)
      Id = Slots.addSlot(Slot::Kind::Size);
    Slots.addInstance(Slots.getSlot(Part), Use, Id);
  }
  void tieShared(SlotTable &Slots, SlotId Other) {
    Shared = Slots.tie(Shared, Other);
  }
};

} // namespace floatclean::typeflow

#endif
