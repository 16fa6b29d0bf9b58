// How the source names the precision of some code: `float`, a template
// parameter, a typedef or a macro. Beside `real x`, a fix writes `real(0.1)`
// and not `0.1f`, so that a build with another `real` keeps its digits.

#ifndef FLOATCLEAN_ANALYSIS_FP64_PRECISIONNAME_H
#define FLOATCLEAN_ANALYSIS_FP64_PRECISIONNAME_H

#include "floatclean/Analysis/Fp64/Graph.h"
#include "floatclean/Core/Finding.h"

namespace floatclean::fp64 {

struct PrecisionName {
  /// A name that can stand before `(0.1)`; empty for a fixed precision.
  std::string Generic;
  /// Whether `Generic` is the only name that the code's precision goes by.
  bool IsOnlyName = false;
  /// Why a constant of this type may be wrong in another build.
  std::optional<Hazard> Unsafe;
};

/// Looks at the types of `TheRegion`'s data and results that are `Precision`.
PrecisionName precisionNameOf(const Region &TheRegion,
                              clang::QualType Precision,
                              const DeviceCode &Code);

} // namespace floatclean::fp64

#endif
