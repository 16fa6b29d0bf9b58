#include "ExpressionEvaluator.h"
#include "Addressing.h"
#include "CallEvaluator.h"
#include "IntegerConstants.h"
#include "StatementWalker.h"
#include "ThreadBuiltins.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprConcepts.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

/// The operand of a node that only passes it on; else null.
const Expr *wrappedOperand(const Expr *Node) {
  if (const auto *Full = dyn_cast<FullExpr>(Node))
    return Full->getSubExpr();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(Node))
    return Rewritten->getSemanticForm();
  const auto *List = dyn_cast<InitListExpr>(Node);
  if (List && List->getNumInits() == 1 &&
      (List->isGLValue() || List->getType()->isScalarType()))
    return List->getInit(0);
  return nullptr;
}

/// `Expr::HasSideEffects` will not do: it counts the call behind the property
/// `blockDim.x`.
bool mayHaveSideEffects(const Stmt *Node) {
  if (!Node || isa<PseudoObjectExpr, ConstantExpr>(Node))
    return false;
  if (const auto *Call = dyn_cast<CallExpr>(Node);
      Call && threadBuiltinOf(Call))
    return false;
  return !isa<Expr>(Node) || assignedOperand(Node) ||
         isa<CallExpr, CXXConstructExpr, CXXDefaultInitExpr>(Node) ||
         llvm::any_of(Node->children(), mayHaveSideEffects);
}

/// Whether `Node` runs no code, not even that of its operands.
bool isInert(const Expr *Node) {
  return isa<IntegerLiteral, FloatingLiteral, ImaginaryLiteral,
             CharacterLiteral, StringLiteral, CXXBoolLiteralExpr,
             CXXNullPtrLiteralExpr, GNUNullExpr, PredefinedExpr, SourceLocExpr,
             ImplicitValueInitExpr, CXXScalarValueInitExpr, NoInitExpr,
             UnaryExprOrTypeTraitExpr, TypeTraitExpr, CXXNoexceptExpr,
             SizeOfPackExpr, SubstNonTypeTemplateParmExpr,
             ConceptSpecializationExpr, RequiresExpr>(Node);
}

/// Whether `Node` runs each of its operands once, and does nothing else.
bool onlyGathers(const Expr *Node) {
  return isa<InitListExpr, CXXParenListInitExpr, CXXStdInitializerListExpr,
             CompoundLiteralExpr, AsTypeExpr>(Node);
}

/// What initialises the elements that a list leaves out, or null.
const Expr *fillerOf(const Expr *Node) {
  if (const auto *List = dyn_cast<InitListExpr>(Node))
    return List->getArrayFiller();
  const auto *List = dyn_cast<CXXParenListInitExpr>(Node);
  return List ? List->getArrayFiller() : nullptr;
}

/// The `+` of `++` and `+=`, and so on. Unset for `=`.
std::optional<BinaryOperatorKind> updatingOperator(const Expr *Assignment) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(Assignment))
    return Unary->isIncrementOp() ? BO_Add : BO_Sub;
  const auto *Binary = cast<BinaryOperator>(Assignment);
  if (!Binary->isCompoundAssignmentOp())
    return std::nullopt;
  return BinaryOperator::getOpForCompoundAssignment(Binary->getOpcode());
}

} // namespace

TracedValue ExpressionEvaluator::evaluate(const Expr *Node) {
  if (!Node)
    return State.Unknowns.make();
  Node = Node->IgnoreParens();
  if (Node->isPRValue())
    if (std::optional<TracedValue> Leaf = evaluateLeaf(Node))
      return *Leaf;
  if (assignedOperand(Node))
    return evaluateAssignment(Node,
                              Node->isPRValue() ? Want::Fetch : Want::Evaluate);
  if (const auto *Cast = dyn_cast<CastExpr>(Node))
    return evaluateCast(Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Node))
    return evaluateBinary(Binary);
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    return evaluateName(Name);
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Node))
    return evaluateSubscript(Subscript);
  if (const auto *Member = dyn_cast<MemberExpr>(Node))
    return evaluateMember(Member);
  if (const auto *Part = dyn_cast<ExtVectorElementExpr>(Node))
    return addressOfComponent(*Part, evaluate(Part->getBase()), State);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Node))
    return evaluateUnary(Unary);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Node))
    return evaluateChoice(Choice, Want::Evaluate);
  if (const auto *Call = dyn_cast<CallExpr>(Node))
    return Calls.evaluateCall(Call);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(Node))
    return Calls.evaluateConstruction(Construction);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Node))
    return evaluateTemporary(Temporary);
  if (std::optional<TracedValue> Value = evaluateImplicit(Node))
    return *Value;
  if (isa<CXXThisExpr>(Node))
    return evaluateThis(Node);
  if (const Expr *Operand = wrappedOperand(Node))
    return evaluate(Operand);
  return evaluateOther(Node);
}

TracedValue ExpressionEvaluator::fetch(const Expr *Node) {
  Node = Node->IgnoreParens();
  const VarDecl *Register = State.Variables.registerNamedBy(Node);
  // What a lambda reads must be in the trace if it can change between calls.
  if (Register && State.Goal == Purpose::Rewriting && !State.Stack.isAtRoot() &&
      cast<DeclRefExpr>(Node)->refersToEnclosingVariableOrCapture() &&
      State.Variables.isReassigned(Register))
    return State.Memory.load(Node, State.Objects.addressOf(Register),
                             Node->getType());
  if (Register && State.Variables.hasValue(Register))
    return State.Variables.read(Register);
  // This comes between the two since a lambda can use a constant of the
  // function around it, whose declaration was not traced.
  if (std::optional<TracedValue> Leaf = evaluateLeaf(Node))
    return *Leaf;
  if (Register)
    return State.Variables.read(Register);
  if (assignedOperand(Node))
    return evaluateAssignment(Node, Want::Fetch);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Node))
    return evaluateChoice(Choice, Want::Fetch);
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Node);
      Cast && Cast->getCastKind() == CK_NoOp)
    return fetch(Cast->getSubExpr());
  return State.Memory.load(Node, evaluate(Node), Node->getType());
}

std::optional<TracedValue> ExpressionEvaluator::peek(const Expr *Node) {
  if (Node->containsErrors() || Node->isInstantiationDependent() ||
      mayHaveSideEffects(Node))
    return std::nullopt;
  TracedValue Result;
  State.Recorder.runUnrecorded([&] { Result = evaluate(Node); });
  return Result;
}

TestOutcome ExpressionEvaluator::test(const Expr *Condition) {
  if (!Condition)
    return {};
  const Expr *Bare = Condition->IgnoreParens();
  if (const auto *Not = dyn_cast<UnaryOperator>(Bare);
      Not && Not->getOpcode() == UO_LNot)
    return test(Not->getSubExpr()).negated();
  const auto *Binary = dyn_cast<BinaryOperator>(Bare);
  if (Binary && Binary->isLogicalOp())
    return testLogical(Binary);
  return TestOutcome::fromValue(evaluate(Bare).Offset,
                                Binary && Binary->isRelationalOp());
}

TestOutcome ExpressionEvaluator::testLogical(const BinaryOperator *Binary) {
  bool IsAnd = Binary->getOpcode() == BO_LAnd;
  TestOutcome Left = test(Binary->getLHS());
  if (Left.Always) {
    bool ShortCircuits = *Left.Always != IsAnd;
    return ShortCircuits ? Left : test(Binary->getRHS());
  }
  TestOutcome Right;
  State.Control.runBranch(IsAnd ? Left.IfTrue : Left.IfFalse,
                          [&] { Right = test(Binary->getRHS()); });
  return IsAnd ? TestOutcome::both(Left, Right)
               : TestOutcome::either(Left, Right);
}

/// The value of a constant, or of `threadIdx.x` and its kin.
std::optional<TracedValue>
ExpressionEvaluator::evaluateLeaf(const Expr *Node) const {
  if (std::optional<SymbolicValue> Constant =
          constantOf(Node, State.Goal, State.AST))
    return integer(std::move(*Constant));
  if (std::optional<ThreadBuiltin> Builtin = threadBuiltinOf(Node))
    return integer(tracer::valueOf(*Builtin, State.WarpSize));
  return std::nullopt;
}

TracedValue ExpressionEvaluator::evaluateName(const DeclRefExpr *Name) {
  if (const auto *Binding = dyn_cast<BindingDecl>(Name->getDecl());
      Binding && !Name->refersToEnclosingVariableOrCapture())
    return evaluate(Binding->getBinding());
  const VarDecl *Variable = namedVariable(Name);
  if (!Variable)
    return State.Unknowns.make();
  if (std::optional<Address> Captured = State.Variables.captureOf(Variable))
    return *Captured;
  if (!State.Variables.isTracked(Variable))
    return State.Objects.addressOf(Variable);
  if (Variable->getType()->isReferenceType())
    return State.Variables.read(Variable);
  // A tracked scalar's address is only wanted for a reference to const, or it
  // would escape. A copy can stand in for it as long as it never changes.
  return State.Variables.isReassigned(Variable)
             ? State.Objects.addressOf(Variable)
             : State.Memory.makeTemporary(fetch(Name));
}

TracedValue ExpressionEvaluator::evaluateThis(const Expr *This) {
  return State.Stack.thisPointer([&] {
    return State.Objects.opaquePointer(State.Unknowns.makeIdentity(),
                                       This->getType()->getPointeeType(),
                                       MemorySpace::Unknown, Invariant);
  });
}

TracedValue ExpressionEvaluator::evaluateMember(const MemberExpr *Member) {
  TracedValue Base = evaluate(Member->getBase());
  if (const auto *Static = dyn_cast<VarDecl>(Member->getMemberDecl());
      Static && !Static->getType()->isReferenceType())
    return State.Objects.addressOf(Static);
  return addressOfField(*Member, std::move(Base), State);
}

TracedValue
ExpressionEvaluator::evaluateSubscript(const ArraySubscriptExpr *Subscript) {
  TracedValue Base = evaluate(Subscript->getBase());
  TracedValue Index = evaluate(Subscript->getIdx());
  return addressOfElement(*Subscript, Base, Index.Offset, State);
}

TracedValue ExpressionEvaluator::evaluateCast(const CastExpr *Cast) {
  if (Cast->getCastKind() == CK_LValueToRValue)
    return fetch(Cast->getSubExpr());
  if (Cast->getCastKind() == CK_LValueToRValueBitCast)
    return State.Unknowns.make(fetch(Cast->getSubExpr()).Offset.Varies);
  return State.Math.applyCast(*Cast, evaluate(Cast->getSubExpr()));
}

TracedValue ExpressionEvaluator::evaluateUnary(const UnaryOperator *Unary) {
  const Expr *Operand = Unary->getSubExpr();
  TracedValue Value = evaluate(Operand);
  if (Unary->getOpcode() != UO_Deref)
    return State.Math.applyUnary(Unary->getOpcode(),
                                 {Value, Operand->getType()});
  // The address of `*this` was formed by the caller.
  return isa<CXXThisExpr>(Operand) ? Value : dereference(Unary, Value, State);
}

TracedValue ExpressionEvaluator::evaluateBinary(const BinaryOperator *Binary) {
  if (Binary->isLogicalOp()) {
    TestOutcome Outcome = testLogical(Binary);
    if (Outcome.Always)
      return integer(*Outcome.Always);
    return State.Unknowns.make(
        Outcome.isSameInAllLanes(State.WarpSize) ? ByTime : ByThread);
  }
  TracedValue Left = evaluate(Binary->getLHS());
  TracedValue Right = evaluate(Binary->getRHS());
  if (Binary->isCommaOp())
    return Right;
  State.Recorder.recordOperation(Binary, Binary->getOpcode(), Binary->getType(),
                                 Left.Offset, Right.Offset);
  return State.Math.narrow(
      State.Math.applyBinary(Binary->getOpcode(),
                             {Left, Binary->getLHS()->getType()},
                             {Right, Binary->getRHS()->getType()}),
      Binary->getType());
}

TracedValue
ExpressionEvaluator::evaluateChoice(const ConditionalOperator *Choice,
                                    Want Wanted) {
  auto Side = [&](const Expr *Node) {
    return Wanted == Want::Fetch ? fetch(Node) : evaluate(Node);
  };
  const Expr *IfTrue = Choice->getTrueExpr(), *IfFalse = Choice->getFalseExpr();
  TestOutcome Outcome = test(Choice->getCond());
  if (Outcome.Always)
    return Side(*Outcome.Always ? IfTrue : IfFalse);
  TracedValue Yes, No;
  State.Control.runBranch(Outcome.IfTrue, [&] { Yes = Side(IfTrue); });
  State.Control.runBranch(Outcome.IfFalse, [&] { No = Side(IfFalse); });
  return State.Unknowns.makeOneOf({Yes, No});
}

TracedValue ExpressionEvaluator::evaluateAssignment(const Expr *Assignment,
                                                    Want Wanted) {
  const auto *Binary = dyn_cast<BinaryOperator>(Assignment);
  TracedValue New = Binary ? evaluate(Binary->getRHS()) : integer(1);
  QualType RightType = Binary ? Binary->getRHS()->getType() : State.AST.IntTy;

  const Expr *Written = assignedOperand(Assignment)->IgnoreParens();
  QualType Type = Written->getType();
  const VarDecl *Register = State.Variables.registerNamedBy(Written);
  // A variable in a register has no address.
  Address Addr = Register ? State.Unknowns.make() : evaluate(Written);

  TracedValue Old;
  if (std::optional<BinaryOperatorKind> Op = updatingOperator(Assignment)) {
    Old = Register ? State.Variables.read(Register)
                   : State.Memory.load(Written, Addr, Type);
    if (const auto *Compound = dyn_cast<CompoundAssignOperator>(Assignment))
      State.Recorder.recordOperation(Compound, *Op,
                                     Compound->getComputationResultType(),
                                     Old.Offset, New.Offset);
    New = State.Math.narrow(
        State.Math.applyBinary(*Op, {Old, Type}, {New, RightType}), Type);
  }
  if (Register)
    State.Variables.write(Written, New);
  else
    State.Memory.store(Written, Addr, Type);

  if (Wanted == Want::Evaluate)
    return Addr;
  bool IsPostfix = !Binary && cast<UnaryOperator>(Assignment)->isPostfix();
  return IsPostfix ? Old : New;
}

TracedValue
ExpressionEvaluator::evaluateTemporary(const MaterializeTemporaryExpr *Node) {
  TracedValue Content = evaluate(Node->getSubExpr());
  if (Node->getExtendingDecl())
    Objects.begin(*Node, Lifetimes::Until::EndOfScope);
  // A pointer may change one that is not const, and leave no sign of it.
  bool StaysAsItIs =
      State.Goal == Purpose::Reporting || Node->getType().isConstQualified();
  return Node->getType()->isScalarType() && StaysAsItIs
             ? State.Memory.makeTemporary(std::move(Content))
             : State.Objects.makeTemporary();
}

/// The nodes that stand for code which is not written in their place. Unset for
/// all others.
std::optional<TracedValue>
ExpressionEvaluator::evaluateImplicit(const Expr *Node) {
  const auto *Argument = dyn_cast<CXXDefaultArgExpr>(Node);
  const auto *Member = dyn_cast<CXXDefaultInitExpr>(Node);
  std::optional<TracedValue> Value;
  if (Argument || Member) {
    Value = State.Unknowns.make();
    Inliner.inlineImplicitCode(Node, [&] {
      Value = evaluate(Argument ? Argument->getExpr() : Member->getExpr());
    });
  } else if (const auto *Full = dyn_cast<ExprWithCleanups>(Node)) {
    Objects.runThenEnd(Lifetimes::Until::EndOfExpression,
                       [&] { Value = evaluate(Full->getSubExpr()); });
  } else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(Node)) {
    Value = evaluate(Bound->getSubExpr());
    Objects.begin(*Bound, Lifetimes::Until::EndOfExpression);
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(Node)) {
    for (const Expr *Captured : Lambda->capture_inits())
      evaluate(Captured);
    Value = State.Unknowns.make();
  } else if (const auto *Copy = dyn_cast<ArrayInitLoopExpr>(Node);
             Copy && Copy->getType().isTriviallyCopyableType(State.AST)) {
    fetch(Copy->getCommonExpr()->getSourceExpr());
    Value = State.Unknowns.make();
  }
  return Value;
}

/// An expression whose value is not followed.
TracedValue ExpressionEvaluator::evaluateOther(const Expr *Node) {
  if (isInert(Node))
    return State.Unknowns.make();
  if (onlyGathers(Node)) {
    for (const Stmt *Operand : Node->children())
      evaluate(cast_or_null<Expr>(Operand));
    evaluate(fillerOf(Node));
    return State.Unknowns.make();
  }
  // Any other may do anything, and may or may not run its operands. They are
  // traced all the same, for the variables that they assign.
  for (const Stmt *Operand : Node->children())
    State.Control.runBranch(/*Taking=*/0, [&] { Statements.execute(Operand); });
  State.Recorder.recordFence();
  return State.Unknowns.make();
}

} // namespace floatclean::tracer
