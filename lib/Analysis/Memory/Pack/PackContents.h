// The first step of planning: which accesses go into the pack. A run holds for
// one caller, so its accesses are looked up again in the function's own trace,
// where they must still be adjacent.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACK_PACKCONTENTS_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACK_PACKCONTENTS_H

#include "TracedFunction.h"

namespace floatclean::pack {

struct PackContents {
  /// In the function's own trace, in order. With a loop they are those of one
  /// iteration.
  std::vector<const MemoryAccess *> Members;
  /// The first member at the lowest address.
  const MemoryAccess *Anchor = nullptr;
  /// The counter of `Loop`, if there is one.
  const clang::VarDecl *Counter = nullptr;

  /// These are as in `PackPlan`.
  const clang::ForStmt *Loop = nullptr;
  bool Loads = false, Stores = false;
  std::string Count;
  int64_t Bytes = 0, Width = 0;

  bool contains(const MemoryAccess &Access) const {
    return std::ranges::binary_search(Members, &Access);
  }
};

/// No member may have a part in `Claimed`.
llvm::Expected<PackContents> findContents(const AdjacentRun &Run,
                                          const TracedFunction &Traced,
                                          const NodeSet &Claimed);

} // namespace floatclean::pack

#endif
