#include "LoopWalker.h"
#include "ExpressionEvaluator.h"
#include "StatementWalker.h"
#include "clang/AST/Attr.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

constexpr uint64_t MostUnrolledIterations = 64;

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

} // namespace

void LoopWalker::executeFor(const ForStmt *For,
                            llvm::ArrayRef<const Attr *> Hints) {
  Statements.execute(For->getInit());
  // A rewrite changes the text of the loop, and so must hold in any iteration.
  bool MayUnroll = State.Goal == Purpose::Reporting &&
                   llvm::none_of(Hints, [&](const Attr *Hint) {
                     return forbidsUnrolling(Hint, State.AST);
                   });
  if (!MayUnroll || !tryToUnroll(For))
    executeOnce(For, For->getCond(), {For->getBody(), For->getInc()},
                For->getConditionVariableDeclStmt());
}

void LoopWalker::executeWhile(const WhileStmt *While) {
  executeOnce(While, While->getCond(), {While->getBody()},
              While->getConditionVariableDeclStmt());
}

void LoopWalker::executeDo(const DoStmt *Do) {
  const Expr *Condition = Do->getCond();
  // `do { ... } while (0)` is how a macro makes a block.
  bool IsBlock = !State.Stack.uses().factsOf(Do).HasBreakOrContinue &&
                 isa<IntegerLiteral, CXXBoolLiteralExpr>(
                     Condition->IgnoreParenImpCasts()) &&
                 Expressions.test(Condition).Always == false;
  if (IsBlock)
    Statements.execute(Do->getBody());
  else
    executeOnce(Do, nullptr, {Do->getBody(), Condition});
}

void LoopWalker::executeRangeFor(const CXXForRangeStmt *Range) {
  for (const Stmt *Setup : std::initializer_list<const Stmt *>{
           Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
           Range->getEndStmt()})
    Statements.execute(Setup);
  executeOnce(Range, Range->getCond(), {Range->getBody(), Range->getInc()},
              Range->getLoopVarStmt());
}

/// The distance between the two sides of the condition, over the stride. `<=`,
/// or a stride that does not divide the distance, makes one iteration more.
std::optional<uint64_t> LoopWalker::estimateIterations(const ForStmt *For) {
  const auto *Condition = dyn_cast_or_null<BinaryOperator>(For->getCond());
  if (!Condition || !Condition->isComparisonOp())
    return std::nullopt;
  std::optional<TracedValue> Counter = Expressions.peek(Condition->getLHS());
  std::optional<TracedValue> Bound = Expressions.peek(Condition->getRHS());
  if (!Counter || !Bound || Counter->Object != Bound->Object)
    return std::nullopt;
  SymbolicValue Distance = Bound->Offset - Counter->Offset;
  if (!Distance.isConstant())
    return std::nullopt;

  uint64_t Stride = 1;
  for (const VariableUses::Write &Write : State.Stack.uses().writesIn(For))
    if (Write.Amount && Write.Assignment == For->getInc())
      if (std::optional<TracedValue> Amount = Expressions.peek(Write.Amount))
        Stride =
            std::max<uint64_t>(1, llvm::AbsoluteValue(Amount->Offset.Constant));
  return llvm::AbsoluteValue(Distance.Constant) / Stride;
}

/// Returns whether the loop is over. If not, it may have run some iterations,
/// and the rest are still to be traced.
bool LoopWalker::tryToUnroll(const ForStmt *For) {
  VariableUses::LoopFacts Facts = State.Stack.uses().factsOf(For);
  if (Facts.HasInnerLoop || Facts.HasBreakOrContinue ||
      For->getConditionVariable())
    return false;
  std::optional<uint64_t> Estimate = estimateIterations(For);
  if (!Estimate || *Estimate > MostUnrolledIterations ||
      !State.Budget.tryToSpend(*Estimate * Facts.Nodes))
    return false;

  for (uint64_t Done = 0; State.Control.isReachable(); ++Done) {
    std::optional<bool> GoesOn = Expressions.test(For->getCond()).Always;
    if (GoesOn == false)
      return true;
    if (!GoesOn.has_value() || Done > *Estimate)
      return false;
    Statements.execute(For->getBody());
    Statements.execute(For->getInc());
  }
  return true;
}

/// Runs `Parts` for an arbitrary iteration. A `continue` in one of them goes on
/// with the next. `EachTime` declares a variable anew for each iteration.
void LoopWalker::executeOnce(const Stmt *Loop, const Expr *Condition,
                             llvm::ArrayRef<const Stmt *> Parts,
                             const DeclStmt *EachTime) {
  State.Control.runLoop([&] {
    generalizeVariables(Loop);
    Statements.execute(EachTime);
    LaneMask Taking = Expressions.test(Condition).IfTrue;
    for (const Stmt *Part : Parts)
      State.Control.runLoopPart(Taking, [&] { Statements.execute(Part); });
  });
}

/// What `Write` adds to an integer or a pointer, if that is all it does.
std::optional<SymbolicValue>
LoopWalker::stepOf(const VariableUses::Write &Write) {
  if (!Write.Direction || Write.Variable->getType()->isFloatingType())
    return std::nullopt;
  std::optional<TracedValue> Amount =
      Write.Amount ? Expressions.peek(Write.Amount) : integer(1);
  if (!Amount || Amount->Object)
    return std::nullopt;
  return Amount->Offset * SymbolicValue::constant(Write.Direction);
}

/// Gives each variable that `Loop` changes a value that holds in any iteration.
void LoopWalker::generalizeVariables(const Stmt *Loop) {
  VariableValues &Variables = State.Variables;
  llvm::ArrayRef<VariableUses::Write> Writes =
      State.Stack.uses().writesIn(Loop);
  llvm::MapVector<const VarDecl *, TracedValue> Sums;
  for (const VariableUses::Write &Write : Writes)
    if (!Write.Variable->getType()->isReferenceType() &&
        Variables.hasValue(Write.Variable))
      Sums.try_emplace(Write.Variable, Variables.read(Write.Variable));

  // All become unknown first, since the step of one may depend on another. The
  // sample is of the first iteration, and so stays.
  for (const auto &[Variable, Initial] : Sums) {
    TracedValue Any = State.Unknowns.make(Initial.Offset.Varies | ByTime);
    Any.Offset.Warp = Initial.Offset.Warp;
    Variables.assign(Variable, Any);
  }

  // A variable that is only ever stepped is its initial value plus each step
  // times an unknown count. The counts differ, as a step may be in a branch.
  llvm::DenseSet<const VarDecl *> NotOnlyStepped;
  for (const VariableUses::Write &Write : Writes) {
    auto *Entry = Sums.find(Write.Variable);
    if (Entry == Sums.end())
      continue;
    std::optional<SymbolicValue> Step = stepOf(Write);
    if (!Step) {
      NotOnlyStepped.insert(Write.Variable);
      continue;
    }
    SymbolicValue Change =
        SymbolicValue::iterationsOf(Loop, State.Unknowns.makeIdentity()) *
        *Step;
    QualType Type = Write.Variable->getType();
    TracedValue &Sum = Entry->second;
    Sum = Type->isPointerType()
              ? State.Math.advance({Sum, Type}, Change, State.AST.LongTy)
              : State.Math.narrow(integer(Sum.Offset + Change), Type);
  }
  for (const auto &[Variable, Sum] : Sums)
    if (!NotOnlyStepped.contains(Variable))
      Variables.assign(Variable, Sum);
}

} // namespace floatclean::tracer
