#include "floatclean/Analysis/Memory/SharedBanks.h"
#include "llvm/ADT/STLExtras.h"
#include <numeric>

namespace floatclean {

unsigned SharedBanks::degreeWithPadding(const WarpRequest &Request,
                                        int64_t Period, int64_t Padding) const {
  assert(llvm::isPowerOf2_64(Request.Width) &&
         Request.Width <= bytesPerCycle() && "no instruction has that width");
  assert(Period > 0 && "padding repeats after some bytes");
  // As many lanes are served together as the banks could satisfy in one cycle.
  unsigned LanesAtOnce = bytesPerCycle() / std::max(Request.Width, BankBytes);
  unsigned Degree = 0;
  for (unsigned First = 0; First < WarpSize; First += LanesAtOnce) {
    llvm::SmallVector<uint64_t, MaxWarpSize> Words;
    unsigned End = std::min(First + LanesAtOnce, WarpSize);
    for (unsigned Lane = First; Lane < End; ++Lane)
      if (hasLane(Request.Lanes, Lane)) {
        uint64_t Offset = Request.Offsets.at(Lane) & -Request.Width;
        Words.push_back((Offset + Offset / Period * Padding) / BankBytes);
      }
    // Lanes that ask for one word all get it at once.
    llvm::sort(Words);
    Words.erase(llvm::unique(Words), Words.end());
    llvm::SmallVector<unsigned, 64> WordsPerBank(Banks);
    for (uint64_t Word : Words)
      Degree = std::max(Degree, ++WordsPerBank[Word % Banks]);
  }
  return Degree;
}

int64_t SharedBanks::leastPadding(const WarpRequest &Request, int64_t Period,
                                  int64_t ElementSize) const {
  assert(ElementSize > 0 && "padding is counted in elements");
  int64_t Unit = std::lcm(std::max(Request.Width, BankBytes), ElementSize);
  for (int64_t Bytes = Unit; Bytes < bytesPerCycle(); Bytes += Unit)
    if (degreeWithPadding(Request, Period, Bytes) == 1)
      return Bytes / ElementSize;
  return 0;
}

} // namespace floatclean
