#include "floatclean/Analysis/Memory/WarpSample.h"
#include "WrappingArithmetic.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean {

WarpSample
WarpSample::tabulate(unsigned WarpSize, Certainty Known,
                     llvm::function_ref<int64_t(unsigned)> ValueOfLane) {
  assert(WarpSize > 0 && WarpSize <= MaxWarpSize && "each lane needs a bit");
  assert(Known <= Shifted && "an unknown sample has no table");
  Table Values;
  Values.resize_for_overwrite(WarpSize);
  for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
    Values[Lane] = ValueOfLane(Lane);
  if (llvm::all_equal(Values))
    return {Known, Values.front()};
  return {Known, 0, std::make_shared<const Table>(std::move(Values))};
}

WarpSample WarpSample::laneNumbers(unsigned WarpSize) {
  return tabulate(WarpSize, Exact, [](unsigned Lane) { return Lane; });
}

unsigned WarpSample::widthWith(const WarpSample &Other) const {
  assert((PerLane || Other.PerLane) && "uniform samples have no width");
  assert((!PerLane || !Other.PerLane ||
          PerLane->size() == Other.PerLane->size()) &&
         "the samples are of different targets");
  return (PerLane ? PerLane : Other.PerLane)->size();
}

int64_t WarpSample::at(unsigned Lane) const {
  return PerLane ? wrappingAdd(Common, (*PerLane)[Lane]) : Common;
}

std::optional<int64_t> WarpSample::stride() const {
  if (!PerLane)
    return isUniform() ? std::optional<int64_t>(0) : std::nullopt;
  int64_t Stride = wrappingSubtract(at(1), at(0));
  for (unsigned Lane = 2; Lane < PerLane->size(); ++Lane)
    if (wrappingSubtract(at(Lane), at(Lane - 1)) != Stride)
      return std::nullopt;
  return Stride;
}

LaneMask WarpSample::lanesWhere(llvm::function_ref<bool(int64_t)> Holds) const {
  assert(isExact() && "the lanes' numbers must be known");
  if (!PerLane)
    return Holds(Common) ? AllLanes : 0;
  LaneMask Lanes = 0;
  for (unsigned Lane = 0; Lane < PerLane->size(); ++Lane)
    Lanes |= LaneMask(Holds(at(Lane))) << Lane;
  return Lanes;
}

WarpSample WarpSample::operator+(const WarpSample &Other) const {
  Certainty Both = std::max(Known, Other.Known);
  // Two pitches may cancel.
  if (Both > Shifted)
    return Known == Other.Known ? unknown() : WarpSample(Both);
  if (!PerLane || !Other.PerLane)
    return {Both, wrappingAdd(Common, Other.Common),
            PerLane ? PerLane : Other.PerLane};
  return tabulate(widthWith(Other), Both, [&](unsigned Lane) {
    return wrappingAdd(at(Lane), Other.at(Lane));
  });
}

WarpSample WarpSample::operator*(const WarpSample &Other) const {
  if (!Other.isConstant()) {
    if (isConstant() || (isUniform() && !Other.isUniform()))
      return Other * *this;
    if (Other.isUniform() && (isPitched() || stride().value_or(0) != 0))
      return {Pitched};
    return combine(Other, wrappingMultiply);
  }
  // A known factor scales an unknown shift, which stays the same in all lanes.
  int64_t Factor = Other.Common;
  if (Factor == 0)
    return constant(0);
  if (Known > Shifted)
    return *this;
  if (!PerLane)
    return {Known, wrappingMultiply(Common, Factor)};
  return tabulate(PerLane->size(), Known, [&](unsigned Lane) {
    return wrappingMultiply(at(Lane), Factor);
  });
}

WarpSample
WarpSample::combine(const WarpSample &Other,
                    llvm::function_ref<std::optional<int64_t>(int64_t, int64_t)>
                        Compute) const {
  if (isUniform() && Other.isUniform()) {
    std::optional<int64_t> Result = Compute(Common, Other.Common);
    return Result && isExact() && Other.isExact() ? constant(*Result)
                                                  : uniform();
  }
  if (!isExact() || !Other.isExact())
    return unknown();
  bool IsDefined = true;
  WarpSample Sample = tabulate(widthWith(Other), Exact, [&](unsigned Lane) {
    std::optional<int64_t> Result = Compute(at(Lane), Other.at(Lane));
    IsDefined &= Result.has_value();
    return Result.value_or(0);
  });
  return IsDefined ? Sample : unknown();
}

} // namespace floatclean
