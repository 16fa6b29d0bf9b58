// The second step of planning: before which statement the pack is declared, and
// after which it is stored.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACK_PACKSCOPE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACK_PACKSCOPE_H

#include "PackContents.h"

namespace floatclean::pack {

/// The fewest statements of one block that hold all members, or the loop that
/// walks over the pack.
llvm::Expected<PackScope> findScope(const PackContents &Pack,
                                    const TracedFunction &Traced);

/// The accesses and fences that run while the pack and the memory may differ,
/// or while an element is read earlier than it was.
llvm::ArrayRef<MemoryAccess> accessesPassed(const PackContents &Pack,
                                            const PackScope &Scope,
                                            const TracedFunction &Traced);

} // namespace floatclean::pack

#endif
