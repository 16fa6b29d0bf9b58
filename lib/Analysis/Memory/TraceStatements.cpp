// The tracer's control flow: branches, loops and which lanes take them.

#include "Tracer.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr int64_t MostUnrolledIterations = 64;

bool forbidsUnrolling(const Attr *Attribute, const ASTContext &AST) {
  const auto *Hint = dyn_cast<LoopHintAttr>(Attribute);
  if (!Hint)
    return false;
  const Expr *Count = Hint->getValue();
  Expr::EvalResult Times;
  return Hint->getState() == LoopHintAttr::Disable ||
         (Count && !Count->isValueDependent() &&
          Count->EvaluateAsInt(Times, AST) && Times.Val.getInt() == 1);
}

LaneMask lanesWhereNonzero(const WarpSample &Sample) {
  LaneMask Mask = 0;
  for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
    Mask |= LaneMask(Sample.at(Lane) != 0) << Lane;
  return Mask;
}

} // namespace

void Tracer::execute(const Stmt *Statement) {
  if (!Statement || Dead)
    return;
  size_t First = Trace.Accesses.size();
  dispatch(Statement);
  if (ForRewriting && Stack.size() == 1)
    Trace.Statements[Statement] = {First, Trace.Accesses.size()};
}

void Tracer::dispatch(const Stmt *Statement) {
  if (const auto *Node = dyn_cast<Expr>(Statement)) {
    evaluate(Node);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(Statement)) {
    for (const Decl *Declared : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        declare(Variable);
  } else if (const auto *If = dyn_cast<IfStmt>(Statement)) {
    executeIf(If);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(Statement)) {
    executeSwitch(Switch);
  } else if (const auto *For = dyn_cast<ForStmt>(Statement)) {
    executeFor(For, true);
  } else if (const auto *While = dyn_cast<WhileStmt>(Statement)) {
    executeLoop(While, While->getCond(), {While->getBody()});
  } else if (const auto *Do = dyn_cast<DoStmt>(Statement)) {
    // `do { ... } while (0)` is how a macro makes a block.
    const Expr *Test = Do->getCond();
    if (!Stack.back().Uses->factsOf(Do).HasBreakOrContinue &&
        isa<IntegerLiteral, CXXBoolLiteralExpr>(Test->IgnoreParenImpCasts()) &&
        test(Test).Always == false)
      execute(Do->getBody());
    else
      executeLoop(Do, nullptr, {Do->getBody(), Test});
  } else if (const auto *Range = dyn_cast<CXXForRangeStmt>(Statement)) {
    // The range and its iterators are not followed.
    fence();
    executeLoop(Range, nullptr, {Range->getLoopVarStmt(), Range->getBody()});
  } else if (const auto *Marked = dyn_cast<AttributedStmt>(Statement);
             Marked && isa<ForStmt>(Marked->getSubStmt())) {
    executeFor(cast<ForStmt>(Marked->getSubStmt()),
               llvm::none_of(Marked->getAttrs(), [&](const Attr *Attribute) {
                 return forbidsUnrolling(Attribute, AST);
               }));
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Statement)) {
    Value Result = evaluate(Return->getRetValue());
    Stack.back().Result = std::move(Result);
    ++Stack.back().Returns;
    leave(Returns);
  } else if (isa<BreakStmt, ContinueStmt>(Statement)) {
    leave(Jumps);
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(Statement)) {
    executeAssembly(Assembly);
  } else {
    for (const Stmt *Child : Statement->children())
      execute(Child);
  }
}

void Tracer::leave(unsigned &Counter) {
  ++Counter;
  Dead = true;
  if (ForRewriting && Stack.size() == 1)
    Trace.Accesses.push_back({Access::Kind::Fence});
}

void Tracer::declare(const VarDecl *Variable) {
  if (Variable->hasLocalStorage() && !Variable->hasAttr<CUDASharedAttr>())
    initialize(Variable, evaluate(Variable->getInit()));
}

Tracer::Condition Tracer::test(const Expr *Test) {
  if (!Test)
    return {};
  const Expr *Bare = Test->IgnoreParens();
  if (const auto *Not = dyn_cast<UnaryOperator>(Bare);
      Not && Not->getOpcode() == UO_LNot) {
    Condition Inner = test(Not->getSubExpr());
    return {Inner.IfFalse, Inner.IfTrue,
            Inner.Always ? std::optional(!*Inner.Always) : std::nullopt};
  }
  const auto *Binary = dyn_cast<BinaryOperator>(Bare);
  if (Binary && Binary->isLogicalOp()) {
    bool IsAnd = Binary->getOpcode() == BO_LAnd;
    Condition Left = test(Binary->getLHS()), Right;
    if (Left.Always)
      return Left.Always == IsAnd ? test(Binary->getRHS()) : Left;
    inRegion(IsAnd ? Left.IfTrue : Left.IfFalse,
             [&] { Right = test(Binary->getRHS()); });
    if (IsAnd)
      return {Left.IfTrue & Right.IfTrue, Left.IfFalse | Right.IfFalse};
    return {Left.IfTrue | Right.IfTrue, Left.IfFalse & Right.IfFalse};
  }

  SymbolicValue Truth = evaluate(Test).Offset;
  if (Truth.Warp.Known == WarpSample::Exact) {
    LaneMask Taking = lanesWhereNonzero(Truth.Warp);
    return {Taking, ~Taking,
            Truth.isConstant() ? std::optional(Taking != 0) : std::nullopt};
  }
  // A bounds check stops whole warps, but for the last.
  if (Truth.Warp.isUniform() || (Binary && Binary->isRelationalOp()))
    return {};
  return {0, 0};
}

void Tracer::executeIf(const IfStmt *If) {
  execute(If->getInit());
  execute(If->getConditionVariableDeclStmt());
  Condition Outcome = test(If->getCond());
  if (ForRewriting && If->isConstexpr()) {
    // Another instantiation has statements that this one has discarded.
    fence();
    Outcome = {};
  }
  if (Outcome.Always)
    return execute(*Outcome.Always ? If->getThen() : If->getElse());
  bool ThenLeaves = inRegion(Outcome.IfTrue, [&] { execute(If->getThen()); });
  bool ElseLeaves = inRegion(Outcome.IfFalse, [&] { execute(If->getElse()); });
  if (ThenLeaves)
    Lanes &= Outcome.IfFalse;
  if (ElseLeaves)
    Lanes &= Outcome.IfTrue;
}

void Tracer::executeSwitch(const SwitchStmt *Switch) {
  execute(Switch->getInit());
  execute(Switch->getConditionVariableDeclStmt());
  LaneMask Taking =
      evaluate(Switch->getCond()).Offset.Warp.isUniform() ? AllLanes : 0;
  const auto *Body = dyn_cast_or_null<CompoundStmt>(Switch->getBody());
  if (!Body)
    return fence();
  llvm::SaveAndRestore OuterJumps(Jumps);
  for (const auto *Next = Body->body_begin(); Next != Body->body_end();)
    inRegion(Taking, [&] {
      do {
        const Stmt *Statement = *Next++;
        while (const auto *Case = dyn_cast<SwitchCase>(Statement))
          Statement = Case->getSubStmt();
        execute(Statement);
      } while (Next != Body->body_end() && !isa<SwitchCase>(*Next));
    });
}

void Tracer::executeAssembly(const AsmStmt *Assembly) {
  bool MayTouchMemory = Assembly->isVolatile() || Assembly->getNumClobbers() ||
                        !Assembly->getNumOutputs();
  for (const Expr *Input : Assembly->inputs())
    MayTouchMemory |= evaluate(Input).Object != nullptr;
  for (const Expr *Output : Assembly->outputs())
    store(Output, evaluate(Output), Output->getType());
  if (MayTouchMemory)
    fence();
}

void Tracer::executeFor(const ForStmt *For, bool MayUnroll) {
  execute(For->getInit());
  if (!MayUnroll || ForRewriting || !unroll(For))
    executeLoop(For, For->getCond(), {For->getBody(), For->getInc()});
}

/// Only innermost loops are unrolled, since they walk over adjacent elements.
bool Tracer::unroll(const ForStmt *For) {
  const VariableUses &Uses = *Stack.back().Uses;
  VariableUses::LoopFacts Facts = Uses.factsOf(For);
  const auto *Test = dyn_cast_or_null<BinaryOperator>(For->getCond());
  if (Facts.HasInnerLoop || Facts.HasBreakOrContinue || !Test ||
      !Test->isComparisonOp())
    return false;
  std::optional<Value> Counter = peek(Test->getLHS());
  std::optional<Value> Bound = peek(Test->getRHS());
  if (!Counter || !Bound || Counter->Object != Bound->Object)
    return false;
  SymbolicValue Distance = Bound->Offset - Counter->Offset;
  if (!Distance.isConstant())
    return false;

  uint64_t Stride = 1;
  for (const VariableUses::Write &Write : Uses.writesIn(For))
    if (Write.Amount && Write.Assignment == For->getInc())
      if (std::optional<Value> Amount = peek(Write.Amount))
        Stride =
            std::max<uint64_t>(1, llvm::AbsoluteValue(Amount->Offset.Constant));
  uint64_t Iterations = llvm::AbsoluteValue(Distance.Constant) / Stride;
  if (Iterations > MostUnrolledIterations || Iterations * Facts.Nodes > Fuel)
    return false;
  Fuel -= Iterations * Facts.Nodes;
  // `<=` or a stride that does not divide the distance makes one more.
  for (uint64_t Done = 0; Done <= Iterations + 1 && !Dead; ++Done) {
    std::optional<bool> GoesOn = test(Test).Always;
    if (GoesOn != true || Done > Iterations)
      return GoesOn == false;
    execute(For->getBody());
    execute(For->getInc());
  }
  return true;
}

void Tracer::executeLoop(const Stmt *Loop, const Expr *Test,
                         llvm::ArrayRef<const Stmt *> Parts) {
  unsigned Outside = Segment, Interruptions = Fences + Returns;
  llvm::SaveAndRestore OuterJumps(Jumps);
  llvm::SaveAndRestore Depth(LoopDepth, LoopDepth + 1);
  ++Epoch;
  generalize(Loop);
  Segment = ++Segments;
  LaneMask Taking = test(Test).IfTrue;
  // `continue` goes on with the next part.
  for (const Stmt *Part : Parts)
    inRegion(Taking, [&] {
      InBranch = false;
      execute(Part);
    });
  ++Epoch;
  Segment = Interruptions == Fences + Returns ? Outside : ++Segments;
}

/// Gives each variable that `Loop` changes a value for any iteration.
void Tracer::generalize(const Stmt *Loop) {
  llvm::MapVector<const VarDecl *, Value> Initial;
  llvm::ArrayRef<VariableUses::Write> Writes =
      Stack.back().Uses->writesIn(Loop);
  for (const VariableUses::Write &Write : Writes)
    if (!Write.Variable->getType()->isReferenceType() &&
        Bindings.contains(Write.Variable))
      Initial.try_emplace(Write.Variable, read(Write.Variable));
  for (const auto &[Variable, Start] : Initial) {
    Value Any = unknown(Start.Offset.Varies | ByTime);
    Any.Offset.Warp = Start.Offset.Warp;
    bind(Variable, Any);
  }

  // What is only ever stepped is its first value plus a number of each step.
  llvm::DenseSet<const VarDecl *> Irregular;
  for (const VariableUses::Write &Write : Writes) {
    auto *Entry = Initial.find(Write.Variable);
    if (Entry == Initial.end())
      continue;
    std::optional<Value> Amount =
        Write.Amount ? peek(Write.Amount) : number(SymbolicValue::constant(1));
    QualType Type = Write.Variable->getType();
    if (!Write.Direction || !Amount || Amount->Object ||
        Type->isFloatingType()) {
      Irregular.insert(Write.Variable);
      continue;
    }
    SymbolicValue Count = SymbolicValue::unknown(++Unknowns, {}, ByTime);
    Count.Loop = Loop;
    Count.Step = 1;
    Count.Warp = {};
    SymbolicValue Change =
        Count * Amount->Offset * SymbolicValue::constant(Write.Direction);
    Value &Sum = Entry->second;
    Sum = Type->isPointerType() ? advance(Sum, Type, Change)
                                : fitTo(Type, number(Sum.Offset + Change));
  }
  for (const auto &[Variable, Sum] : Initial)
    if (!Irregular.contains(Variable))
      bind(Variable, Sum);
}

} // namespace floatclean
