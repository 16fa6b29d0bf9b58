// Rewrites a whole FP64 region to float.

#ifndef FLOATCLEAN_ANALYSIS_FP64_NARROWING_H
#define FLOATCLEAN_ANALYSIS_FP64_NARROWING_H

#include "floatclean/Analysis/Fp64/Graph.h"
#include "floatclean/Core/Finding.h"
#include "floatclean/Core/Target.h"

namespace floatclean::fp64 {

/// Unset if some part of `Piece` cannot be rewritten.
std::optional<Fix> narrowToFloat(const Region &Piece, const DeviceCode &Code,
                                 const CodegenMode &Mode);

/// What computing `Piece` in float could change beyond rounding; unset if
/// nothing.
std::optional<Hazard> numericHazardOf(const Region &Piece);

} // namespace floatclean::fp64

#endif
