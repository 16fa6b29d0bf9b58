// Casts, which convert a number or give memory another type.

#include "FlowReader.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

bool isBytePointer(QualType Type) {
  QualType Pointee = Type->getPointeeType();
  return !Pointee.isNull() &&
         (Pointee->isCharType() || Pointee->isStdByteType());
}

} // namespace

bool isDynamicSharedMemory(const Expr &Pointer) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Pointer)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable && Variable->hasAttr<CUDASharedAttr>() &&
           Variable->hasExternalStorage();
  }
  return any_of(Pointer.children(), [](const Stmt *Child) {
    return isa_and_nonnull<Expr>(Child) &&
           isDynamicSharedMemory(*llvm::cast<Expr>(Child));
  });
}

SlotId FlowReader::address(const Expr &Pointer) {
  const Expr &Inner = *Pointer.IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(&Inner);
      Cast && Cast->getSubExpr()->getType()->isPointerType() &&
      (isBytePointer(Cast->getType()) || Cast->getType()->isVoidPointerType()))
    return address(*Cast->getSubExpr());
  if (const auto *Sum = dyn_cast<BinaryOperator>(&Inner);
      Sum && Sum->isAdditiveOp() && isBytePointer(Sum->getLHS()->getType())) {
    SlotId Own = address(*Sum->getLHS());
    discard(*Sum->getRHS());
    useSizes(Own = Own ? Own : Slots.fresh(), Sum->getRHS(),
             Sum->getOperatorLoc(), Extent::Offset);
    return Own;
  }
  SlotId Own = object(Inner);
  if (const auto *Call = dyn_cast<CallExpr>(&Inner);
      Call && isBytePointer(Call->getType()))
    useSizes(Own = Slots.fresh(), {Call->getArgs(), Call->getNumArgs()},
             Call->getExprLoc(), Extent::Unknown);
  return Own;
}

SlotId FlowReader::reinterpret(const CastExpr &Cast, SlotId Written) {
  const Expr &Operand = *Cast.getSubExpr();
  QualType From = Operand.getType(), To = Cast.getType();
  if (isUntypedPointer(To))
    return address(Operand);
  if (isBytePointer(To)) {
    Slots.pin(Shapes.holdsSource(From) ? object(Operand) : (object(Operand), 0),
              Cast.getBeginLoc(), "its bytes are read one by one");
    return 0;
  }
  if (isa<CallExpr>(Operand.IgnoreParens()) && To->isPointerType())
    ResultElements[Operand.IgnoreParens()] = To->getPointeeType();
  SlotId Own = address(Operand);
  if (isUntypedPointer(From) || isBytePointer(From) ||
      isDynamicSharedMemory(Operand))
    return Shapes.hasSlot(To) ? Slots.tie(Written, Own) : 0;

  SmallVector<SlotId> Involved{Written, Own};
  auto IsUniform = [&](QualType Type) {
    return Slots.layoutOf(elementOf(Type), Involved) ||
           Shapes.holdsSource(Type);
  };
  bool FromUniform = IsUniform(From), ToUniform = IsUniform(To);
  // Casts between structs of mixed fields are C's inheritance.
  if (!FromUniform && !ToUniform)
    return Written;
  SlotId All = 0;
  for (SlotId One : Involved)
    All = Slots.tie(All, One);
  if (!FromUniform || !ToUniform)
    Slots.pin(All, Cast.getBeginLoc(),
              "a cast reads its bytes as another type (type punning)");
  return Written;
}

SlotId FlowReader::cast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  const auto *Explicit = dyn_cast<ExplicitCastExpr>(&Cast);
  SlotId Written = Explicit ? Slots.of(Explicit->getTypeInfoAsWritten()) : 0;
  switch (Cast.getCastKind()) {
  case CK_FloatingToIntegral:
  case CK_FloatingToBoolean:
  case CK_FloatingCast:
  case CK_FloatingRealToComplex: {
    const auto *Implicit = dyn_cast<ImplicitCastExpr>(&Cast);
    bool IsCast = !Implicit || Implicit->isPartOfExplicitCast();
    flow(Operand, destination(Cast.getType(), 0,
                              IsCast ? Match::Cast : Match::Implicit));
    return 0;
  }
  case CK_BitCast:
  case CK_LValueBitCast:
    return reinterpret(Cast, Written);
  case CK_LValueToRValueBitCast:
    Slots.pin(Slots.tie(Written, object(Operand)), Cast.getBeginLoc(),
              "a cast reads its bytes as another type (type punning)");
    return Written;
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    if (SlotId Own = object(Operand);
        Own || !Shapes.holdsSource(Cast.getType()))
      return Slots.tie(Written, Own);
    for (const CXXBaseSpecifier *Base : Cast.path())
      if (!Written)
        Written = Slots.of(Base->getTypeSourceInfo());
    return Written;
  case CK_ToVoid:
  case CK_PointerToIntegral:
  case CK_PointerToBoolean:
  case CK_IntegralToPointer:
    discard(Operand);
    return Written;
  default:
    return Slots.tie(Written, object(Operand));
  }
}

} // namespace floatclean::typeflow
