// Scalar computations, as trees of operands.

#include "FlowReader.h"
#include "floatclean/Core/MathFunctions.h"
#include <cfloat>
#include <cmath>

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;
using Sink = Expression::Sink;

/// Skips what changes neither a number nor its type.
const Expr &unwrapped(const Expr *Outer) {
  const Expr &Value = *Outer;
  const Expr *Inner = nullptr;
  if (const auto *Parens = dyn_cast<ParenExpr>(&Value))
    Inner = Parens->getSubExpr();
  else if (const auto *Full = dyn_cast<FullExpr>(&Value))
    Inner = Full->getSubExpr();
  else if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Value))
    Inner = Temporary->getSubExpr();
  else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Value);
           Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                    Cast->getCastKind() == CK_NoOp))
    Inner = Cast->getSubExpr();
  return Inner ? unwrapped(Inner) : *Outer;
}

bool isArithmeticOperation(const Expr &Value) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Value))
    return Binary->isAdditiveOp() || Binary->isMultiplicativeOp();
  const auto *Unary = dyn_cast<UnaryOperator>(&Value);
  return Unary &&
         (Unary->getOpcode() == UO_Minus || Unary->getOpcode() == UO_Plus);
}

bool isNumericCast(const Expr &Value) {
  const auto *Cast = dyn_cast<CastExpr>(&Value);
  return Cast && Cast->isPRValue() &&
         (Cast->getSubExpr()->isTypeDependent() ||
          Cast->getSubExpr()->getType()->isRealType());
}

double fold(const Expr &Operation, ArrayRef<double> Values) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Operation))
    return Unary->getOpcode() == UO_Minus ? -Values[0] : Values[0];
  switch (cast<BinaryOperator>(Operation).getOpcode()) {
  case BO_Add:
    return Values[0] + Values[1];
  case BO_Sub:
    return Values[0] - Values[1];
  case BO_Mul:
    return Values[0] * Values[1];
  default:
    return Values[0] / Values[1];
  }
}

Node::Magnitude magnitudeOf(double Number) {
  double Size = std::fabs(Number);
  if (Size == 0 || !std::isfinite(Size))
    return Node::Magnitude::Ordinary;
  if (Size < FLT_MIN * 0.999999 || std::isinf(static_cast<float>(Size)))
    return Node::Magnitude::OutsideFloat;
  return Size < FLT_EPSILON ? Node::Magnitude::BelowFloatEpsilon
                            : Node::Magnitude::Ordinary;
}

std::optional<double> evaluate(const Expr &Value, const ASTContext &AST) {
  Expr::EvalResult Result;
  if (Value.isValueDependent() || !Value.EvaluateAsRValue(Result, AST) ||
      Result.HasSideEffects)
    return std::nullopt;
  if (Result.Val.isInt())
    return Result.Val.getInt().roundToDouble(Result.Val.getInt().isSigned());
  if (Result.Val.isFloat())
    return FloatingLiteral::Create(AST, Result.Val.getFloat(), false,
                                   Value.getType(), {})
        ->getValueAsApproximateDouble();
  return std::nullopt;
}

} // namespace

bool FlowReader::isMathCall(const Expr &Node) {
  const auto *Call = dyn_cast<CallExpr>(&Node);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || isa<CXXMethodDecl>(Callee) || !Slots.isLibrary(*Callee))
    return false;
  const MathFunction *Known = findMathFunction(plainName(*Callee));
  std::optional<NameFamily> Family =
      Known ? findFamily(plainName(*Callee), Options.Source) : std::nullopt;
  return Family && Family->What == NameFamily::Kind::Math &&
         !Callee->getReturnType()->isReferenceType() &&
         Known->Parameters.size() == Call->getNumArgs() &&
         !Known->Parameters.contains('p') &&
         all_of(Call->arguments(),
                [](const Expr *Argument) {
                  return Argument->getType()->isRealType();
                }) &&
         (Shapes.isArithmetic(Call->getType()) ||
          any_of(Call->arguments(),
                 [&](const Expr *Argument) {
                   return Shapes.isArithmetic(Argument->getType());
                 })) &&
         (!Family->DoubleSingle.empty() || Slots.followsBuiltInCall());
}

bool FlowReader::isComputed(const Expr &Node) {
  if (!Node.isPRValue() || !Shapes.isArithmetic(Node.getType()))
    return false;
  const Expr &Value = unwrapped(&Node);
  return isa<FloatingLiteral, ConditionalOperator>(Value) ||
         isArithmeticOperation(Value) || isNumericCast(Value) ||
         isMathCall(Value);
}

Destination FlowReader::destination(QualType Type, SlotId Target, Match Need) {
  if (Target)
    return {Sink::Slot, Need, Target};
  Type = Type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  if (const auto *Complex = Type->getAs<ComplexType>())
    Type = Complex->getElementType();
  return {Type->isFloatingType() ? Sink::Floating : Sink::Integer, Need, 0,
          Type.getAsString(Slots.AST.getPrintingPolicy())};
}

bool FlowReader::readsClock(const Stmt *Node) {
  const auto *Value = dyn_cast_or_null<Expr>(Node);
  if (!Value)
    return false;
  if (hasRole(Value->getType(), LibraryRole::Clock))
    return true;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
    return Clocks.contains(Name->getDecl()->getCanonicalDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(Value);
      Member && Clocks.contains(Member->getMemberDecl()))
    return true;
  // A time that goes into a function, as a seed does, need not come out of it.
  if (const auto *Call = dyn_cast<CallExpr>(Value))
    return readsClock(Call->getCallee());
  return any_of(Value->children(),
                [&](const Stmt *Child) { return readsClock(Child); });
}

Node FlowReader::nodeFor(const Expr &Value, Node::Kind What) {
  const Expr &Written = *Value.IgnoreImplicit();
  Node New{.What = What,
           .Original =
               Value.getType()->isSpecificBuiltinType(BuiltinType::Float)
                   ? Precision::Float
                   : Precision::Double,
           .Place = Text.place(Written.getExprLoc()),
           .Text = Text.range(Written.getSourceRange())};
  New.IsVolatile = Written.getType().isVolatileQualified();
  New.IsPrimary = !isa<BinaryOperator, AbstractConditionalOperator>(Written) &&
                  !(isa<CXXOperatorCallExpr>(Written) &&
                    llvm::cast<CXXOperatorCallExpr>(Written).isInfixBinaryOp());
  return New;
}

std::optional<double> FlowReader::constant(const Expr &Value, double Number,
                                           std::vector<Node> &Nodes) {
  Node &New = Nodes.emplace_back(nodeFor(Value, Node::Kind::Constant));
  New.Size = magnitudeOf(Number);
  New.IsConstant = true;
  if (New.Original == Precision::Double)
    return Number;
  // The suffix goes where it is written, which may be in a macro. Each literal
  // stays on its own, so that float arithmetic rounds as it did.
  New.Text = Text.token(Value.getBeginLoc());
  if (isa<FloatingLiteral>(Value) &&
      Text.text(New.Text).ends_with_insensitive("f") &&
      !isAsciiIdentifierStart(Text.text(New.Text).front()))
    New.Token = {New.Text.File, New.Text.end() - 1, 1};
  else
    New.Text = Text.range(Value.getSourceRange());
  return std::nullopt;
}

/// Reads a library's macro for a number, such as DBL_MAX or INFINITY.
bool FlowReader::namedConstant(const Expr &Value, std::vector<Node> &Nodes) {
  if (Value.getBeginLoc().isFileID())
    return false;
  Span Token = Text.soleToken(Value.getSourceRange());
  std::optional<NameFamily> Family =
      findFamily(Text.text(Token), Options.Source);
  if (Text.isSettled(Token)) {
    Nodes.push_back(nodeFor(Value, Node::Kind::Variable));
    Nodes.back().Type = Slots.spelled(Slot::Kind::Name, Token);
  } else if (Family && Family->What == NameFamily::Kind::Limit) {
    Nodes.push_back(nodeFor(Value, Node::Kind::Limit));
    Nodes.back().Token = Token;
  } else {
    return false;
  }
  return true;
}

std::optional<double> FlowReader::combine(const Expr &Value, Node Parent,
                                          ArrayRef<const Expr *> Operands,
                                          std::vector<Node> &Nodes) {
  size_t First = Nodes.size();
  SmallVector<size_t, 3> Children;
  SmallVector<double, 3> Values;
  for (const Expr *Operand : Operands) {
    if (std::optional<double> Number = operand(*Operand, Nodes))
      Values.push_back(*Number);
    Children.push_back(Nodes.size() - 1);
  }
  // A constant subexpression is rounded once, as a whole. In a macro it is none
  // if an argument takes part, since another use may pass a variable.
  bool SpellsOperands = all_of(Children, [&](size_t Child) {
    return !Nodes[Child].Text || Parent.Text.contains(Nodes[Child].Text);
  });
  if (isArithmeticOperation(Value) && Values.size() == Operands.size() &&
      Parent.Original == Precision::Double && SpellsOperands &&
      (Parent.Text || Value.getBeginLoc().isMacroID())) {
    Nodes.resize(First);
    return constant(Value, fold(Value, Values), Nodes);
  }
  for (size_t Child : Children)
    Nodes[Child].Parent = Nodes.size();
  Nodes.push_back(Parent);
  return std::nullopt;
}

void FlowReader::mathCall(const CallExpr &Call, std::vector<Node> &Nodes) {
  const MathFunction &Known =
      *findMathFunction(plainName(*Call.getDirectCallee()));
  SmallVector<const Expr *> Operands;
  for (auto [Argument, Letter] : zip(Call.arguments(), Known.Parameters))
    if (Letter == 'r')
      Operands.push_back(Argument);
    else
      discard(*Argument);

  Node New = nodeFor(Call, Node::Kind::MathCall);
  New.Token = calleeText(Call);
  std::optional<NameFamily> Family =
      findFamily(plainName(*Call.getDirectCallee()), Options.Source);
  assert(Family && "isMathCall has found it");
  New.IsBuiltInOnly = Family->DoubleSingle.empty();
  if (Known.Name == "pow" && Options.FastMath && Slots.onDevice() &&
      Options.Source == Precision::Double)
    if (std::optional<double> Power = evaluate(*Operands[1], Slots.AST);
        Power && *Power == std::trunc(*Power))
      Slots.remark(Slots.fresh(), Call.getBeginLoc(),
                   "under fast math, pow in float gives NaN for a negative "
                   "base; write a product");
  combine(Call, New, Operands, Nodes);
}

std::optional<double> FlowReader::operand(const Expr &Outer,
                                          std::vector<Node> &Nodes) {
  const Expr &Value = unwrapped(&Outer);
  if (!Shapes.isArithmetic(Value.getType())) {
    discard(Value);
    bool IsWider =
        Value.getType()->isSpecificBuiltinType(BuiltinType::LongDouble);
    Node &New = Nodes.emplace_back(
        nodeFor(Outer, IsWider ? Node::Kind::Fixed : Node::Kind::Converted));
    New.IsTime = !Slots.onDevice() && readsClock(&Value);
    std::optional<double> Number = evaluate(Value, Slots.AST);
    New.IsConstant = Number.has_value();
    return Number;
  }
  if (namedConstant(Outer, Nodes))
    return std::nullopt;

  std::optional<double> Number;
  const auto *Cast = dyn_cast<CastExpr>(&Value);
  if (const auto *Literal = dyn_cast<FloatingLiteral>(&Value)) {
    Number = constant(Value, Literal->getValueAsApproximateDouble(), Nodes);
  } else if (isArithmeticOperation(Value)) {
    Node New = nodeFor(Value, Node::Kind::Operation);
    const auto *Binary = dyn_cast<BinaryOperator>(&Value);
    New.IsProduct = !Binary || Binary->getOpcode() == BO_Mul;
    SmallVector<const Expr *, 2> Operands;
    for (const Stmt *Child : Value.children())
      Operands.push_back(llvm::cast<Expr>(Child));
    Number = combine(Value, New, Operands, Nodes);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Value)) {
    discard(*Choice->getCond());
    combine(Value, nodeFor(Value, Node::Kind::Choice),
            {Choice->getTrueExpr(), Choice->getFalseExpr()}, Nodes);
  } else if (isMathCall(Value)) {
    mathCall(llvm::cast<CallExpr>(Value), Nodes);
  } else if (isNumericCast(Value) && isa<ImplicitCastExpr>(Value)) {
    bool Narrows = Shapes.isSource(Value.getType()) &&
                   Shapes.isArithmetic(Cast->getSubExpr()->getType());
    if (!Narrows)
      return operand(*Cast->getSubExpr(), Nodes);
    combine(Value, nodeFor(Value, Node::Kind::Cast), Cast->getSubExpr(), Nodes);
  } else if (isNumericCast(Value)) {
    const Expr &Operand = *Cast->getSubExpr()->IgnoreImpCasts();
    TypeLoc Type = llvm::cast<ExplicitCastExpr>(Cast)
                       ->getTypeInfoAsWritten()
                       ->getTypeLoc();
    Span Token = Text.soleToken(Type.getSourceRange());
    // A plain cast takes the type of what it meets; others have a slot.
    if (Text.text(Token) == keywordOf(Options.Source) &&
        !Text.aliasUse(Type.getBeginLoc())) {
      Node New = nodeFor(Value, Node::Kind::Cast);
      New.Token = Token;
      combine(Value, New, &Operand, Nodes);
    } else {
      SlotId Own = Slots.of(Type);
      flow(Operand, destination(Value.getType(), Own, Match::Cast));
      Nodes.push_back(
          nodeFor(Value, Own ? Node::Kind::Variable : Node::Kind::Fixed));
      Nodes.back().Type = Own;
    }
  } else {
    const auto *Name = dyn_cast<DeclRefExpr>(&Value);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    bool IsConstant = Variable && isNamedConstant(*Variable);
    SlotId Own = object(Value);
    if (IsConstant && !Shapes.isSpecialisedForSource(*Variable) &&
        (!Own || Slots.isLibrary(*Variable)))
      return constant(Value, evaluate(Value, Slots.AST).value_or(0), Nodes);
    Nodes.push_back(
        nodeFor(Value, Own ? Node::Kind::Variable : Node::Kind::Fixed));
    Nodes.back().Type = Own;
    Nodes.back().IsConstant = IsConstant;
  }
  // `#define THIRD (1.0 / 3)` is converted where it is used.
  const Expr &Written = *Outer.IgnoreImplicit();
  Node &Last = Nodes.back();
  if (!isa<ParenExpr>(Written) ||
      (Last.What == Node::Kind::Constant && Last.Token))
    return Number;
  Span Whole = Text.range(Written.getSourceRange());
  bool Encloses = Whole.File == Last.Text.File &&
                  Whole.Offset < Last.Text.Offset &&
                  Last.Text.end() < Whole.end();
  if (Whole && (!Last.Text || !Text.text(Whole).starts_with("(") ||
                (Encloses && !Number))) {
    Last.Text = Whole;
    Last.IsPrimary = true;
  }
  return Number;
}

void FlowReader::flow(const Expr &Outer, const Destination &To) {
  const Expr *Value = &unwrapped(&Outer);
  if (const auto *List = dyn_cast<InitListExpr>(Value)) {
    if (List->getNumInits() == 1)
      flow(*List->getInit(0), {To.Into, Match::Braced, To.Target, To.TypeName});
    return;
  }
  if (isa<CXXDefaultArgExpr, CXXDefaultInitExpr, ImplicitValueInitExpr>(Value))
    return;
  // The destination accounts for an implicit conversion to its type.
  Value = isa<ImplicitCastExpr>(Value) && isNumericCast(*Value)
              ? llvm::cast<CastExpr>(Value)->getSubExpr()
              : &Outer;
  if (Value->isTypeDependent() ||
      (!To.Target && !Shapes.isArithmetic(Value->getType())))
    return discard(*Value);

  Expression New{{},
                 Slots.scopeOf(Slots.Context),
                 To.Into,
                 To.Need,
                 To.Target,
                 To.TypeName,
                 Text.range(Value->getSourceRange())};
  operand(*Value, New.Nodes);
  // Tables can hold very many numbers that need nothing.
  const Node &Root = New.Nodes.back();
  bool IsPlainNumber = (Root.What == Node::Kind::Converted && !Root.IsTime) ||
                       (Root.What == Node::Kind::Constant && !Root.Token &&
                        Root.Size == Node::Magnitude::Ordinary);
  if (!IsPlainNumber || To.Need == Match::Exact)
    Slots.Result.Expressions.push_back(std::move(New));
}

bool FlowReader::readPredicate(const Expr &Value) {
  Expression New{.Owner = Slots.scopeOf(Slots.Context), .Into = Sink::Integer};
  const auto *Comparison = dyn_cast<BinaryOperator>(&Value);
  if (Comparison && Comparison->isComparisonOp() &&
      Shapes.isArithmetic(Comparison->getLHS()->getType())) {
    New.Into = Sink::Comparison;
    combine(Value, nodeFor(Value, Node::Kind::Operation),
            {Comparison->getLHS(), Comparison->getRHS()}, New.Nodes);
  } else if (isMathCall(Value)) {
    mathCall(llvm::cast<CallExpr>(Value), New.Nodes);
  } else {
    return false;
  }
  Slots.Result.Expressions.push_back(std::move(New));
  return true;
}

} // namespace floatclean::typeflow
