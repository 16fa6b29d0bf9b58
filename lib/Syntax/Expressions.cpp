#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/ThreadBuiltins.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean {
namespace {

bool mixesHalfAndDouble(const CXXOperatorCallExpr &Call) {
  QualType Left = Call.getArg(0)->getType(), Right = Call.getArg(1)->getType();
  return (isHalf(Left) && isDouble(Right)) || (isDouble(Left) && isHalf(Right));
}

/// What `Wrapper` wraps; null if it is no wrapper.
const Expr *unwrap(const Expr &Wrapper) {
  if (const auto *Parentheses = dyn_cast<ParenExpr>(&Wrapper))
    return Parentheses->getSubExpr();
  if (const auto *Full = dyn_cast<FullExpr>(&Wrapper))
    return Full->getSubExpr();
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&Wrapper))
    return Temporary->getSubExpr();
  const auto *Cast = dyn_cast<ImplicitCastExpr>(&Wrapper);
  bool KeepsType = Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                            Cast->getCastKind() == CK_NoOp);
  return KeepsType ? Cast->getSubExpr() : nullptr;
}

bool isPureCall(const CallExpr &Call) {
  if (const MathFunction *Math = mathFunctionOf(Call))
    return !Math->has(MathFunction::Impure) && !Math->takesPointer();
  std::optional<BinaryParts> Parts = asBinary(Call);
  return Parts && !BinaryOperator::isAssignmentOp(Parts->Opcode);
}

/// Looks at `Node` alone, and not at its operands.
bool mayHaveEffect(const Stmt &Node) {
  if (const auto *Expression = dyn_cast<Expr>(&Node);
      Expression && Expression->getType().isVolatileQualified())
    return true;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->isIncrementDecrementOp();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return Binary->isAssignmentOp();
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return !isPureCall(*Call);
  return isa<StmtExpr, LambdaExpr, CXXNewExpr, CXXConstructExpr, AtomicExpr>(
      Node);
}

} // namespace

const Expr &skipWrappers(const Expr &Expression) {
  const Expr *Current = &Expression;
  while (const Expr *Inner = unwrap(*Current))
    Current = Inner;
  return *Current;
}

std::optional<BinaryParts> asBinary(const Expr &Expression) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Expression))
    return BinaryParts{Binary->getOpcode(), Binary->getLHS(), Binary->getRHS()};
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Expression);
  if (!Call || !Call->isInfixBinaryOp() ||
      !(Call->isTypeDependent() || mixesHalfAndDouble(*Call)))
    return std::nullopt;
  return BinaryParts{BinaryOperator::getOverloadedOpcode(Call->getOperator()),
                     Call->getArg(0), Call->getArg(1)};
}

std::optional<std::pair<const Expr *, const Expr *>>
asSubscript(const Expr &Node) {
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Node))
    return std::pair(Element->getBase(), Element->getIdx());
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Node);
  if (Call && Call->getOperator() == OO_Subscript && Call->getNumArgs() == 2)
    return std::pair(Call->getArg(0), Call->getArg(1));
  return std::nullopt;
}

const Expr *negatedOperand(const Expr &Expression) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Expression))
    return Unary->getOpcode() == UO_Minus ? Unary->getSubExpr() : nullptr;
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Expression);
  return Call && Call->isTypeDependent() && Call->getOperator() == OO_Minus &&
                 Call->getNumArgs() == 1
             ? Call->getArg(0)
             : nullptr;
}

const MathFunction *
mathFunctionOf(const CallExpr &Call,
               llvm::function_ref<bool(const Decl &)> IsLibrary) {
  const IdentifierInfo *Name = nullptr;
  if (const FunctionDecl *Callee = Call.getDirectCallee()) {
    if (!isa<CXXMethodDecl>(Callee) && IsLibrary(*Callee))
      Name = Callee->getIdentifier();
  } else if (const auto *Lookup =
                 dyn_cast<UnresolvedLookupExpr>(Call.getCallee())) {
    Name = Lookup->getName().getAsIdentifierInfo();
  }
  const MathFunction *Math = Name ? findMathFunction(Name->getName()) : nullptr;
  if (const FunctionDecl *Callee = Call.getDirectCallee();
      Name && !Math && Callee && Callee->getLangOpts().OpenCL)
    Math = findOpenClFunction(Name->getName());
  // Shuffles may leave out their last argument; `std::norm` is another `norm`.
  if (Math && Call.getNumArgs() != Math->Parameters.size() &&
      !Math->has(MathFunction::Impure))
    return nullptr;
  return Math;
}

const NamedDecl *declarationOf(const Expr &Use) {
  const Expr *Inner = Use.IgnoreParenImpCasts();
  while (const auto *Element = dyn_cast<ArraySubscriptExpr>(Inner))
    Inner = Element->getBase()->IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Inner))
    return Name->getDecl();
  if (const auto *Member = dyn_cast<MemberExpr>(Inner))
    return Member->getMemberDecl();
  const auto *Call = dyn_cast<CallExpr>(Inner);
  return Call ? Call->getDirectCallee() : nullptr;
}

bool hasExplicitTemplateArguments(const Expr &Call) {
  const auto *Plain = dyn_cast<CallExpr>(&Call);
  const Expr *Callee = Plain ? Plain->getCallee()->IgnoreImplicit() : nullptr;
  if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(Callee))
    return Name->getNumTemplateArgs() != 0;
  const auto *Member = dyn_cast_or_null<MemberExpr>(Callee);
  return Member && Member->getNumTemplateArgs() != 0;
}

bool isNumberLiteral(const Expr &Expression) {
  return isa<FloatingLiteral, IntegerLiteral>(Expression);
}

bool needsParentheses(const Expr &Operand) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Operand);
  return isa<BinaryOperator, AbstractConditionalOperator, UnaryOperator>(
             Operand) ||
         (Operator && Operator->getOperator() != OO_Subscript &&
          Operator->getOperator() != OO_Call);
}

bool isCastForOtherDevices(const Expr &Expression) {
  const auto *Cast = dyn_cast<CStyleCastExpr>(&Expression);
  return Cast && Cast->getLParenLoc().isValid() &&
         Cast->getLParenLoc() == Cast->getRParenLoc();
}

bool canRepeat(const Stmt &Node) {
  if (const auto *Call = dyn_cast<CallExpr>(&Node);
      Call && threadBuiltinOf(Call))
    return true;
  // Clang reads `threadIdx.x` as a property, whose getter is a call.
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(&Node))
    return isa<MSPropertyRefExpr>(Property->getSyntacticForm());
  return !mayHaveEffect(Node) &&
         llvm::all_of(Node.children(), [](const Stmt *Child) {
           return !Child || canRepeat(*Child);
         });
}

} // namespace floatclean
