// The device functions that can be traced, with their variables' uses. The
// traces of one unit share an index, so each function is scanned once.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_FUNCTIONINDEX_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_FUNCTIONINDEX_H

#include "floatclean/Analysis/Memory/VariableUses.h"
#include "floatclean/Syntax/DeviceCode.h"

namespace floatclean::tracer {

class FunctionIndex {
public:
  explicit FunctionIndex(const DeviceCode &Code);

  /// Null for library code, templates as written, and functions with labels.
  const DeviceFunction *findTraceable(const clang::FunctionDecl *Function);
  /// The result lives as long as the index.
  const VariableUses &usesIn(const clang::FunctionDecl &Function);

private:
  llvm::DenseMap<const clang::FunctionDecl *, const DeviceFunction *> Functions;
  llvm::DenseMap<const clang::FunctionDecl *, std::unique_ptr<VariableUses>>
      Uses;
};

} // namespace floatclean::tracer

#endif
