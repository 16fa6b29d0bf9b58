#include "Layout.h"

using namespace clang;

namespace floatclean::typeflow {

bool collectLayout(SlotTable &Slots, QualType Type,
                   SmallVectorImpl<SlotId> &Fields) {
  Type = Slots.AST.getBaseElementType(Type);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || !Record->getDefinition() || Slots.isLibrary(*Record))
    return !Type->isPointerType() && Slots.Shapes.holdsSource(Type) &&
           !isa_and_nonnull<ClassTemplateSpecializationDecl>(Record);
  Record = Record->getDefinition();
  // An attribute such as `aligned` may add padding.
  bool Uniform = !Record->hasAttrs() && !Record->field_empty();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record)) {
    Uniform &= !Class->isPolymorphic();
    for (const CXXBaseSpecifier &Base : Class->bases())
      Uniform &= collectLayout(Slots, Base.getType(), Fields);
  }
  for (const FieldDecl *Field : Record->fields()) {
    QualType Element = Slots.AST.getBaseElementType(Field->getType());
    Uniform &= collectLayout(Slots, Element, Fields);
    if (Element->getPointeeType().isNull() && Slots.Shapes.holdsSource(Element))
      Fields.push_back(Slots.getSlot(*Field));
  }
  return Uniform;
}

bool collectLayoutOfNumbers(SlotTable &Slots, QualType Type,
                            SmallVectorImpl<SlotId> &Fields) {
  return collectLayout(Slots, Type, Fields) ||
         (!Slots.AST.getBaseElementType(Type)->isPointerType() &&
          Slots.Shapes.holdsSource(Type));
}

SmallVector<SlotId> collectReachable(SlotTable &Slots, QualType Type) {
  SmallVector<SlotId> Found;
  llvm::SmallPtrSet<const RecordDecl *, 4> Seen;
  for (SmallVector<QualType> Pending{Type}; !Pending.empty();) {
    const RecordDecl *Record =
        elementOf(Pending.pop_back_val())->getAsRecordDecl();
    Record = Record ? Record->getDefinition() : nullptr;
    const auto *Class = dyn_cast_or_null<CXXRecordDecl>(Record);
    if (!Record || Slots.isLibrary(*Record) || (Class && !Class->isCLike()) ||
        !Seen.insert(Record).second)
      continue;
    for (const FieldDecl *Field : Record->fields())
      if (Slots.Shapes.holdsSource(Field->getType()) ||
          Field->getType()->isVoidPointerType())
        Found.push_back(Slots.getSlot(*Field));
      else
        Pending.push_back(Field->getType());
  }
  return Found;
}

void addCopiedFields(SlotTable &Slots, QualType Type) {
  const RecordDecl *Record =
      Slots.AST.getBaseElementType(Type)->getAsRecordDecl();
  if (!Record || !Record->getDefinition() || Record->isUnion())
    return;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record->getDefinition()))
    for (const CXXBaseSpecifier &Base : Class->bases())
      addCopiedFields(Slots, Base.getType());
  for (const FieldDecl *Field : Record->getDefinition()->fields()) {
    if (Field->getIdentifier() && Field->getAccess() != AS_private)
      Slots.Result.CopiedFields.push_back(Field->getName().str());
    addCopiedFields(Slots, Field->getType());
  }
}

std::string nameInViews(const SlotTable &Slots, QualType Type) {
  Type = Slots.AST.getBaseElementType(Type);
  return Slots.Shapes.isSource(Type)
             ? ""
             : Type.getCanonicalType().getUnqualifiedType().getAsString();
}

SlotId addView(SlotTable &Slots, SlotId Memory, QualType Element,
               View::Kind How, SourceLocation Where) {
  if (Element.isNull() || Element->isDependentType())
    return Memory;
  Element = Slots.AST.getBaseElementType(Element);
  // An array of pointers has one layout, whatever they point to.
  if (Element->isIncompleteType() || isByte(Element) ||
      !(Element->isArithmeticType() || Element->isRecordType()))
    return Memory;
  SmallVector<SlotId> Fields;
  View::Content Holds = collectLayoutOfNumbers(Slots, Element, Fields)
                            ? View::Content::Numbers
                        : Fields.empty() ? View::Content::Other
                                         : View::Content::Mixed;
  if (!Memory)
    Memory = Slots.addSlot();
  Slots.Result.Views.push_back({.Memory = Memory,
                                .Where = Slots.Text.place(Where),
                                .How = How,
                                .Holds = Holds,
                                .Type = nameInViews(Slots, Element),
                                .Fields = {Fields.begin(), Fields.end()}});
  if (How == View::Kind::Origin)
    append_range(Slots.Result.Views.back().Reachable,
                 collectReachable(Slots, Element));
  return Memory;
}

} // namespace floatclean::typeflow
