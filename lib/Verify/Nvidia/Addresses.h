// Tells the accesses that stream through memory from those that a cache serves,
// by what their addresses are computed from:
//
//   p[blockIdx.x * blockDim.x + threadIdx.x]     Sharing::None
//   p[threadIdx.x]                               Sharing::AcrossBlocks
//   p[0]                                         Sharing::Broadcast
//
// It is a forward data-flow analysis of the registers, within one kernel.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_ADDRESSES_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_ADDRESSES_H

#include "ControlFlow.h"

namespace floatclean::verify::nvidia {

/// For each instruction; meaningful for loads and stores only.
std::vector<Sharing> classifyAddresses(const Function &F,
                                       llvm::ArrayRef<Block> Blocks);

} // namespace floatclean::verify::nvidia

#endif
