#ifndef FLOATCLEAN_LIB_ANALYSIS_FP64_DOUBLETYPING_H
#define FLOATCLEAN_LIB_ANALYSIS_FP64_DOUBLETYPING_H

#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseMap.h"

namespace floatclean::fp64 {

/// Decides which expressions are doubles. In a template that includes
/// `x * 0.1`, whatever `x` turns out to be.
class DoubleTyping {
public:
  bool isDoubleValued(const clang::Expr &Expression);

private:
  bool becomesDouble(const clang::Expr &Dependent);

  /// Without it, a long sum in a template would take quadratic time.
  llvm::DenseMap<const clang::Expr *, bool> Answers;
};

} // namespace floatclean::fp64

#endif
