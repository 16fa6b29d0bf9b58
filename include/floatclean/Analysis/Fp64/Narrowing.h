// Rewrites a whole FP64 region to float: `x * 0.1 + M_PI` becomes
// `x * 0.1f + float(M_PI)`. A region is changed entirely or not at all, since a
// single double that is left keeps the FP64.

#ifndef FLOATCLEAN_ANALYSIS_FP64_NARROWING_H
#define FLOATCLEAN_ANALYSIS_FP64_NARROWING_H

#include "floatclean/Analysis/Fp64/Graph.h"
#include "floatclean/Core/Finding.h"
#include "floatclean/Core/Target.h"

namespace floatclean::fp64 {

/// Unset if some part of `TheRegion` cannot be rewritten.
std::optional<Fix> narrowToFloat(const Region &TheRegion,
                                 const DeviceCode &Code,
                                 const CodegenMode &Mode);

/// What computing `TheRegion` in float could change beyond rounding; unset if
/// nothing.
std::optional<Hazard> numericHazardOf(const Region &TheRegion);

} // namespace floatclean::fp64

#endif
