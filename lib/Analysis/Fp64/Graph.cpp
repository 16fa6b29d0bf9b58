#include "floatclean/Analysis/Fp64/Graph.h"
#include "floatclean/Syntax/Constants.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

constexpr std::pair<BinaryOperatorKind, Op> Arithmetic[] = {
    {BO_Add, Op::Add},
    {BO_Sub, Op::Subtract},
    {BO_Mul, Op::Multiply},
    {BO_Div, Op::Divide}};

} // namespace

std::optional<Op> operationOf(BinaryOperatorKind Opcode) {
  if (BinaryOperator::isCompoundAssignmentOp(Opcode))
    Opcode = BinaryOperator::getOpForCompoundAssignment(Opcode);
  if (BinaryOperator::isRelationalOp(Opcode))
    return Op::Order;
  if (BinaryOperator::isEqualityOp(Opcode))
    return Op::Equality;
  for (auto [Operator, Operation] : Arithmetic)
    if (Operator == Opcode)
      return Operation;
  return std::nullopt;
}

std::optional<double> Value::evaluate(ArrayRef<double> Numbers) const {
  assert(Numbers.size() == Operands.size() && "one number for each operand");
  for (auto [Operator, Operation] : Arithmetic)
    if (Operation == Kind)
      return foldArithmetic(Operator, Numbers[0], Numbers[1]);
  switch (Kind) {
  case Op::Negate:
    return -Numbers[0];
  case Op::Cast:
    return Numbers[0];
  case Op::MathCall:
    return Math->evaluate(Numbers);
  default:
    return std::nullopt;
  }
}

bool Region::flowsTo(SinkKind Wanted) const {
  return llvm::any_of(Sinks, [&](const Sink &End) { return End.To == Wanted; });
}

} // namespace floatclean::fp64
