#include "Syntax.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include <cmath>

using namespace clang;

namespace floatclean::fp64 {
namespace {

constexpr StringRef HalfClasses[] = {
    "__half",        "__nv_bfloat16", "__nv_fp8_e4m3", "__nv_fp8_e5m2",
    "__nv_fp8_e8m0", "__nv_fp6_e2m3", "__nv_fp6_e3m2", "__nv_fp4_e2m1",
    "Half",          "BFloat16",      "Float8_e4m3fn", "Float8_e5m2",
    "half_t",        "bfloat16_t"};

bool involvesDouble(QualType Type, unsigned Depth) {
  const clang::Type *Element =
      Type.getNonReferenceType()->getPointeeOrArrayElementType();
  if (isDouble(QualType(Element, 0)))
    return true;
  const auto *Record = Element->getAsCXXRecordDecl();
  if (!Record || Depth == 0)
    return false;
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Record))
    for (const TemplateArgument &Argument :
         Instance->getTemplateArgs().asArray())
      if (Argument.getKind() == TemplateArgument::Type &&
          involvesDouble(Argument.getAsType(), Depth - 1))
        return true;
  // Only the first field counts: a state that merely caches one double, as
  // cuRAND's does, is no double data.
  return !Record->field_empty() &&
         involvesDouble(Record->field_begin()->getType(), Depth - 1);
}

bool mixesHalfAndDouble(const CXXOperatorCallExpr &Call) {
  QualType Left = Call.getArg(0)->getType(), Right = Call.getArg(1)->getType();
  return (isHalf(Left) && isDouble(Right)) || (isDouble(Left) && isHalf(Right));
}

} // namespace

bool isDouble(QualType Type) {
  return !Type.isNull() &&
         (Type->isSpecificBuiltinType(BuiltinType::Double) ||
          Type->isSpecificBuiltinType(BuiltinType::LongDouble));
}

bool isHalf(QualType Type) {
  if (Type->isHalfType() || Type->isFloat16Type() || Type->isBFloat16Type())
    return true;
  const auto *Record = Type->getAsCXXRecordDecl();
  return Record && Record->getIdentifier() &&
         llvm::is_contained(HalfClasses, Record->getName());
}

bool involvesDouble(QualType Type) {
  return !Type.isNull() && involvesDouble(Type, /*Depth=*/3);
}

bool isExactInFloat(double Number) {
  llvm::APFloat Narrow(Number);
  bool LosesInfo = false;
  Narrow.convert(llvm::APFloat::IEEEsingle(),
                 llvm::APFloat::rmNearestTiesToEven, &LosesInfo);
  return !LosesInfo || std::isnan(Number);
}

std::optional<double> constantOf(const Expr &Expression,
                                 const ASTContext &AST) {
  if (Expression.isValueDependent() || Expression.containsErrors() ||
      Expression.getType().isNull() ||
      !Expression.getType()->isArithmeticType())
    return std::nullopt;
  Expr::EvalResult Result;
  if (!Expression.EvaluateAsRValue(Result, AST) || Result.HasSideEffects)
    return std::nullopt;
  if (Result.Val.isInt())
    return Result.Val.getInt().roundToDouble(Result.Val.getInt().isSigned());
  if (!Result.Val.isFloat())
    return std::nullopt;
  llvm::APFloat Number = Result.Val.getFloat();
  bool LosesInfo = false;
  Number.convert(llvm::APFloat::IEEEdouble(),
                 llvm::APFloat::rmNearestTiesToEven, &LosesInfo);
  return Number.convertToDouble();
}

const Expr *skipWrappers(const Expr *Expression) {
  for (const Expr *Last = nullptr; Expression != Last;) {
    Last = Expression;
    Expression = Expression->IgnoreParens();
    if (const auto *Full = dyn_cast<ExprWithCleanups>(Expression))
      Expression = Full->getSubExpr();
    else if (const auto *Held = dyn_cast<MaterializeTemporaryExpr>(Expression))
      Expression = Held->getSubExpr();
    else if (const auto *List = dyn_cast<InitListExpr>(Expression);
             List && List->getNumInits() == 1 && isDouble(List->getType()))
      Expression = List->getInit(0);
    else if (const auto *Cast = dyn_cast<ImplicitCastExpr>(Expression))
      if (Cast->getCastKind() == CK_LValueToRValue ||
          Cast->getCastKind() == CK_NoOp ||
          (isDouble(Cast->getType()) &&
           isDouble(Cast->getSubExpr()->getType())))
        Expression = Cast->getSubExpr();
  }
  return Expression;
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

const Expr *negatedOperand(const Expr &Expression) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Expression))
    return Unary->getOpcode() == UO_Minus ? Unary->getSubExpr() : nullptr;
  const auto *Call = dyn_cast<CXXOperatorCallExpr>(&Expression);
  return Call && Call->isTypeDependent() && Call->getOperator() == OO_Minus &&
                 Call->getNumArgs() == 1
             ? Call->getArg(0)
             : nullptr;
}

std::optional<Op> operationOf(BinaryOperatorKind Opcode) {
  if (BinaryOperator::isCompoundAssignmentOp(Opcode))
    Opcode = BinaryOperator::getOpForCompoundAssignment(Opcode);
  if (BinaryOperator::isRelationalOp(Opcode))
    return Op::Order;
  if (BinaryOperator::isEqualityOp(Opcode))
    return Op::Equality;
  switch (Opcode) {
  case BO_Add:
    return Op::Add;
  case BO_Sub:
    return Op::Subtract;
  case BO_Mul:
    return Op::Multiply;
  case BO_Div:
    return Op::Divide;
  default:
    return std::nullopt;
  }
}

const MathFunction *mathFunctionOf(const CallExpr &Call) {
  const IdentifierInfo *Name = nullptr;
  if (const FunctionDecl *Callee = Call.getDirectCallee()) {
    if (!isa<CXXMethodDecl>(Callee) && isLibraryCode(*Callee))
      Name = Callee->getIdentifier();
  } else if (const auto *Lookup =
                 dyn_cast<UnresolvedLookupExpr>(Call.getCallee())) {
    Name = Lookup->getName().getAsIdentifierInfo();
  }
  const MathFunction *Math = Name ? findMathFunction(Name->getName()) : nullptr;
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

bool canRepeat(const Stmt &Node) {
  // That is how Clang spells `threadIdx.x`.
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(&Node))
    return isa<MSPropertyRefExpr>(Property->getSyntacticForm());
  if (const auto *Expression = dyn_cast<Expr>(&Node))
    if (Expression->getType().isVolatileQualified())
      return false;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node)) {
    if (Unary->isIncrementDecrementOp())
      return false;
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&Node)) {
    if (Binary->isAssignmentOp())
      return false;
  } else if (const auto *Call = dyn_cast<CallExpr>(&Node)) {
    const MathFunction *Math = mathFunctionOf(*Call);
    std::optional<BinaryParts> Parts = asBinary(*Call);
    bool IsPure = Math
                      ? !Math->has(MathFunction::Impure) &&
                            !Math->Parameters.contains('p')
                      : Parts && !BinaryOperator::isAssignmentOp(Parts->Opcode);
    if (!IsPure)
      return false;
  } else if (isa<StmtExpr, LambdaExpr, CXXNewExpr, CXXConstructExpr,
                 AtomicExpr>(Node)) {
    return false;
  }
  return llvm::all_of(Node.children(), [](const Stmt *Child) {
    return !Child || canRepeat(*Child);
  });
}

bool DoubleTyping::isDoubleValued(const Expr &Expression) {
  if (!Expression.isTypeDependent())
    return isDouble(Expression.getType());
  if (Expression.containsErrors())
    return false;
  if (auto Known = Verdicts.find(&Expression); Known != Verdicts.end())
    return Known->second;
  bool Verdict = becomesDouble(*Expression.IgnoreParens());
  return Verdicts[&Expression] = Verdict;
}

bool DoubleTyping::becomesDouble(const Expr &Dependent) {
  if (const Expr *Operand = negatedOperand(Dependent))
    return isDoubleValued(*Operand);
  if (std::optional<BinaryParts> Parts = asBinary(Dependent)) {
    if (BinaryOperator::isAssignmentOp(Parts->Opcode))
      return isDouble(Parts->Left->getType());
    return operationOf(Parts->Opcode) &&
           !BinaryOperator::isComparisonOp(Parts->Opcode) &&
           (isDoubleValued(*Parts->Left) || isDoubleValued(*Parts->Right));
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Dependent))
    return isDoubleValued(*Choice->getTrueExpr()) ||
           isDoubleValued(*Choice->getFalseExpr());
  const auto *Call = dyn_cast<CallExpr>(&Dependent);
  const MathFunction *Math = Call ? mathFunctionOf(*Call) : nullptr;
  if (!Math)
    return false;
  const auto *Name = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
  return Name &&
         Name->getName().getAsIdentifierInfo()->getName() == Math->Name &&
         llvm::any_of(Call->arguments(), [&](const Expr *Argument) {
           return isDoubleValued(*Argument);
         });
}

} // namespace floatclean::fp64
