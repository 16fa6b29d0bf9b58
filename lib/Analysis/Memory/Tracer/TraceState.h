// All that the tracer knows at one point of a function.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_TRACESTATE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_TRACESTATE_H

#include "AccessRecorder.h"
#include "Arithmetic.h"
#include "FunctionIndex.h"
#include "MemoryContents.h"
#include "RevisitBudget.h"
#include "VariableValues.h"

namespace floatclean::tracer {

/// Each part owns its data, and uses only the parts above it.
struct TraceState {
  TraceState(const clang::ASTContext &AST, FunctionIndex &Functions,
             unsigned WarpSize, OtherBuilds *Builds, AccessTrace &Trace)
      : AST(AST), Functions(Functions), WarpSize(WarpSize), Builds(Builds),
        Goal(Builds ? Purpose::Rewriting : Purpose::Reporting),
        Control(WarpSize), Stack(Trace.Frames),
        Math(AST, Goal, Unknowns, Stack), Objects(AST, Trace.Objects),
        Recorder(AST, Goal, Control, Stack, Trace),
        Memory(Unknowns, Control, Objects, Recorder),
        Variables(Functions, Unknowns, Goal, Control, Stack, Objects, Memory) {}
  TraceState(const TraceState &) = delete;

  const clang::ASTContext &AST;
  FunctionIndex &Functions;
  const unsigned WarpSize;
  /// Null unless the goal is rewriting.
  OtherBuilds *const Builds;
  const Purpose Goal;

  UnknownSource Unknowns;
  RevisitBudget Budget;
  ControlState Control;
  CallStack Stack;
  Arithmetic Math;
  ObjectTable Objects;
  AccessRecorder Recorder;
  MemoryContents Memory;
  VariableValues Variables;
};

} // namespace floatclean::tracer

#endif
