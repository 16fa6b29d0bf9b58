#include "Arithmetic.h"
#include "TypeLayout.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

std::optional<SymbolicValue> applyToIntegers(BinaryOperatorKind Op,
                                             const SymbolicValue &A,
                                             const SymbolicValue &B) {
  auto Not = [](const SymbolicValue &Truth) {
    return SymbolicValue::constant(1) - Truth;
  };
  switch (Op) {
  case BO_Add:
    return A + B;
  case BO_Sub:
    return A - B;
  case BO_Mul:
    return A * B;
  case BO_Div:
    return apply(Operation::Divide, A, B);
  case BO_Rem:
    return apply(Operation::Remainder, A, B);
  case BO_Shl:
    return apply(Operation::ShiftLeft, A, B);
  case BO_Shr:
    return apply(Operation::ShiftRight, A, B);
  case BO_And:
    return apply(Operation::And, A, B);
  case BO_Or:
    return apply(Operation::Or, A, B);
  case BO_Xor:
    return apply(Operation::Xor, A, B);
  case BO_LT:
    return apply(Operation::Less, A, B);
  case BO_GT:
    return apply(Operation::Less, B, A);
  case BO_GE:
    return Not(apply(Operation::Less, A, B));
  case BO_LE:
    return Not(apply(Operation::Less, B, A));
  case BO_EQ:
    return apply(Operation::Equal, A, B);
  case BO_NE:
    return Not(apply(Operation::Equal, A, B));
  default:
    return std::nullopt;
  }
}

/// A pointer that was cast to an integer keeps its object, and is not one.
bool isPlainInteger(TypedValue Operand) {
  return Operand.Type->isIntegralOrEnumerationType() && !Operand.Value.Object;
}

/// The size of what `Node` is or points to.
int64_t sizeOfObject(const Expr &Node, const ASTContext &AST) {
  QualType Type = Node.getType();
  return sizeOf(Type->isPointerType() ? Type->getPointeeType() : Type, AST);
}

/// The part of an index's constant that may carry out of its 32 bits, for all
/// that the compiler knows. A signed index must not overflow, one that only
/// `threadIdx` decides is small, and the 1 in `4 * i + 1` carries nothing.
int64_t wrappingPartOf(const SymbolicValue &Index, QualType Type,
                       const ASTContext &AST) {
  bool IsSmall = Index.Warp.isExact() && !(Index.Varies & (ByBlock | ByTime));
  if (!Type->isUnsignedIntegerType() || AST.getIntWidth(Type) != 32 ||
      IsSmall || Index.isConstant())
    return 0;
  return int32_t(Index.Constant) &
         -(int64_t(1) << Index.symbolMultiple().Proved);
}

/// A cast to another pointer type drops what the old type told of the address.
TracedValue reinterpret(TracedValue Pointer) {
  Pointer.Record = nullptr;
  Pointer.InMemberArray = false;
  if (Pointer.Object && Pointer.Object->Origin != MemoryObject::Kind::Variable)
    Pointer.VisibleAlignment = 1;
  return Pointer;
}

} // namespace

TracedValue Arithmetic::applyBinary(BinaryOperatorKind Op, TypedValue Left,
                                    TypedValue Right) {
  const SymbolicValue &A = Left.Value.Offset, &B = Right.Value.Offset;
  if (BinaryOperator::isAdditiveOp(Op) &&
      Left.Type->isPointerType() != Right.Type->isPointerType()) {
    if (Right.Type->isPointerType())
      return advance(Right, A, Left.Type);
    return advance(Left, Op == BO_Add ? B : SymbolicValue::constant(0) - B,
                   Right.Type);
  }

  // As in `(uintptr_t)p % 16 == 0`.
  if (Op == BO_Rem || Op == BO_And || Op == BO_Or)
    for (const MemoryObject *Object : {Left.Value.Object, Right.Value.Object})
      if (Object)
        Stack.noteAlignmentTest(Object);

  bool ComparesWithinObject = BinaryOperator::isComparisonOp(Op) &&
                              Left.Value.Object &&
                              Left.Value.Object == Right.Value.Object;
  if (!ComparesWithinObject && !(isPlainInteger(Left) && isPlainInteger(Right)))
    return Unknowns.make(A.Varies | B.Varies);
  // Whatever it was computed from, an unsigned operand has no sign. But a
  // rewrite also serves the builds in which its type is a signed one.
  SymbolicValue First = A;
  First.IsNonNegative |= Goal == Purpose::Reporting &&
                         (Op == BO_Div || Op == BO_Rem) &&
                         Left.Type->isUnsignedIntegerType();
  std::optional<SymbolicValue> Result = applyToIntegers(Op, First, B);
  return Result ? integer(std::move(*Result)) : Unknowns.make();
}

TracedValue Arithmetic::applyUnary(UnaryOperatorKind Op, TypedValue Operand) {
  QualType Type = Operand.Type;
  switch (Op) {
  case UO_AddrOf:
  case UO_Plus:
    return Operand.Value;
  case UO_Minus:
    return narrow(applyBinary(BO_Sub, {integer(0), Type}, Operand), Type);
  case UO_Not:
    return narrow(applyBinary(BO_Sub, {integer(-1), Type}, Operand), Type);
  case UO_LNot:
    return applyBinary(BO_EQ, Operand, {integer(0), Type});
  default:
    return Unknowns.make();
  }
}

TracedValue Arithmetic::applyCast(const CastExpr &Cast, TracedValue Operand) {
  switch (Cast.getCastKind()) {
  case CK_NoOp:
  case CK_AddressSpaceConversion:
  case CK_ArrayToPointerDecay:
  case CK_UserDefinedConversion:
  case CK_PointerToIntegral:
  case CK_IntegralToPointer:
    return Operand;
  case CK_BitCast:
  case CK_LValueBitCast:
    return reinterpret(std::move(Operand));
  case CK_IntegralCast:
    return narrow(std::move(Operand), Cast.getType());
  case CK_IntegralToBoolean:
    return applyBinary(BO_NE, {Operand, AST.IntTy}, {integer(0), AST.IntTy});
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    // A base class that is as large as the derived one starts where that does.
    if (sizeOfObject(Cast, AST) == sizeOfObject(*Cast.getSubExpr(), AST))
      return Operand;
    // Some part of a local is still in that local.
    if (Operand.Object && Operand.Object->Space == MemorySpace::Local)
      return {Operand.Object, Unknowns.make().Offset};
    return Unknowns.make();
  default:
    return Unknowns.make(Operand.Offset.Varies);
  }
}

TracedValue Arithmetic::advance(TypedValue Pointer, const SymbolicValue &Count,
                                QualType CountType) {
  int64_t Size = sizeOf(Pointer.Type->getPointeeType(), AST);
  if (!Size)
    return Unknowns.make();
  Address Moved = Pointer.Value;
  Moved.Offset = Moved.Offset + Count * SymbolicValue::constant(Size);
  Moved.WrappingPart += Size * wrappingPartOf(Count, CountType, AST);
  // Only a fixed step through an array inside a struct stays in that struct.
  if (!Count.isConstant() || !Moved.InMemberArray)
    Moved.Record = nullptr;
  return Moved;
}

TracedValue Arithmetic::narrow(TracedValue Value, QualType Type) const {
  if (!Type->isBooleanType() && Type->isIntegralOrEnumerationType() &&
      sizeOf(Type, AST))
    Value.Offset = convert(Value.Offset, AST.getIntWidth(Type),
                           Type->isSignedIntegerOrEnumerationType());
  return Value;
}

} // namespace floatclean::tracer
