#include "AccessRecorder.h"
#include "TypeLayout.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean::tracer {

/// Larger constant offsets are not real, and sums of them would overflow.
constexpr uint64_t LargestOffset = uint64_t(1) << 48;

void AccessRecorder::recordAccess(MemoryAccess::Kind What, const Expr *At,
                                  const Address &Addr, QualType Type) {
  assert(Addr.Object && "an address must go through `asPointer`");
  if (Paused)
    return;
  int64_t Size = sizeOf(Type, AST);
  if (Size && Type.isVolatileQualified()) {
    recordFence();
    // It is joined with nothing, but can still have a bank conflict.
    if (Addr.Object->Space == MemorySpace::Shared) {
      append(What, At, Addr, Type, Size);
      recordFence();
    }
  } else if (!Size || At->refersToBitField() || Type->isAtomicType() ||
             llvm::AbsoluteValue(Addr.Offset.Constant) > LargestOffset) {
    recordFence();
  } else {
    append(What, At, Addr, Type, Size);
  }
}

void AccessRecorder::append(MemoryAccess::Kind What, const Expr *At,
                            const Address &Addr, QualType Type, int64_t Size) {
  MemorySpace Space = Addr.Object->Space;
  if (Space == MemorySpace::Local && At == Addr.FormedAt.Expr)
    Trace.LocalAccesses.insert(At->getEndLoc());
  if (Goal == Purpose::Reporting &&
      (Space == MemorySpace::Local || Space == MemorySpace::Constant))
    return;
  Trace.Accesses.push_back(
      {.What = What,
       .At = Stack.locate(At),
       .Addr = Addr,
       .Type = Type,
       .Size = Size,
       .Segment = Control.segment(),
       .Lanes = Control.lanes() & Addr.InBounds,
       .FollowsAlignmentTest = Stack.wasAlignmentTested(Addr.Object),
       .LoopDepth = Control.loopDepth(),
       .InBranch = Control.inBranch()});
}

void AccessRecorder::recordOperation(const Expr *At, BinaryOperatorKind Op,
                                     QualType Type, const SymbolicValue &Left,
                                     const SymbolicValue &Right) {
  if (Paused || (Op != BO_Div && Op != BO_Rem) || !Type->isIntegerType() ||
      sizeOf(Type, AST) != 8)
    return;
  bool IsIndex =
      (Left.Varies & (ByThread | ByBlock)) && !(Left.Varies & ByData);
  bool IsSize =
      !Right.isConstant() && !(Right.Varies & ByThread) && !Right.Loop;
  if (IsIndex && IsSize && llvm::popcount(Control.lanes()) > 1)
    Trace.Divisions.push_back({Stack.locate(At), Control.loopDepth() > 0 &&
                                                     !(Right.Varies & ByTime)});
}

void AccessRecorder::recordFence() {
  if (Paused)
    return;
  Control.noteFence();
  if (Goal == Purpose::Rewriting)
    Trace.Accesses.push_back({MemoryAccess::Kind::Fence});
}

void AccessRecorder::recordAssertion() {
  assert(!Stack.isAtRoot() && "the function's own assertions are fences");
  if (Goal == Purpose::Rewriting)
    Trace.AssertingCalls.insert(Stack.outermostCall());
}

void AccessRecorder::recordJump() {
  // A rewrite must not delay a store until after a jump. Those in an inlined
  // call skip none of the traced function's statements.
  if (tracksStatements())
    Trace.Accesses.push_back({MemoryAccess::Kind::Fence});
}

void AccessRecorder::recordStatement(const Stmt *Statement,
                                     llvm::function_ref<void()> Run) {
  size_t First = Trace.Accesses.size();
  Run();
  if (tracksStatements())
    Trace.Statements[Statement] = {First, Trace.Accesses.size()};
}

void AccessRecorder::runUnrecorded(llvm::function_ref<void()> Run) {
  llvm::SaveAndRestore WasPaused(Paused, true);
  Run();
}

} // namespace floatclean::tracer
