#include "ReadCasts.h"
#include "Layout.h"
#include "ReadObjects.h"
#include "ReadValues.h"
#include "Variables.h"
#include "WrittenTypes.h"
#include "floatclean/Syntax/Constants.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

constexpr StringRef TypePunning =
    "a cast reads its bytes as another type (type punning)";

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
    Slots.pin(All, Cast.getBeginLoc(), Concern::Punning, TypePunning);
}

/// What a cast to or from a pointer or a reference gives access to.
QualType accessedType(const Expr &Pointer, const CastExpr &Cast) {
  return Cast.getCastKind() == CK_LValueBitCast
             ? Pointer.getType()
             : Pointer.getType()->getPointeeType();
}

/// `Written` is the slot of the type that the cast names.
SlotId readPointerCast(ReadState &State, const CastExpr &Cast, SlotId Written) {
  SlotTable &Slots = State.Slots;
  const Expr &Operand = *Cast.getSubExpr();
  QualType From = Operand.getType(), To = Cast.getType();
  if (isRawMemory(To) && pointsToDynamicSharedMemory(Operand))
    return readObject(State, Operand);
  if (isRawMemory(To))
    return addView(Slots, readObject(State, Operand),
                   accessedType(Operand, Cast), View::Kind::Origin,
                   Cast.getBeginLoc());
  if (isa<CallExpr>(Operand.IgnoreParens()) && To->isPointerType())
    State.ResultElements[Operand.IgnoreParens()] = To->getPointeeType();
  SlotId Data = readObject(State, Operand);
  if (SlotId Bits = State.Swaps.slotFor(Cast)) {
    Slots.tie(Bits, Data);
    return 0;
  }
  // Raw memory takes the type that it is given.
  if (isRawMemory(From) || pointsToDynamicSharedMemory(Operand)) {
    if (Data)
      addView(Slots, Data, accessedType(Cast, Cast), View::Kind::Cast,
              Cast.getBeginLoc());
    return State.Shapes.hasSlot(To) ? Slots.tie(Written, Data) : 0;
  }
  tieLayouts(Slots, Cast, Written, Data);
  return Written;
}

/// Stands for all addresses that are held in integers, which are not followed.
SlotId getAddressSlot(SlotTable &Slots) {
  return Slots.getSymbolSlot("addresses in integers");
}

SlotId readCastFromInteger(ReadState &State, const CastExpr &Cast,
                           SlotId Written) {
  SlotTable &Slots = State.Slots;
  const Expr &Operand = *Cast.getSubExpr();
  // In `(double *)(((size_t)p + 15) & ~15)` the pointer can be seen.
  SmallVector<SlotId> Pointers;
  {
    llvm::SaveAndRestore Inside(State.PointersInInteger, &Pointers);
    readDiscarded(State, Operand);
  }
  if (!State.Shapes.holdsSource(Cast.getType()) && !isRawMemory(Cast.getType()))
    return Written;
  if (Pointers.empty() && !constantOf(Operand, Slots.AST))
    Pointers.push_back(getAddressSlot(Slots));
  for (SlotId Pointer : Pointers)
    Written = Slots.tie(Written, Pointer);
  if (Written)
    State.Sizes.noteUse(Written, &Operand, Cast.getBeginLoc(),
                        SizeMeaning::Unknown);
  return Written;
}

void readCastToInteger(ReadState &State, const CastExpr &Cast) {
  SlotId Pointer = readObject(State, *Cast.getSubExpr());
  if (State.PointersInInteger)
    State.PointersInInteger->push_back(Pointer);
  else
    State.Slots.addInstance(getAddressSlot(State.Slots), Pointer);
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
      isRawMemory(Cast->getType()))
    return readAddress(State, *Cast->getSubExpr());
  return readObject(State, Inner);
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
              Cast.getBeginLoc(), Concern::Punning, TypePunning);
    return Written;
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    return readCastToBase(State, Cast, Written);
  case CK_IntegralToPointer:
    return readCastFromInteger(State, Cast, Written);
  case CK_PointerToIntegral:
    readCastToInteger(State, Cast);
    return Written;
  case CK_ToVoid:
  case CK_PointerToBoolean:
    readDiscarded(State, Operand);
    return Written;
  default:
    return Slots.tie(Written, readObject(State, Operand));
  }
}

} // namespace floatclean::typeflow
