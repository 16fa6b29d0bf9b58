#include "ValueTree.h"
#include "ReadObjects.h"
#include "ReadValues.h"
#include "Variables.h"
#include "WrittenTypes.h"
#include "floatclean/Syntax/CastText.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "llvm/ADT/StringSwitch.h"
#include <cfloat>
#include <cmath>

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Kind = Node::Kind;

bool isArithmeticOperation(const Expr &Value) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Value))
    return Binary->isAdditiveOp() || Binary->isMultiplicativeOp();
  const auto *Unary = dyn_cast<UnaryOperator>(&Value);
  return Unary &&
         (Unary->getOpcode() == UO_Minus || Unary->getOpcode() == UO_Plus);
}

/// `Value` has no wrappers.
bool isLiteralOrOperation(ReadState &State, const Expr &Value) {
  return isa<FloatingLiteral, ConditionalOperator>(Value) ||
         isArithmeticOperation(Value) || isNumericCast(Value) ||
         isMathCall(State, Value);
}

/// Unset if `Operation` is no arithmetic.
std::optional<double> fold(const Expr &Operation, ArrayRef<double> Numbers) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Operation))
    return foldArithmetic(Binary->getOpcode(), Numbers[0], Numbers[1]);
  if (!isArithmeticOperation(Operation))
    return std::nullopt;
  return negatedOperand(Operation) ? -Numbers[0] : Numbers[0];
}

Node::Magnitude magnitudeOf(double Number) {
  if (isOutsideFloatRange(Number))
    return Node::Magnitude::OutsideFloat;
  return Number != 0 && std::fabs(Number) < FLT_EPSILON
             ? Node::Magnitude::BelowFloatEpsilon
             : Node::Magnitude::Ordinary;
}

/// Whether a cast can stand before it without parentheses.
bool isPrimary(const Expr &Written) {
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Written))
    return !Call->isInfixBinaryOp();
  return !isa<BinaryOperator, AbstractConditionalOperator>(Written);
}

/// Null unless `Call` names a math function that has a version for each
/// precision.
const MathFunction *migratedMathFunctionOf(SlotTable &Slots,
                                           const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  auto IsLibrary = [&](const Decl &D) { return Slots.isLibrary(D); };
  const MathFunction *Math = Callee ? mathFunctionOf(Call, IsLibrary) : nullptr;
  if (!Math)
    return nullptr;
  std::optional<NameFamily> Family =
      findFamily(plainName(*Callee), Slots.Options.Source);
  return Family && Family->What == NameFamily::Kind::Math ? Math : nullptr;
}

Operator operatorOf(const MathFunction &Math) {
  if (Math.has(MathFunction::Stepwise) || Math.Name.ends_with("round") ||
      Math.Name.ends_with("rint"))
    return Operator::Round;
  return llvm::StringSwitch<Operator>(Math.Name)
      .Cases({"fmod", "remainder"}, Operator::Remainder)
      .Cases({"abs", "fabs"}, Operator::KeepSize)
      .Case("pow", Operator::Power)
      .Default(Operator::Other);
}

/// Each `add` appends a subtree, whose root comes last. Where it returns a
/// number, the subtree is a constant that may be folded into a larger one.
class TreeBuilder {
public:
  explicit TreeBuilder(ReadState &State)
      : State(State), Slots(State.Slots), Shapes(State.Shapes),
        Text(State.Text) {}

  std::vector<Node> Nodes;

  std::optional<double> addOperand(const Expr &Outer) {
    const Expr &Value = skipWrappers(Outer);
    if (!Shapes.isArithmetic(Value.getType()))
      return addOtherType(Outer);
    if (addIfLibraryConstant(Outer))
      return std::nullopt;
    if (const Expr *Inner = implicitlyWidened(Value))
      return addOperand(*Inner);

    std::optional<double> Number;
    if (isLiteralOrOperation(State, Value)) {
      Number = addLiteralOrOperation(Value);
    } else {
      const VarDecl *Constant = namedConstantIn(Value);
      SlotId Type = readObject(State, Value);
      // A constant whose declaration stays as it is counts as a literal.
      if (Constant && !Shapes.isSpecialisedForSource(*Constant) &&
          (!Type || Slots.isLibrary(*Constant)))
        return addConstant(Value, constantOf(Value, Slots.AST).value_or(0));
      addObject(Value, Type).IsConstant = Constant != nullptr;
    }
    includeParentheses(Outer, Number.has_value());
    return Number;
  }

  void addComparison(const BinaryOperator &Comparison) {
    Node New = makeNode(Comparison, Kind::Operation);
    if (Comparison.isEqualityOp())
      New.Does = Operator::Equals;
    addOperation(Comparison, New, {Comparison.getLHS(), Comparison.getRHS()});
  }

  void addMathCall(const CallExpr &Call) {
    const MathFunction *Math = migratedMathFunctionOf(Slots, Call);
    assert(Math && "the caller has asked isMathCall");
    SmallVector<const Expr *> Operands;
    for (auto [Argument, Letter] : zip(Call.arguments(), Math->Parameters))
      if (Letter == 'r')
        Operands.push_back(Argument);
      else
        readDiscarded(State, *Argument);

    Node New = makeNode(Call, Kind::MathCall);
    New.Token = Text.calleeName(Call);
    New.Does = operatorOf(*Math);
    New.IsBuiltInOnly = !Math->has(MathFunction::InDoubleSingle);
    if (Math->Name == "pow")
      checkFastPow(Call);
    addOperation(Call, New, Operands);
  }

private:
  Node makeNode(const Expr &Value, Kind What) {
    const Expr &Written = *Value.IgnoreImplicit();
    return {.What = What,
            .Original =
                isFloat(Value.getType()) ? Precision::Float : Precision::Double,
            .Place = Text.place(Written.getExprLoc()),
            .Text = Text.range(Written.getSourceRange()),
            .IsPrimary = isPrimary(Written),
            .IsVolatile = Written.getType().isVolatileQualified()};
  }

  /// Looks through an implicit conversion, as that of `n` in `x * n`. Gives
  /// null for one from double to float while float is being migrated: that
  /// rounds, so it gets a node of its own.
  const Expr *implicitlyWidened(const Expr &Value) const {
    if (!isa<ImplicitCastExpr>(Value) || !isNumericCast(Value))
      return nullptr;
    const Expr *Operand = cast<CastExpr>(Value).getSubExpr();
    bool Narrows = Shapes.isSource(Value.getType()) &&
                   Shapes.isArithmetic(Operand->getType());
    return Narrows ? nullptr : Operand;
  }

  static const VarDecl *namedConstantIn(const Expr &Value) {
    const auto *Name = dyn_cast<DeclRefExpr>(&Value);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    return Variable && isNamedConstant(*Variable) ? Variable : nullptr;
  }

  /// A leaf whose slot is `Type`, or which has the other precision and none.
  Node &addObject(const Expr &Value, SlotId Type) {
    Node &New = Nodes.emplace_back(
        makeNode(Value, Type ? Kind::Variable : Kind::Fixed));
    New.Type = Type;
    return New;
  }

  /// An integer, a `long double`, or a float in code that is being narrowed.
  std::optional<double> addOtherType(const Expr &Outer) {
    const Expr &Value = skipWrappers(Outer);
    readDiscarded(State, Value);
    bool IsWider =
        Value.getType()->isSpecificBuiltinType(BuiltinType::LongDouble);
    Node &New = Nodes.emplace_back(
        makeNode(Outer, IsWider ? Kind::Fixed : Kind::Converted));
    New.IsTime = !Slots.isOnDevice() && State.Times.isTime(Value);
    std::optional<double> Number = constantOf(Value, Slots.AST);
    New.IsConstant = Number.has_value();
    New.Value = Number.value_or(0);
    QualType Type = Value.getType();
    New.Does = Type->isIntegerType() ? Operator::Round : Operator::None;
    New.IsStoredInteger = !Number && isStoredInteger(Value);
    return Number;
  }

  /// Other integers, such as a loop's counter or `i % 7`, are mostly small.
  bool isStoredInteger(const Expr &Value) const {
    QualType Type = Value.getType();
    if (!Type->isIntegerType() || Slots.AST.getIntWidth(Type) < 32)
      return false;
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Value))
      return !Slots.LoopVariables.contains(Name->getDecl());
    return Value.isGLValue();
  }

  /// For a macro that has a name for each precision, as `DBL_MAX` has, or that
  /// suits only its own. Any other, such as `CUDART_SQRT_2PI`, is a number.
  bool addIfLibraryConstant(const Expr &Value) {
    if (Value.getBeginLoc().isFileID())
      return false;
    Span Token = Text.soleToken(Value.getSourceRange());
    if (Text.isFromEarlierRun(Token)) {
      addObject(Value, Slots.getSpelledSlot(Slot::Kind::Name, Token));
      return true;
    }
    StringRef Name = Text.text(Token);
    Precision Source = Slots.Options.Source;
    if (roleOf(Name) == LibraryRole::FormatConstant &&
        Shapes.isSource(skipWrappers(Value).getType())) {
      addObject(skipWrappers(Value), 0).IsConstant = true;
      includeParentheses(Value, /*IsFolded=*/false);
      Slots.addRemark(Slots.addSlot(), Value.getBeginLoc(),
                      "'" + Name + "' is made for " + keywordOf(Source) +
                          "; check this formula at the other precision");
      return true;
    }
    std::optional<NameFamily> Family = findFamily(Name, Source);
    if (!Family || Family->What != NameFamily::Kind::Limit ||
        !Text.isKnownName(Family->Float) || !Text.isKnownName(Family->Double))
      return false;
    Nodes.emplace_back(makeNode(Value, Kind::Limit)).Token = Token;
    return true;
  }

  std::optional<double> addConstant(const Expr &Value, double Number) {
    Node &New = Nodes.emplace_back(makeNode(Value, Kind::Constant));
    New.Size = magnitudeOf(Number);
    New.Value = Number;
    New.IsConstant = true;
    if (New.Original == Precision::Double)
      return Number;
    // The suffix is dropped where it is written, which may be in a macro.
    if (Span Literal = Text.token(Value.getBeginLoc());
        isa<FloatingLiteral>(Value) && withoutFloatSuffix(Text.text(Literal))) {
      New.Text = Literal;
      New.Token = {Literal.File, Literal.end() - 1, 1};
    } else {
      New.Text = Text.range(Value.getSourceRange());
    }
    // Float literals are not folded, so that float arithmetic rounds as it did.
    return std::nullopt;
  }

  std::optional<double> addLiteralOrOperation(const Expr &Value) {
    if (const auto *Literal = dyn_cast<FloatingLiteral>(&Value))
      return addConstant(Value, Literal->getValueAsApproximateDouble());
    if (isArithmeticOperation(Value))
      return addArithmetic(Value);
    if (const auto *Choice = dyn_cast<ConditionalOperator>(&Value)) {
      readDiscarded(State, *Choice->getCond());
      addOperation(Value, makeNode(Value, Kind::Choice),
                   {Choice->getTrueExpr(), Choice->getFalseExpr()});
    } else if (const auto *Call = dyn_cast<CallExpr>(&Value)) {
      addMathCall(*Call);
    } else if (const auto *Explicit = dyn_cast<ExplicitCastExpr>(&Value)) {
      addExplicitCast(*Explicit);
    } else {
      addOperation(Value, makeNode(Value, Kind::Cast),
                   cast<ImplicitCastExpr>(Value).getSubExpr());
    }
    return std::nullopt;
  }

  std::optional<double> addArithmetic(const Expr &Value) {
    Node New = makeNode(Value, Kind::Operation);
    const auto *Binary = dyn_cast<BinaryOperator>(&Value);
    New.Does =
        Binary ? typeflow::operatorOf(Binary->getOpcode()) : Operator::KeepSize;
    if (Binary)
      return addOperation(Value, New, {Binary->getLHS(), Binary->getRHS()});
    return addOperation(Value, New, cast<UnaryOperator>(Value).getSubExpr());
  }

  /// `(double)n` takes the type of what it meets. `(real)n` has the slot of
  /// `real`, so its operand is a computation of its own.
  void addExplicitCast(const ExplicitCastExpr &Cast) {
    const Expr &Operand = *Cast.getSubExpr()->IgnoreImpCasts();
    TypeLoc Written = Cast.getTypeInfoAsWritten()->getTypeLoc();
    Span Token = Text.soleToken(Written.getSourceRange());
    if (Text.text(Token) == keywordOf(Slots.Options.Source) &&
        !Text.aliasUse(Written.getBeginLoc())) {
      Node New = makeNode(Cast, Kind::Cast);
      New.Token = Token;
      addOperation(Cast, New, &Operand);
      return;
    }
    SlotId Type = readType(Slots, Written);
    readValue(State, Operand,
              targetOf(State, Cast.getType(), Type, Expression::Match::Cast));
    addObject(Cast, Type).IsCast = true;
  }

  /// Adds the operands and then `Parent`, or one constant in place of them all.
  std::optional<double> addOperation(const Expr &Value, const Node &Parent,
                                     ArrayRef<const Expr *> Operands) {
    size_t First = Nodes.size();
    SmallVector<size_t, 3> Children;
    SmallVector<double, 3> Numbers;
    for (const Expr *Operand : Operands) {
      if (std::optional<double> Number = addOperand(*Operand))
        Numbers.push_back(*Number);
      Children.push_back(Nodes.size() - 1);
    }
    // `M_PI / 180` is rounded once, as a whole. `a / 180` in a macro is not,
    // even where `a` is a constant, since another use may pass a variable.
    bool SpellsOperands = all_of(Children, [&](size_t Child) {
      return !Nodes[Child].Text || Parent.Text.contains(Nodes[Child].Text);
    });
    if (Numbers.size() == Operands.size() &&
        Parent.Original == Precision::Double && SpellsOperands &&
        (Parent.Text || Value.getBeginLoc().isMacroID()))
      if (std::optional<double> Folded = fold(Value, Numbers)) {
        Nodes.resize(First);
        return addConstant(Value, *Folded);
      }
    for (size_t Child : Children)
      Nodes[Child].Parent = Nodes.size();
    Nodes.push_back(Parent);
    return std::nullopt;
  }

  /// If `Outer` is in parentheses, they may be the better text for the last
  /// node. After `#define THIRD (1.0 / 3)`, a cast then goes on `THIRD` and not
  /// into the macro.
  void includeParentheses(const Expr &Outer, bool IsFolded) {
    const Expr &Written = *Outer.IgnoreImplicit();
    Node &Last = Nodes.back();
    bool HasSuffix = Last.What == Kind::Constant && Last.Token;
    if (!isa<ParenExpr>(Written) || HasSuffix)
      return;
    Span Group = Text.range(Written.getSourceRange());
    bool IsMacroName = !Text.text(Group).starts_with("(");
    bool Encloses = Group.File == Last.Text.File &&
                    Group.Offset < Last.Text.Offset &&
                    Last.Text.end() < Group.end();
    if (Group && (!Last.Text || IsMacroName || (Encloses && !IsFolded))) {
      Last.Text = Group;
      Last.IsPrimary = true;
    }
  }

  void checkFastPow(const CallExpr &Call) {
    if (!Slots.Options.FastMath || !Slots.isOnDevice() ||
        Slots.Options.Source != Precision::Double)
      return;
    std::optional<double> Exponent = constantOf(*Call.getArg(1), Slots.AST);
    if (fastPowMayGiveNaN(constantOf(*Call.getArg(0), Slots.AST), Exponent))
      Slots.addRemark(
          Slots.addSlot(), Call.getBeginLoc(),
          Twine("under fast math, pow in float gives NaN for a negative base") +
              (Exponent ? "; write a product" : ""));
  }

  ReadState &State;
  SlotTable &Slots;
  TypeShapes &Shapes;
  SpanFinder &Text;
};

} // namespace

Operator operatorOf(BinaryOperatorKind Opcode) {
  switch (Opcode) {
  case BO_Add:
    return Operator::Add;
  case BO_Sub:
    return Operator::Subtract;
  case BO_Mul:
    return Operator::Multiply;
  case BO_Div:
    return Operator::Divide;
  default:
    return Operator::Other;
  }
}

bool isNumericCast(const Expr &Value) {
  const auto *Cast = dyn_cast<CastExpr>(&Value);
  return Cast && Cast->isPRValue() &&
         (Cast->getSubExpr()->isTypeDependent() ||
          Cast->getSubExpr()->getType()->isRealType());
}

bool isMathCall(ReadState &State, const Expr &Value) {
  const auto *Call = dyn_cast<CallExpr>(&Value);
  if (!Call)
    return false;
  const MathFunction *Math = migratedMathFunctionOf(State.Slots, *Call);
  // `std::max` returns a reference, and `modf` stores through a pointer.
  if (!Math || Math->takesPointer() ||
      Call->getDirectCallee()->getReturnType()->isReferenceType())
    return false;
  auto IsReal = [](const Expr *Node) { return Node->getType()->isRealType(); };
  auto IsMigrated = [&](const Expr *Node) {
    return State.Shapes.isArithmetic(Node->getType());
  };
  return all_of(Call->arguments(), IsReal) &&
         (IsMigrated(Call) || any_of(Call->arguments(), IsMigrated)) &&
         (Math->has(MathFunction::InDoubleSingle) ||
          State.Slots.followsBuiltInCall());
}

bool isComputed(ReadState &State, const Expr &Value) {
  return Value.isPRValue() && State.Shapes.isArithmetic(Value.getType()) &&
         isLiteralOrOperation(State, skipWrappers(Value));
}

std::vector<Node> buildValueTree(ReadState &State, const Expr &Value) {
  TreeBuilder Builder(State);
  Builder.addOperand(Value);
  return std::move(Builder.Nodes);
}

std::vector<Node> buildPredicateTree(ReadState &State, const Expr &Value) {
  TreeBuilder Builder(State);
  if (const auto *Call = dyn_cast<CallExpr>(&Value))
    Builder.addMathCall(*Call);
  else
    Builder.addComparison(cast<BinaryOperator>(Value));
  return std::move(Builder.Nodes);
}

} // namespace floatclean::typeflow
