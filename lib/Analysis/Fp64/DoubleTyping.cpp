#include "DoubleTyping.h"
#include "floatclean/Analysis/Fp64/Graph.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::fp64 {

bool DoubleTyping::isDoubleValued(const Expr &Expression) {
  if (!Expression.isTypeDependent())
    return isDouble(Expression.getType());
  if (Expression.containsErrors())
    return false;
  if (auto Known = Answers.find(&Expression); Known != Answers.end())
    return Known->second;
  bool IsDouble = becomesDouble(*Expression.IgnoreParens());
  return Answers[&Expression] = IsDouble;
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
  // `sqrt(x * 0.1)` will be a double, but `sqrtf(x * 0.1)` will not.
  const auto *Name = dyn_cast<UnresolvedLookupExpr>(Call->getCallee());
  return Name &&
         Name->getName().getAsIdentifierInfo()->getName() == Math->Name &&
         llvm::any_of(Call->arguments(), [&](const Expr *Argument) {
           return isDoubleValued(*Argument);
         });
}

} // namespace floatclean::fp64
