// Recognises an atomic operation that is made from `atomicCAS`:
//
//   unsigned long long *bits = (unsigned long long *)p, seen = *bits, old;
//   do {
//     old = seen;
//     double sum = v + __longlong_as_double(old);
//     seen = atomicCAS(bits, old, __double_as_longlong(sum));
//   } while (seen != old);
//
// The integers only carry the bits of a number: they are copied and compared
// for equality, and nothing else. So their type and the two casts can follow
// the precision, where other punning must keep it.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SWAPLOOPS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SWAPLOOPS_H

#include "SlotTable.h"

namespace floatclean::typeflow {

class SwapLoops {
public:
  explicit SwapLoops(SlotTable &Slots) : Slots(Slots) {}

  /// To be called before the body of a function is read.
  void recognise(const clang::FunctionDecl &Function);
  /// For a pointer cast or a bit cast of such a loop, the slot of all its
  /// parts; else 0.
  SlotId slotFor(const clang::Expr &Part) const { return Parts.lookup(&Part); }

private:
  SlotTable &Slots;
  llvm::DenseMap<const clang::Expr *, SlotId> Parts;
};

} // namespace floatclean::typeflow

#endif
