// Spells the address of a pack's first element so that it is right outside the
// pack's scope. A loop's counter is left out, and the loop's own variables give
// way to their initializers:
//
//   out[i + 1] = b; out[i] = a;                          &out[i]
//   for (...; ++k) { int j = 4 * i + k; out[j] = 0; }    &out[4 * i]
//   for (...; ++k) row[k] = 0;                           row

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACK_PACKPOINTER_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACK_PACKPOINTER_H

#include "PackContents.h"

namespace floatclean::pack {

struct PackPointer {
  std::string Text;
  /// The nodes whose text it copies.
  NodeSet Copied;
};

llvm::Expected<PackPointer> spellPointer(const PackContents &Pack,
                                         const PackScope &Scope,
                                         const TracedFunction &Traced);

} // namespace floatclean::pack

#endif
