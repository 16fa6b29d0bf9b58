// The loops of a function's usual paths, and how often each goes round:
//
//   for (int i = 0; i < 1000; ++i)     unrolled by 4: 250 trips
//   for (int i = 0; i < n; ++i)        unrolled by 4: AssumedTrips / 4, assumed
//
// A count is read only from a counter with a constant step and limit.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_LOOPS_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_LOOPS_H

#include "ControlFlow.h"

namespace floatclean::verify::nvidia {

struct Loop {
  unsigned Header = 0;
  /// The last block that branches back to the header.
  unsigned Latch = 0;
  /// Ascending, with those of inner loops.
  std::vector<unsigned> Blocks;
  std::optional<unsigned> Parent;
};

struct LoopNest {
  /// An outer loop comes before its inner ones.
  std::vector<Loop> Loops;
  /// For each block, the innermost loop that holds it.
  std::vector<std::optional<unsigned>> LoopOf;
};

LoopNest findLoops(llvm::ArrayRef<Block> Blocks);

struct TripCount {
  double Trips = 0;
  bool Assumed = false;
  /// Source iterations in one trip; 1 unless the count is assumed.
  unsigned Unroll = 1;
};

struct LoopWeights {
  /// For each loop.
  std::vector<TripCount> Counts;
  /// For each block: whether it only finishes the last few iterations of an
  /// unrolled loop, whose count already includes them.
  std::vector<bool> IsRemainder;
};

/// `AssumedTrips` is in source iterations, so that two builds of one loop
/// compare fairly even if they were unrolled differently.
LoopWeights weighLoops(const Function &F, llvm::ArrayRef<Block> Blocks,
                       const LoopNest &Nest, unsigned AssumedTrips);

} // namespace floatclean::verify::nvidia

#endif
