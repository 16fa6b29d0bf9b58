#include "Tracer.h"
#include "CallEvaluator.h"
#include "ExpressionEvaluator.h"
#include "StatementWalker.h"

namespace floatclean::tracer {
namespace {

/// The walkers, joined to one another.
struct Walkers {
  explicit Walkers(TraceState &State)
      : Statements(State, Expressions), Expressions(State, Statements, Calls),
        Inliner(State, Statements, Expressions),
        Calls(State, Expressions, Inliner) {}

  StatementWalker Statements;
  ExpressionEvaluator Expressions;
  CallInliner Inliner;
  CallEvaluator Calls;
};

} // namespace

void traceFunction(const DeviceFunction &Root, FunctionIndex &Functions,
                   unsigned WarpSize, Purpose Goal, AccessTrace &Trace) {
  assert(Trace.Frames.empty() && "a trace is of one function");
  TraceState State(Root.Decl->getASTContext(), Functions, WarpSize, Goal,
                   Trace);
  Walkers(State).Inliner.runRoot(Root);
}

} // namespace floatclean::tracer
