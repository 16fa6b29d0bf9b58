// How the source names the precision of some code: `float`, a template
// parameter, a typedef or a macro.

#ifndef FLOATCLEAN_ANALYSIS_FP64_FLOATSPELLING_H
#define FLOATCLEAN_ANALYSIS_FP64_FLOATSPELLING_H

#include "floatclean/Analysis/Fp64/Graph.h"
#include "floatclean/Core/Finding.h"

namespace floatclean::fp64 {

struct Spelling {
  /// A name that can stand before `(0.1)`; empty for a fixed precision.
  std::string Generic;
  /// Whether `Generic` is the only name that the code's precision goes by.
  bool IsOnlyName = false;
  /// Why a constant of this type may be wrong in another build.
  std::optional<Hazard> Unsafe;
};

/// Looks at the types of `Piece`'s data and results that are `Precision`.
Spelling spellingOf(const Region &Piece, clang::QualType Precision,
                    const DeviceCode &Code);

} // namespace floatclean::fp64

#endif
