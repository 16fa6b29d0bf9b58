// What the launches in a unit show of each kernel's `blockDim.x`. After
// `k<<<1, dim3(4, 8)>>>()`, only four lanes of a warp differ in `threadIdx.x`.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_BLOCKWIDTHS_H
#define FLOATCLEAN_ANALYSIS_MEMORY_BLOCKWIDTHS_H

#include "floatclean/Analysis/Memory/WarpSample.h"
#include "floatclean/Core/Target.h"
#include "floatclean/Syntax/DeviceCode.h"

namespace floatclean {

class BlockWidths {
public:
  BlockWidths(const DeviceCode &Code, const Target &TheTarget);

  /// The values that `threadIdx.x` takes in the first warp of the widest launch
  /// of `Kernel`. A launch of unknown width, or none, gives the whole warp.
  LaneMask lanesOf(const DeviceFunction &Kernel) const;

private:
  unsigned WarpSize;
  llvm::DenseMap<const clang::FunctionDecl *, uint64_t> Widths;
};

} // namespace floatclean

#endif
