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

} // namespace floatclean::typeflow
