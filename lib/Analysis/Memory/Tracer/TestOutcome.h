// Which lanes of the sampled warp take each side of a condition.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_TESTOUTCOME_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_TESTOUTCOME_H

#include "floatclean/Analysis/Memory/SymbolicValue.h"

namespace floatclean::tracer {

/// A lane is in both masks if the whole warp may go either way, which is the
/// default. It is in neither if it is unknown which lanes go together, so that
/// no finding rests on them.
struct TestOutcome {
  LaneMask IfTrue = AllLanes, IfFalse = AllLanes;
  /// Set if the condition is a constant.
  std::optional<bool> Always;

  /// `MayBeBoundsCheck` says that `Truth` comes from `<` or its kin.
  static TestOutcome fromValue(const SymbolicValue &Truth,
                               bool MayBeBoundsCheck) {
    if (Truth.Warp.isExact()) {
      LaneMask Taking =
          Truth.Warp.lanesWhere([](int64_t Number) { return Number != 0; });
      return {Taking, ~Taking,
              Truth.isConstant() ? std::optional(Taking != 0) : std::nullopt};
    }
    // A bounds check divides at most the last warp.
    if (Truth.Warp.isUniform() || MayBeBoundsCheck)
      return {};
    return {0, 0};
  }

  TestOutcome negated() const {
    return {IfFalse, IfTrue, Always ? std::optional(!*Always) : std::nullopt};
  }
  static TestOutcome both(const TestOutcome &A, const TestOutcome &B) {
    return {A.IfTrue & B.IfTrue, A.IfFalse | B.IfFalse};
  }
  static TestOutcome either(const TestOutcome &A, const TestOutcome &B) {
    return {A.IfTrue | B.IfTrue, A.IfFalse & B.IfFalse};
  }

  bool isSameInAllLanes(unsigned WarpSize) const {
    LaneMask Warp = firstLanes(WarpSize);
    return (IfTrue & IfFalse & Warp) == Warp;
  }
};

} // namespace floatclean::tracer

#endif
