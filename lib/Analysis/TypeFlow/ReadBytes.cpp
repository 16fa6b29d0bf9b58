#include "ReadBytes.h"
#include "ReadObjects.h"
#include "floatclean/Syntax/Expressions.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// The memory of one byte. Unset unless `Byte` is `p[i]` or `*p`.
std::optional<SlotId> readMemoryOf(ReadState &State, const Expr &Byte) {
  if (isa<ParenListExpr>(Byte) || !isByte(Byte.getType()))
    return std::nullopt;
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Byte);
      Unary && Unary->getOpcode() == UO_Deref)
    return readObject(State, *Unary->getSubExpr());
  auto Element = asSubscript(Byte);
  if (!Element || !isByteMemory(Element->first->getType()))
    return std::nullopt;
  readDiscarded(State, *Element->second);
  return addOffset(State, readObject(State, *Element->first), *Element->second);
}

} // namespace

std::optional<SlotId> readIfByteAccess(ReadState &State, const Expr &Node) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node);
      Unary && Unary->getOpcode() == UO_AddrOf)
    return readMemoryOf(State, *Unary->getSubExpr()->IgnoreParens());
  std::optional<SlotId> Memory = readMemoryOf(State, Node);
  if (!Memory)
    return std::nullopt;
  State.Slots.pin(*Memory, Node.getExprLoc(), Concern::Punning,
                  "its bytes are read or written one by one");
  return 0;
}

SlotId addOffset(ReadState &State, SlotId Memory, const Expr &Offset) {
  if (Memory)
    State.Sizes.noteUse(Memory, &Offset, Offset.getExprLoc(),
                        SizeMeaning::Offset);
  return Memory;
}

void readByteArray(ReadState &State, const DeclaratorDecl &Array,
                   SlotId Memory) {
  const TypeSourceInfo *Written = Array.getTypeSourceInfo();
  if (!Memory || !Written || !isByteMemory(Array.getType()))
    return;
  auto Bounds = Written->getTypeLoc().getUnqualifiedLoc().getAs<ArrayTypeLoc>();
  // A fixed size that held doubles also holds floats, but not the reverse.
  if (Bounds && Bounds.getSizeExpr())
    State.Sizes.noteUse(Memory, Bounds.getSizeExpr(), Array.getLocation(),
                        State.Slots.Options.Source == Precision::Float
                            ? SizeMeaning::ElementBytes
                            : SizeMeaning::Unknown);
}

} // namespace floatclean::typeflow
