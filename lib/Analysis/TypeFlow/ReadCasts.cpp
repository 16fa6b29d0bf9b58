#include "ReadCasts.h"
#include "Layout.h"
#include "ReadObjects.h"
#include "ReadValues.h"
#include "Variables.h"
#include "WrittenTypes.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

constexpr StringRef TypePunning =
    "a cast reads its bytes as another type (type punning)";

bool isBytePointer(QualType Type) {
  QualType Pointee = Type->getPointeeType();
  return !Pointee.isNull() &&
         (Pointee->isCharType() || Pointee->isStdByteType());
}

/// For a cast between two typed pointers, whose slots are `To` and `From`.
void tieLayouts(SlotTable &Slots, const CastExpr &Cast, SlotId To,
                SlotId From) {
  SmallVector<SlotId> Involved{To, From};
  auto CollectLayout = [&](QualType Type) {
    return collectLayout(Slots, elementOf(Type), Involved) ||
           Slots.Shapes.holdsSource(Type);
  };
  bool FromUniform = CollectLayout(Cast.getSubExpr()->getType());
  bool ToUniform = CollectLayout(Cast.getType());
  // A cast between two structs of mixed fields is how C writes inheritance.
  if (!FromUniform && !ToUniform)
    return;
  SlotId All = 0;
  for (SlotId One : Involved)
    All = Slots.tie(All, One);
  if (!FromUniform || !ToUniform)
    Slots.pin(All, Cast.getBeginLoc(), TypePunning);
}

/// `Written` is the slot of the type that the cast names.
SlotId readPointerCast(ReadState &State, const CastExpr &Cast, SlotId Written) {
  const Expr &Operand = *Cast.getSubExpr();
  QualType From = Operand.getType(), To = Cast.getType();
  if (isUntypedPointer(To))
    return readAddress(State, Operand);
  if (isBytePointer(To)) {
    SlotId Data = readObject(State, Operand);
    if (State.Shapes.holdsSource(From))
      State.Slots.pin(Data, Cast.getBeginLoc(),
                      "its bytes are read one by one");
    return 0;
  }
  if (isa<CallExpr>(Operand.IgnoreParens()) && To->isPointerType())
    State.ResultElements[Operand.IgnoreParens()] = To->getPointeeType();
  SlotId Data = readAddress(State, Operand);
  // Raw memory takes the type that it is given.
  if (isUntypedPointer(From) || isBytePointer(From) ||
      pointsToDynamicSharedMemory(Operand))
    return State.Shapes.hasSlot(To) ? State.Slots.tie(Written, Data) : 0;
  tieLayouts(State.Slots, Cast, Written, Data);
  return Written;
}

SlotId readCastToBase(ReadState &State, const CastExpr &Cast, SlotId Written) {
  SlotId Derived = readObject(State, *Cast.getSubExpr());
  if (Derived || !State.Shapes.holdsSource(Cast.getType()))
    return State.Slots.tie(Written, Derived);
  // In `struct D : Base<double>`, only the list of bases spells the precision.
  for (const CXXBaseSpecifier *Base : Cast.path())
    if (!Written)
      Written = readType(State.Slots, Base->getTypeSourceInfo());
  return Written;
}

} // namespace

SlotId readAddress(ReadState &State, const Expr &Pointer) {
  const Expr &Inner = *Pointer.IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(&Inner);
      Cast && Cast->getSubExpr()->getType()->isPointerType() &&
      (isBytePointer(Cast->getType()) || Cast->getType()->isVoidPointerType()))
    return readAddress(State, *Cast->getSubExpr());
  if (const auto *Sum = dyn_cast<BinaryOperator>(&Inner);
      Sum && Sum->isAdditiveOp() && isBytePointer(Sum->getLHS()->getType())) {
    SlotId Data = readAddress(State, *Sum->getLHS());
    readDiscarded(State, *Sum->getRHS());
    if (!Data)
      Data = State.Slots.addSlot();
    State.Sizes.noteUse(Data, Sum->getRHS(), Sum->getOperatorLoc(),
                        SizeMeaning::Offset);
    return Data;
  }
  SlotId Data = readObject(State, Inner);
  // A function that returns `char *` may be an allocator.
  if (const auto *Call = dyn_cast<CallExpr>(&Inner);
      Call && isBytePointer(Call->getType())) {
    Data = State.Slots.addSlot();
    State.Sizes.noteUse(Data, {Call->getArgs(), Call->getNumArgs()},
                        Call->getExprLoc(), SizeMeaning::Unknown);
  }
  return Data;
}

SlotId readCast(ReadState &State, const CastExpr &Cast) {
  SlotTable &Slots = State.Slots;
  const Expr &Operand = *Cast.getSubExpr();
  const auto *Explicit = dyn_cast<ExplicitCastExpr>(&Cast);
  SlotId Written =
      Explicit ? readType(Slots, Explicit->getTypeInfoAsWritten()) : 0;
  switch (Cast.getCastKind()) {
  case CK_FloatingToIntegral:
  case CK_FloatingToBoolean:
  case CK_FloatingCast:
  case CK_FloatingRealToComplex: {
    bool IsWritten =
        Explicit || cast<ImplicitCastExpr>(Cast).isPartOfExplicitCast();
    readValue(State, Operand,
              targetOf(State, Cast.getType(), 0,
                       IsWritten ? Match::Cast : Match::Implicit));
    return 0;
  }
  case CK_BitCast:
  case CK_LValueBitCast:
    return readPointerCast(State, Cast, Written);
  case CK_LValueToRValueBitCast:
    Slots.pin(Slots.tie(Written, readObject(State, Operand)),
              Cast.getBeginLoc(), TypePunning);
    return Written;
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return readCastToBase(State, Cast, Written);
  case CK_ToVoid:
  case CK_PointerToIntegral:
  case CK_PointerToBoolean:
  case CK_IntegralToPointer:
    readDiscarded(State, Operand);
    return Written;
  default:
    return Slots.tie(Written, readObject(State, Operand));
  }
}

} // namespace floatclean::typeflow
