// Tells the accesses that stream through memory from those that a cache serves,
// by what their addresses are computed from.

#ifndef FLOATCLEAN_LIB_VERIFY_ADDRESSES_H
#define FLOATCLEAN_LIB_VERIFY_ADDRESSES_H

#include "ControlFlow.h"

namespace floatclean::sass {

enum class Sharing {
  /// Each thread has its own data.
  None,
  /// Every block reads the same data, or it is a look-up table.
  AcrossBlocks,
  /// All threads of a block use one address.
  Broadcast
};

/// For each instruction; meaningful for loads and stores only.
std::vector<Sharing> classifyAddresses(const Function &F,
                                       llvm::ArrayRef<Block> Blocks);

} // namespace floatclean::sass

#endif
