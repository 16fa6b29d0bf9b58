// How often an access to shared memory is repeated because its lanes meet in a
// bank. With 32 banks of 4 bytes, the floats `s[threadIdx.x]` take one turn,
// `s[2 * threadIdx.x]` two, and `s[32 * threadIdx.x]` 32.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_SHAREDBANKS_H
#define FLOATCLEAN_ANALYSIS_MEMORY_SHAREDBANKS_H

#include "floatclean/Analysis/Memory/WarpSample.h"
#include "floatclean/Core/Target.h"

namespace floatclean {

/// One instruction of one warp.
struct WarpRequest {
  /// In bytes. An unknown shift does not matter, since it moves all lanes to
  /// other banks alike.
  WarpSample Offsets;
  LaneMask Lanes = AllLanes;
  /// The bytes that each lane moves: a power of two.
  int64_t Width = 0;
};

class SharedBanks {
public:
  SharedBanks(unsigned WarpSize, unsigned Banks, unsigned BankBytes)
      : WarpSize(WarpSize), Banks(Banks), BankBytes(BankBytes) {}
  static SharedBanks forTarget(const Target &TheTarget) {
    return {TheTarget.warpSize(), TheTarget.bankCount(), TheTarget.bankBytes()};
  }

  /// What all banks deliver at once. Addresses this far apart share a bank.
  int64_t bytesPerCycle() const { return Banks * BankBytes; }

  /// The most words that one bank is asked for by lanes that are served
  /// together: 1 if there is no conflict, and 0 if no lane takes part.
  unsigned conflictDegree(const WarpRequest &Request) const {
    return degreeWithPadding(Request, bytesPerCycle(), 0);
  }

  /// The fewest elements to add after every `Period` bytes so that no conflict
  /// is left, and the access stays aligned. 0 if no padding does that.
  int64_t leastPadding(const WarpRequest &Request, int64_t Period,
                       int64_t ElementSize) const;

private:
  unsigned degreeWithPadding(const WarpRequest &Request, int64_t Period,
                             int64_t Padding) const;

  unsigned WarpSize;
  int64_t Banks, BankBytes;
};

} // namespace floatclean

#endif
