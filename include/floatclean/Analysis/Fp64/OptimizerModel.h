// Predicts, without running the compiler, whether a region costs FP64
// instructions. With a float `x`, nvcc computes `y = x * 0.5` in float, but `y
// = x * 0.1` and `y = 0.5 * x * x` in double. The rules were read off machine
// code, and where they are unsure they say that FP64 is emitted. They know
// nothing of dead code or of the constants that a caller passes.

#ifndef FLOATCLEAN_ANALYSIS_FP64_OPTIMIZERMODEL_H
#define FLOATCLEAN_ANALYSIS_FP64_OPTIMIZERMODEL_H

#include "floatclean/Analysis/Fp64/Graph.h"
#include "floatclean/Core/Target.h"

namespace floatclean::fp64 {

/// A model of what the optimiser does with doubles under one job's flags.
class OptimizerModel {
public:
  explicit OptimizerModel(const Target &TheTarget);

  /// Whether a call of `Function` on constants costs nothing at run time.
  bool foldsCallOf(const MathFunction &Function) const;

  /// Whether the machine code of `TheRegion` holds FP64 instructions.
  bool emitsFp64(const Region &TheRegion) const;

  const CodegenMode Mode;
  const Optimizer Kind;
};

} // namespace floatclean::fp64

#endif
