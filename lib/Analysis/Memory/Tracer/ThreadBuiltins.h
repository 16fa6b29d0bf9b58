// The one place that knows how source code asks for its thread and its block,
// as in `threadIdx.x` or `gridDim.y`.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_THREADBUILTINS_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_THREADBUILTINS_H

#include "floatclean/Analysis/Memory/SymbolicValue.h"
#include "clang/AST/Expr.h"

namespace floatclean::tracer {

struct ThreadBuiltin {
  enum class Kind { ThreadIndex, BlockIndex, BlockSize, GridSize };
  Kind What = Kind::ThreadIndex;
  /// 0 for `x`, 1 for `y` and 2 for `z`.
  unsigned Axis = 0;

  SymbolicValue value(unsigned WarpSize) const;
};

std::optional<ThreadBuiltin> threadBuiltinOf(const clang::Expr *Node);

} // namespace floatclean::tracer

#endif
