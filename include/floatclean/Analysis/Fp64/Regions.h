// Sorts a unit's FP64 regions into the accidental and the deliberate.

#ifndef FLOATCLEAN_ANALYSIS_FP64_REGIONS_H
#define FLOATCLEAN_ANALYSIS_FP64_REGIONS_H

#include "floatclean/Analysis/Fp64/NvccModel.h"
#include "floatclean/Core/CheckFacts.h"
#include <map>

namespace floatclean::fp64 {

enum class Cause {
  /// A literal, a macro or a named constant.
  Constant,
  /// Overload resolution picked a double function.
  MathCall,
  /// A parameter, field, variable or result that is declared double.
  Declaration,
};

/// A region that takes narrow data and gives a narrow result.
struct Accident {
  const Region *Piece;
  Cause Why;
  /// The expression that brings double in.
  const clang::Expr *Culprit;
  /// The declaration behind it, if it has one.
  const clang::NamedDecl *Declared;
  /// The whole double expression in which it is first used.
  const Value *Statement;
  bool Emitted;
  /// The calls that pass doubles into it.
  std::vector<const clang::Expr *> Calls;
};

class Regions {
public:
  Regions(const DeviceCode &Code, const Target &TheTarget);

  const NvccModel Nvcc;
  std::vector<Accident> Accidents;
  std::vector<const Region *> Deliberate;

  /// The places of all FP64 that is no accident.
  std::vector<SilentRegion> silentRegions() const;

private:
  const Graph *graphOf(const clang::FunctionDecl &Function);

  const DeviceCode &Code;
  llvm::DenseMap<const clang::FunctionDecl *, const DeviceFunction *> Functions;
  /// Null while the graph is being built, which ends a recursion.
  std::map<const DeviceFunction *, std::unique_ptr<Graph>> Graphs;
};

} // namespace floatclean::fp64

#endif
