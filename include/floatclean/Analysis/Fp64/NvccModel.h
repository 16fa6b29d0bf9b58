#ifndef FLOATCLEAN_ANALYSIS_FP64_NVCCMODEL_H
#define FLOATCLEAN_ANALYSIS_FP64_NVCCMODEL_H

#include "floatclean/Analysis/Fp64/Graph.h"
#include "floatclean/Core/Target.h"

namespace floatclean::fp64 {

/// A model of what nvcc's optimiser does with doubles under one job's flags.
class NvccModel {
public:
  explicit NvccModel(const Target &TheTarget);

  /// Whether a call of `Function` on constants costs nothing at run time.
  bool foldsCallOf(const MathFunction &Function) const;

  /// Whether the machine code of `Piece` holds FP64 instructions.
  bool emitsFp64(const Region &Piece) const;

  const CodegenMode Mode;
  /// See `Target::usesNewOptimizer`.
  const bool NewOptimizer;
};

} // namespace floatclean::fp64

#endif
