// What the launches in a unit show of each kernel's `blockDim.x`.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_BLOCKWIDTHS_H
#define FLOATCLEAN_ANALYSIS_MEMORY_BLOCKWIDTHS_H

#include "floatclean/Analysis/Memory/SymbolicValue.h"
#include "floatclean/Core/Target.h"
#include "floatclean/Syntax/DeviceCode.h"

namespace floatclean {

class BlockWidths {
public:
  BlockWidths(const DeviceCode &Code, const Target &TheTarget);

  /// The values of `threadIdx.x` below 32 in the widest launch of `Kernel`.
  /// A launch of unknown width, or none, gives them all.
  LaneMask lanesOf(const DeviceFunction &Kernel) const;

private:
  llvm::DenseMap<const clang::FunctionDecl *, LaneMask> Lanes;
};

} // namespace floatclean

#endif
