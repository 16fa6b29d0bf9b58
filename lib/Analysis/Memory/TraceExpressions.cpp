// The tracer's casts, assignments and arithmetic.

#include "Tracer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr std::pair<BinaryOperatorKind, Operation> Operations[] = {
    {BO_Div, Operation::Divide},    {BO_Rem, Operation::Remainder},
    {BO_Shl, Operation::ShiftLeft}, {BO_Shr, Operation::ShiftRight},
    {BO_And, Operation::And},       {BO_Or, Operation::Or},
    {BO_Xor, Operation::Xor},       {BO_LT, Operation::Less},
    {BO_EQ, Operation::Equal}};

} // namespace

Tracer::Value Tracer::evaluate(const Expr *Node) {
  if (!Node)
    return unknown();
  Node = Node->IgnoreParens();
  if (Node->isPRValue()) {
    if (std::optional<Value> Known = constantOf(Node))
      return *Known;
    if (std::optional<Value> Known = builtinOf(Node))
      return *Known;
  }
  if (targetOf(Node))
    return assign(Node, Node->isPRValue());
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
  if (const auto *Unary = dyn_cast<UnaryOperator>(Node))
    return evaluateUnary(Unary);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Node))
    return choose(Choice, false);
  if (const auto *Call = dyn_cast<CallExpr>(Node))
    return evaluateCall(Call);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(Node))
    return evaluateConstruction(Construction);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Node)) {
    Value Content = evaluate(Temporary->getSubExpr());
    return temporary(Node->getType()->isScalarType() ? std::optional(Content)
                                                     : std::nullopt);
  }
  if (const auto *Full = dyn_cast<FullExpr>(Node))
    return evaluate(Full->getSubExpr());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Node))
    return evaluate(Default->getExpr());
  if (isa<CXXThisExpr>(Node)) {
    if (!Stack.back().This)
      Stack.back().This =
          opaquePointer(++Unknowns, Node->getType()->getPointeeType(),
                        MemorySpace::Unknown, 0);
    return *Stack.back().This;
  }
  if (const auto *List = dyn_cast<InitListExpr>(Node);
      List && List->getNumInits() == 1 &&
      (List->isGLValue() || List->getType()->isScalarType()))
    return evaluate(List->getInit(0));
  if (isa<LambdaExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Node))
    return unknown();

  for (const Stmt *Child : Node->children())
    if (const auto *Operand = dyn_cast_or_null<Expr>(Child))
      evaluate(Operand);
  // A destructor, a statement inside an expression or an error can do anything.
  if (isa<RecoveryExpr, StmtExpr, AtomicExpr, CXXNewExpr, CXXDeleteExpr,
          CXXBindTemporaryExpr>(Node)) {
    inRegion(0, [&] {
      if (const auto *Block = dyn_cast<StmtExpr>(Node))
        execute(Block->getSubStmt());
    });
    fence();
  }
  return unknown();
}

Tracer::Value Tracer::fetch(const Expr *Node) {
  const Expr *Bare = Node->IgnoreParens();
  const VarDecl *Variable = namedVariable(Bare);
  bool InRegister = Variable && !Variable->getType()->isReferenceType() &&
                    isTracked(Variable);
  if (InRegister && Bindings.contains(Variable))
    return read(Variable);
  if (std::optional<Value> Known = constantOf(Bare))
    return *Known;
  if (InRegister)
    return read(Variable);
  if (std::optional<Value> Known = builtinOf(Bare))
    return *Known;
  if (targetOf(Bare))
    return assign(Bare, true);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Bare))
    return choose(Choice, true);
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Bare);
      Cast && Cast->getCastKind() == CK_NoOp)
    return fetch(Cast->getSubExpr());
  return load(Bare, evaluate(Bare), Bare->getType());
}

std::optional<Tracer::Value> Tracer::peek(const Expr *Node) {
  if (Node->containsErrors() || Node->isInstantiationDependent())
    return std::nullopt;
  // Clang counts the call behind `blockDim.x` as a side effect.
  std::function<bool(const Stmt *)> Changes = [&](const Stmt *Part) {
    if (!Part || isa<PseudoObjectExpr, ConstantExpr>(Part))
      return false;
    return !isa<Expr>(Part) || targetOf(Part) ||
           isa<CallExpr, CXXConstructExpr>(Part) ||
           llvm::any_of(Part->children(), Changes);
  };
  if (Changes(Node))
    return std::nullopt;
  llvm::SaveAndRestore Quiet(Peeking, true);
  return evaluate(Node);
}

Tracer::Value Tracer::evaluateCast(const CastExpr *Cast) {
  if (Cast->getCastKind() == CK_LValueToRValue)
    return fetch(Cast->getSubExpr());
  Value Operand = evaluate(Cast->getSubExpr());
  switch (Cast->getCastKind()) {
  case CK_NoOp:
  case CK_ArrayToPointerDecay:
  case CK_UserDefinedConversion:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
    return Operand;
  case CK_BitCast:
  case CK_LValueBitCast:
    Operand.Record = nullptr;
    Operand.InMemberArray = false;
    if (Operand.Object &&
        Operand.Object->Origin != MemoryObject::Kind::Variable)
      Operand.VisibleAlignment = 1;
    return Operand;
  case CK_IntegralCast:
    return fitTo(Cast->getType(), Operand);
  case CK_IntegralToBoolean:
    return calculate(BO_NE, Operand, AST.IntTy, {}, AST.IntTy);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    // A base class that is as large as the whole starts where that does.
    if (auto Size =
            [&](const Expr *Node) {
              QualType Type = Node->getType();
              return sizeOf(Type->isPointerType() ? Type->getPointeeType()
                                                  : Type);
            };
        Size(Cast) == Size(Cast->getSubExpr()))
      return Operand;
    return unknown();
  default:
    return unknown(Operand.Offset.Varies);
  }
}

Tracer::Value Tracer::evaluateUnary(const UnaryOperator *Unary) {
  Value Operand = evaluate(Unary->getSubExpr());
  QualType Type = Unary->getSubExpr()->getType();
  switch (Unary->getOpcode()) {
  case UO_Deref:
    return isa<CXXThisExpr>(Unary->getSubExpr()) ? Operand
                                                 : formedAt(Unary, Operand);
  case UO_AddrOf:
  case UO_Plus:
    return Operand;
  case UO_Minus:
    return fitTo(Type, calculate(BO_Sub, {}, Type, Operand, Type));
  case UO_Not:
    return fitTo(Type, calculate(BO_Sub, number(SymbolicValue::constant(-1)),
                                 Type, Operand, Type));
  case UO_LNot:
    return calculate(BO_EQ, Operand, Type, {}, Type);
  default:
    return unknown();
  }
}

Tracer::Value Tracer::evaluateBinary(const BinaryOperator *Binary) {
  if (Binary->isLogicalOp()) {
    Condition Outcome = test(Binary);
    if (Outcome.Always)
      return number(SymbolicValue::constant(*Outcome.Always));
    return unknown((Outcome.IfTrue & Outcome.IfFalse) == AllLanes ? ByTime
                                                                  : ByThread);
  }
  Value Left = evaluate(Binary->getLHS());
  Value Right = evaluate(Binary->getRHS());
  if (Binary->isCommaOp())
    return Right;
  return fitTo(Binary->getType(),
               calculate(Binary->getOpcode(), Left, Binary->getLHS()->getType(),
                         Right, Binary->getRHS()->getType()));
}

Tracer::Value Tracer::choose(const ConditionalOperator *Choice, bool Fetch) {
  auto Side = [&](bool Which) {
    const Expr *Node = Which ? Choice->getTrueExpr() : Choice->getFalseExpr();
    return Fetch ? fetch(Node) : evaluate(Node);
  };
  Condition Outcome = test(Choice->getCond());
  if (Outcome.Always)
    return Side(*Outcome.Always);
  Value Yes, No;
  inRegion(Outcome.IfTrue, [&] { Yes = Side(true); });
  inRegion(Outcome.IfFalse, [&] { No = Side(false); });
  if (Yes.Object != No.Object)
    return unknown();
  return {Yes.Object,
          SymbolicValue::unknown(
              ++Unknowns,
              commonMultiple(Yes.Offset.multiple(), No.Offset.multiple()),
              Yes.Offset.Varies | No.Offset.Varies | ByThread)};
}

Tracer::Value Tracer::assign(const Expr *Assignment, bool Fetch) {
  const auto *Unary = dyn_cast<UnaryOperator>(Assignment);
  const auto *Binary = dyn_cast<BinaryOperator>(Assignment);
  const Expr *Target = targetOf(Assignment)->IgnoreParens();
  QualType Type = Target->getType();
  Value New =
      Unary ? number(SymbolicValue::constant(1)) : evaluate(Binary->getRHS());

  const VarDecl *Variable = namedVariable(Target);
  bool InRegister = Variable && !Variable->getType()->isReferenceType() &&
                    isTracked(Variable);
  Value Place = InRegister ? Value() : evaluate(Target);
  Value Old;
  if (Unary || Binary->isCompoundAssignmentOp()) {
    Old = InRegister ? read(Variable) : load(Target, Place, Type);
    BinaryOperatorKind Op =
        Binary ? BinaryOperator::getOpForCompoundAssignment(Binary->getOpcode())
        : Unary->isIncrementOp() ? BO_Add
                                 : BO_Sub;
    New = fitTo(Type,
                calculate(Op, Old, Type, New,
                          Binary ? Binary->getRHS()->getType() : AST.IntTy));
  }
  if (InRegister)
    bind(Variable, New);
  else
    store(Target, Place, Type);
  if (Fetch)
    return Unary && Unary->isPostfix() ? Old : New;
  return InRegister ? unknown() : Place;
}

Tracer::Value Tracer::calculate(BinaryOperatorKind Op, const Value &Left,
                                QualType LeftType, const Value &Right,
                                QualType RightType) {
  const SymbolicValue &A = Left.Offset, &B = Right.Offset;
  if (BinaryOperator::isAdditiveOp(Op) &&
      LeftType->isPointerType() != RightType->isPointerType())
    return LeftType->isPointerType()
               ? advance(Left, LeftType, Op == BO_Add ? B : SymbolicValue() - B)
               : advance(Right, RightType, A);
  if (Op == BO_Rem || Op == BO_And || Op == BO_Or)
    for (const MemoryObject *Object : {Left.Object, Right.Object})
      if (Object)
        Stack.back().AlignmentTested.insert(Object);
  bool AreIntegers = LeftType->isIntegralOrEnumerationType() &&
                     RightType->isIntegralOrEnumerationType() && !Left.Object &&
                     !Right.Object;
  if (!AreIntegers && !(BinaryOperator::isComparisonOp(Op) && Left.Object &&
                        Left.Object == Right.Object))
    return unknown(A.Varies | B.Varies);

  auto Not = [](const SymbolicValue &Truth) {
    return number(SymbolicValue::constant(1) - Truth);
  };
  switch (Op) {
  case BO_Add:
    return number(A + B);
  case BO_Sub:
    return number(A - B);
  case BO_Mul:
    return number(A * B);
  case BO_GT:
    return number(apply(Operation::Less, B, A));
  case BO_GE:
    return Not(apply(Operation::Less, A, B));
  case BO_LE:
    return Not(apply(Operation::Less, B, A));
  case BO_NE:
    return Not(apply(Operation::Equal, A, B));
  default:
    for (auto [Kind, Equivalent] : Operations)
      if (Kind == Op)
        return number(apply(Equivalent, A, B));
    return unknown();
  }
}

Tracer::Value Tracer::fitTo(QualType Type, Value Number) {
  if (!Type->isBooleanType() && Type->isIntegralOrEnumerationType() &&
      sizeOf(Type))
    Number.Offset = convert(Number.Offset, AST.getIntWidth(Type),
                            Type->isSignedIntegerOrEnumerationType());
  return Number;
}

} // namespace floatclean
