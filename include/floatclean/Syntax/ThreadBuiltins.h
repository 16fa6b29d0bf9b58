// The one place that knows how source code asks for its thread and its block,
// as in `threadIdx.x` or `gridDim.y`.

#ifndef FLOATCLEAN_SYNTAX_THREADBUILTINS_H
#define FLOATCLEAN_SYNTAX_THREADBUILTINS_H

#include "clang/AST/Expr.h"

namespace floatclean {

struct ThreadBuiltin {
  enum class Kind {
    ThreadIndex,
    BlockIndex,
    BlockSize,
    GridSize,
    GlobalIndex,
    GlobalSize
  };
  Kind What = Kind::ThreadIndex;
  /// 0 for `x`, 1 for `y` and 2 for `z`.
  unsigned Axis = 0;
};

std::optional<ThreadBuiltin> threadBuiltinOf(const clang::Expr *Node);

} // namespace floatclean

#endif
