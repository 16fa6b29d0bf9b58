// The basic blocks of a function, and the counters of its loops.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_CONTROLFLOW_H
#define FLOATCLEAN_LIB_VERIFY_AMD_CONTROLFLOW_H

#include "Listing.h"
#include "floatclean/Verify/FunctionCode.h"

namespace floatclean::verify::amd {

/// In the order of the code, so the first is the entry. Those in which the math
/// library reduces a huge angle are rare.
std::vector<Block> findBlocks(const Function &F);

LoopCounter findCounter(const Function &F, llvm::ArrayRef<Block> Blocks,
                        const Loop &Which);

} // namespace floatclean::verify::amd

#endif
