// The numbers that an integer holds in the lanes of one warp.
//
// A warp has as many lanes as `Target::warpSize` says. A sample that differs
// from lane to lane carries that width with it; a uniform one fits any width.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_WARPSAMPLE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_WARPSAMPLE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"
#include <memory>
#include <optional>

namespace floatclean {

/// Bit `n` stands for lane `n`.
using LaneMask = uint64_t;
constexpr unsigned MaxWarpSize = 64;
/// Rules out no lane. It has bits beyond the end of a narrower warp, so
/// intersect it with `firstLanes` before counting.
constexpr LaneMask AllLanes = ~LaneMask(0);

inline LaneMask firstLanes(unsigned Count) {
  assert(Count <= MaxWarpSize && "a mask has no more bits");
  return llvm::maskTrailingOnes<LaneMask>(Count);
}

inline bool hasLane(LaneMask Lanes, unsigned Lane) { return Lanes >> Lane & 1; }

/// A value in the first warp of the first block, in the first iteration of each
/// loop. Lane `n` is taken to be the thread whose `threadIdx.x` is `n`.
class WarpSample {
public:
  /// The number 0 in every lane.
  WarpSample() = default;
  static WarpSample constant(int64_t Number) { return {Exact, Number}; }
  /// One unknown number in every lane, as a kernel's argument is.
  static WarpSample uniform() { return {Shifted}; }
  static WarpSample unknown() { return {Unknown}; }
  /// 0, 1, 2 and so on.
  static WarpSample laneNumbers(unsigned WarpSize);

  bool isExact() const { return Known == Exact; }
  /// Whether all lanes hold one number, which need not be known.
  bool isUniform() const { return Known <= Shifted && !PerLane; }
  /// Whether each lane is an unknown pitch from the next, as in `threadIdx.x *
  /// columns`.
  bool isPitched() const { return Known == Pitched; }
  /// Whether the lanes differ, by known amounts.
  bool hasKnownSpread() const { return PerLane != nullptr; }

  /// Unless the sample is exact, only differences between lanes mean anything.
  int64_t at(unsigned Lane) const;
  /// The distance from each lane to the next, if that is one known number.
  std::optional<int64_t> stride() const;
  /// Of an exact sample. A uniform one gives `AllLanes` or none.
  LaneMask lanesWhere(llvm::function_ref<bool(int64_t)> Holds) const;

  WarpSample operator+(const WarpSample &Other) const;
  WarpSample operator*(const WarpSample &Other) const;
  /// Applies any other operation lane by lane. `Compute` gives nothing where
  /// the result is not defined.
  WarpSample
  combine(const WarpSample &Other,
          llvm::function_ref<std::optional<int64_t>(int64_t, int64_t)> Compute)
      const;

private:
  /// `Shifted` is exact but for one unknown amount that is added to every lane.
  /// The order matters: a sum is known as well as the greater of its terms.
  enum Certainty { Exact, Shifted, Pitched, Unknown };
  using Table = llvm::SmallVector<int64_t, 32>;

  WarpSample(Certainty Known, int64_t Common = 0,
             std::shared_ptr<const Table> PerLane = nullptr)
      : Known(Known), Common(Common), PerLane(std::move(PerLane)) {}
  static WarpSample tabulate(unsigned WarpSize, Certainty Known,
                             llvm::function_ref<int64_t(unsigned)> ValueOfLane);
  /// The width of the warp, which at least one of the samples must carry.
  unsigned widthWith(const WarpSample &Other) const;
  bool isConstant() const { return isExact() && !PerLane; }

  Certainty Known = Exact;
  /// Added to every lane, so that `threadIdx.x + 1` can share its table with
  /// `threadIdx.x`.
  int64_t Common = 0;
  /// Null if the lanes are equal, pitched or unknown.
  std::shared_ptr<const Table> PerLane;
};

} // namespace floatclean

#endif
