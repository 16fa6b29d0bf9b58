// Appends loads, stores and fences to a trace, each with the control state and
// the call that it happens in, and leaves out what the trace's purpose does not
// need.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_ACCESSRECORDER_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_ACCESSRECORDER_H

#include "CallStack.h"
#include "ControlState.h"

namespace floatclean::tracer {

class AccessRecorder {
public:
  AccessRecorder(const clang::ASTContext &AST, Purpose Goal,
                 ControlState &Control, const CallStack &Stack,
                 AccessTrace &Trace)
      : AST(AST), Goal(Goal), Control(Control), Stack(Stack), Trace(Trace) {}

  /// An access that cannot be joined with others, such as one to a bit-field or
  /// a volatile, becomes a fence.
  void recordAccess(MemoryAccess::Kind What, const clang::Expr *At,
                    const Address &Addr, clang::QualType Type);
  /// Keeps it if it is one of `AccessTrace::Divisions`. `Type` is that of the
  /// arithmetic.
  void recordOperation(const clang::Expr *At, clang::BinaryOperatorKind Op,
                       clang::QualType Type, const SymbolicValue &Left,
                       const SymbolicValue &Right);
  /// Also ends the segment.
  void recordFence();
  void recordShuffle() { Trace.HasShuffles = true; }
  /// For an assertion that fails inside a call.
  void recordAssertion();
  /// For a `return`, `break` or `continue`.
  void recordJump();
  /// Notes which accesses `Run` makes for `Statement`.
  void recordStatement(const clang::Stmt *Statement,
                       llvm::function_ref<void()> Run);
  /// Records no access or fence during `Run`.
  void runUnrecorded(llvm::function_ref<void()> Run);

private:
  void append(MemoryAccess::Kind What, const clang::Expr *At,
              const Address &Addr, clang::QualType Type, int64_t Size);
  bool tracksStatements() const {
    return Goal == Purpose::Rewriting && Stack.isAtRoot();
  }

  const clang::ASTContext &AST;
  const Purpose Goal;
  ControlState &Control;
  const CallStack &Stack;
  AccessTrace &Trace;
  bool Paused = false;
};

} // namespace floatclean::tracer

#endif
