// How often each loop goes round:
//
//   for (int i = 0; i < 1000; ++i)     unrolled by 4: 250 trips
//   for (int i = 0; i < n; ++i)        unrolled by 4: AssumedTrips / 4, assumed
//
// A count is read only from a counter with a constant step and limit.

#ifndef FLOATCLEAN_LIB_VERIFY_TRIPCOUNTS_H
#define FLOATCLEAN_LIB_VERIFY_TRIPCOUNTS_H

#include "floatclean/Verify/FunctionCode.h"

namespace floatclean::verify {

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

LoopWeights weighLoops(const FunctionCode &Code, const LoopNest &Nest,
                       unsigned AssumedTrips);

} // namespace floatclean::verify

#endif
