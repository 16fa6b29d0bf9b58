// Spreading a property along the edges between slots or groups.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_DIGRAPH_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_DIGRAPH_H

#include "floatclean/Analysis/TypeFlow/Facts.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean::typeflow {

class Digraph {
public:
  explicit Digraph(size_t Vertices) : Targets(Vertices) {}

  void addEdge(unsigned From, unsigned To) { Targets[From].push_back(To); }

  /// Goes from `Pending` along the edges that `Enter` accepts. For this to end,
  /// it must accept each target only a bounded number of times.
  void
  spread(std::vector<unsigned> Pending,
         llvm::function_ref<bool(unsigned From, unsigned To)> Enter) const {
    while (!Pending.empty()) {
      unsigned From = Pending.back();
      Pending.pop_back();
      for (unsigned To : Targets[From])
        if (Enter(From, To))
          Pending.push_back(To);
    }
  }

  /// Includes `Starts`.
  llvm::BitVector reachableFrom(const std::vector<unsigned> &Starts) const;

private:
  std::vector<llvm::SmallVector<unsigned, 1>> Targets;
};

/// Sets a bit, and returns whether it was clear.
inline bool markOnce(llvm::BitVector &Marks, unsigned Index) {
  if (Marks[Index])
    return false;
  Marks.set(Index);
  return true;
}

inline llvm::BitVector
Digraph::reachableFrom(const std::vector<unsigned> &Starts) const {
  llvm::BitVector Reached(Targets.size());
  for (unsigned Start : Starts)
    Reached.set(Start);
  spread(Starts, [&](unsigned, unsigned To) { return markOnce(Reached, To); });
  return Reached;
}

/// A template or `void *` parameter whose body fixes its type holds all its
/// uses to that type. Joins each such one with its uses, and returns the other
/// `Instances`. `IsFixed` marks the leaders of the classes with a fixed type.
inline std::vector<Link> joinFixedInstances(std::vector<Link> Instances,
                                            llvm::BitVector IsFixed,
                                            llvm::IntEqClasses &Classes) {
  // Each round follows one more level of nested templates.
  size_t Before = 0;
  do {
    Before = Instances.size();
    llvm::erase_if(Instances, [&](const Link &Use) {
      if (!IsFixed[Classes.findLeader(Use.From)])
        return false;
      IsFixed.set(Classes.join(Use.From, Use.To));
      return true;
    });
  } while (Instances.size() < Before);
  return Instances;
}

} // namespace floatclean::typeflow

#endif
