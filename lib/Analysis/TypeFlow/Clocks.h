// Follows times through the host's integers. After `long start = clock();` the
// value `(clock() - start) / 1e6` is a time, for which float has too few
// digits. It follows the order of the source, and stays within one unit.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_CLOCKS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_CLOCKS_H

#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

namespace floatclean::typeflow {

class Clocks {
public:
  /// For a variable, a field, or the result of a function.
  void noteAssignment(const clang::NamedDecl &Declared,
                      const clang::Expr &Value);
  bool isTime(const clang::Expr &Value) const;

private:
  llvm::DenseSet<const clang::Decl *> Holders;
};

} // namespace floatclean::typeflow

#endif
