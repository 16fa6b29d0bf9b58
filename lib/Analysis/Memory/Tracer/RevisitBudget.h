// Bounds how many nodes unrolling and repeated inlining may visit again. The
// bound is a fixed multiple of the code that is reached, so tracing is linear
// even where a call tree has 2^40 leaves.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_REVISITBUDGET_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_REVISITBUDGET_H

#include "floatclean/Syntax/DeviceCode.h"
#include "llvm/ADT/DenseSet.h"

namespace floatclean::tracer {

class RevisitBudget {
public:
  /// Pays for one run of a function of `Nodes` nodes. The first is always
  /// allowed.
  bool tryToEnter(const DeviceFunction &Function, size_t Nodes) {
    return !Entered.contains(&Function) || tryToSpend(Nodes);
  }

  /// A function adds to the budget when its body first runs.
  void noteEntered(const DeviceFunction &Function, size_t Nodes) {
    if (Entered.insert(&Function).second)
      Left += RevisitsPerNode * Nodes;
  }

  /// Takes nothing if less than `Nodes` is left.
  bool tryToSpend(size_t Nodes) {
    if (Nodes > Left)
      return false;
    Left -= Nodes;
    return true;
  }

private:
  static constexpr size_t InitialNodes = 4096, RevisitsPerNode = 16;

  llvm::DenseSet<const DeviceFunction *> Entered;
  size_t Left = InitialNodes;
};

} // namespace floatclean::tracer

#endif
