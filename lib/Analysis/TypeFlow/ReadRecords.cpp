#include "ReadRecords.h"
#include "Layout.h"
#include "WrittenTypes.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// For `template <> struct Traits<double> { using Vector = double2; };`.
void readSpecialisation(SlotTable &Slots,
                        const ClassTemplateSpecializationDecl &Class) {
  const ASTTemplateArgumentListInfo *Arguments =
      Class.getTemplateArgsAsWritten();
  if (!Class.isExplicitSpecialization() || !Arguments)
    return;
  SlotId Written = readTypeArguments(Slots, Arguments->arguments());
  // `Traits<double>::Vector` has the slot of its argument, so the members must
  // change with that.
  for (const Decl *Member : Class.decls())
    if (Written && isa<TypedefNameDecl, FieldDecl>(Member))
      Slots.tie(Written, Slots.getSlot(*cast<NamedDecl>(Member)));
  if (!Slots.Result.Scopes[Slots.getScope(&Class)].HasTwin)
    Slots.tie(Written, Slots.getTemplateSlot(Class));
  else
    Slots.pinForClass(Slots.getTemplateSlot(Class), Class.getLocation(),
                      "it is specialised only for float and double");
}

/// Host files may declare their own `double2`, which must match CUDA's.
void keepStandIn(SlotTable &Slots, const RecordDecl &Record) {
  const NamedDecl *Alias = Record.getTypedefNameForAnonDecl();
  StringRef Name = plainName(Alias ? *Alias : Record);
  std::optional<NameFamily> Family = findFamily(Name, Slots.Options.Source);
  if (!Family || Family->What != NameFamily::Kind::Type)
    return;
  SmallVector<SlotId> Involved{getOwnTypeSlot(Slots, Name)};
  collectLayout(Slots, Slots.AST.getCanonicalTagType(&Record), Involved);
  for (SlotId Part : Involved)
    Slots.pin(Part, Record.getLocation(), Concern::Library,
              "the project declares its own '" + Name +
                  "', which must match the library's");
}

} // namespace

void readRecord(SlotTable &Slots, const RecordDecl &Record) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&Record))
    readSpecialisation(Slots, *Class);
  if (!Record.isThisDeclarationADefinition())
    return;
  keepStandIn(Slots, Record);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      readType(Slots, Base.getTypeSourceInfo());
  if (!Record.isUnion() && !Record.isAnonymousStructOrUnion())
    return;
  SmallVector<SlotId> Fields;
  bool Uniform =
      collectLayout(Slots, Slots.AST.getCanonicalTagType(&Record), Fields);
  for (SlotId Field : Fields)
    if (!Record.isUnion())
      Slots.pinForClass(Field, Record.getLocation(),
                        "g++ allows no class in an anonymous struct");
    else if (Uniform)
      Slots.tie(Field, Fields.front());
    else
      Slots.pin(Field, Record.getLocation(), Concern::Punning,
                "a union reads its bytes as another type");
}

} // namespace floatclean::typeflow
