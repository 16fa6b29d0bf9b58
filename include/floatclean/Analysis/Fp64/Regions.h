// Finds the FP64 in device code, and tells the accidental from the deliberate.
// The entry point is `Regions`. It builds a graph of each function's double
// arithmetic (Graph.h) and judges each region by its ends:
//
//   f[i] = f[i] * 0.1;    float in, float out: an accident, caused by `0.1`
//   d[i] = f[i] * 0.1;    stored as a double: deliberate
//
// OptimizerModel.h says whether an accident costs anything, and Fixes.h writes
// its fix. A region is followed through locals, captures and the user's
// functions, but not through memory: a field or an address ends it.

#ifndef FLOATCLEAN_ANALYSIS_FP64_REGIONS_H
#define FLOATCLEAN_ANALYSIS_FP64_REGIONS_H

#include "floatclean/Analysis/Fp64/OptimizerModel.h"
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
  const Region *TheRegion;
  Cause Why;
  /// The expression that brings double in.
  const clang::Expr *Culprit;
  /// The declaration behind it, if it has one.
  const clang::NamedDecl *Declared;
  /// The whole double expression in which it is first used.
  const Value *Statement;
  /// Whether the compiler spends FP64 instructions on it.
  bool Emitted = false;
  /// The calls that pass doubles into it.
  std::vector<const clang::Expr *> Calls;
};

/// The regions live as long as this does.
class Regions {
public:
  Regions(const DeviceCode &Code, const Target &TheTarget);

  const OptimizerModel Compiler;
  std::vector<Accident> Accidents;
  std::vector<const Region *> Deliberate;
  /// Those with narrow ends that cost too little to report.
  std::vector<const Region *> Trivial;

  /// The places of all FP64 that is no accident.
  std::vector<SilentRegion> silentRegions() const;

  llvm::ArrayRef<const clang::CallExpr *>
  narrowCallsOf(const DeviceFunction &Function) const {
    return Graphs.at(&Function)->NarrowCalls;
  }

private:
  /// Builds it on first use. Null for what is no device function of this unit.
  const Graph *graphOf(const clang::FunctionDecl &Function);

  const DeviceCode &Code;
  llvm::DenseMap<const clang::FunctionDecl *, const DeviceFunction *> Functions;
  /// Null while the graph is being built, which ends a recursion.
  std::map<const DeviceFunction *, std::unique_ptr<Graph>> Graphs;
};

} // namespace floatclean::fp64

#endif
