#include "Rewriter.h"
#include "Switches.h"
#include "floatclean/Core/MathFunctions.h"

using namespace llvm;

namespace floatclean::typeflow {

Rewriter::Rewriter(const LinkedProgram &Program, const Groups &Found,
                   const Assignment &Solved, const RenderStyle &Style)
    : Program(Program), Found(Found), Solved(Solved), Style(Style),
      Source(Program.Options.Source) {
  const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier;
  for (const NamedType &Type : Solved.Types) {
    PrecisionHeader &Header = Headers.emplace_back(
        PrecisionHeader{.Name = Type.Name, .Origin = Source});
    if (Earlier && Earlier->Name == Type.Name) {
      assert((Type.mayBeClass() || !Earlier->WithDoubleSingle) &&
             "a type cannot lose a setting that code may rely on");
      Header = *Earlier;
      EarlierType = Headers.size();
    }
    Header.Default = Type.Default;
    Header.Choices = Type.Choices;
    Header.WithDoubleSingle = Type.mayBeClass();
    ClassCount += Type.mayBeClass();
  }
}

bool Rewriter::isFrozen(unsigned File) const {
  const ProgramFile &TheFile = Program.Contents[File];
  return File && (!TheFile.IsSelected ||
                  (TheFile.ReadAsC && ClassCount == Headers.size()));
}

void Rewriter::replace(Span Where, std::string Text) {
  if (Program.Contents[Where.File].IsSelected && Program.text(Where) != Text)
    Edits[Where.File].replace(Program.rangeOf(Where), std::move(Text));
}

void Rewriter::wrap(Span Where, std::string Before, std::string After,
                    unsigned Layer) {
  if (Program.Contents[Where.File].IsSelected && Where.Length > 0)
    Edits[Where.File].wrap(Program.rangeOf(Where), std::move(Before),
                           std::move(After), Layer);
}

void Rewriter::rename(Span Where, TypeId Type) {
  const ProgramFile &File = Program.Contents[Where.File];
  StringRef Written = Program.text(Where);
  StringRef Name = Written.substr(Written.rfind(':') + 1).trim();
  std::optional<NameFamily> Family = findFamily(Name, Source);
  if (!Family)
    Family = findContextFamily(Name, Source);
  if (!Family || !File.IsSelected)
    return;
  PrecisionHeader &Header = headerOf(Type);
  if (Family->What != NameFamily::Kind::Math)
    return replace(Where, Header.define(*Family));

  bool HasOneName = Family->Float == Family->Double;
  Header.UsesMath |= !File.ReadAsC;
  bool IsOverloaded =
      Family->Overloaded && !File.ReadAsC &&
      !findMathFunction(Name)->lacksFloatOverload(File.ReadAsHip);
  if (!HasOneName && !IsOverloaded)
    replace(Where, Header.define(*Family));
  else if (anyTypeMayBeClass()) // Only an unqualified call finds its overloads.
    replace(Where, Family->Double);
  else
    replace(Where, (Written.drop_back(Name.size()) + Family->Double).str());
}

std::optional<NameFamily> Rewriter::findEarlierFamily(StringRef Name) const {
  const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier;
  if (!Earlier)
    return std::nullopt;
  auto Known = Earlier->Families.find(Name.str());
  return Known == Earlier->Families.end() ? std::nullopt
                                          : std::optional(Known->second);
}

void Rewriter::restoreName(Span Where) {
  if (std::optional<NameFamily> Family = findEarlierFamily(Program.text(Where));
      Family && !Found.SettledAreFinal && !Program.isInMacro(Where))
    replace(Where, Family->nameFor(Source));
}

TypeId Rewriter::typeOfText(SlotId Id) const {
  const Slot &TheSlot = Program.Slots[Id];
  if (TheSlot.What == Slot::Kind::AliasUse && TheSlot.Related &&
      Program.SwitchUses[Id] <= SwitchUse::Plain)
    return typeOf(TheSlot.Related);
  return Program.IsSettled[Id] ? EarlierType : AsWritten;
}

std::string Rewriter::spellSwitch(SlotId Id, TypeId Wanted) {
  std::string Name = switchNameAt(Program, Id).str();
  TypeId Defined = typeOf(Program.Slots[Id].Related);
  if (Wanted == Defined)
    return Name;
  PrecisionHeader &Header = headerOf(Wanted == AsWritten ? Defined : Wanted);
  Header.FollowsSwitch = true;
  return Header.expand(Wanted == AsWritten ? "@_KEPT(" : "@_OR(") + Name + ")";
}

std::string Rewriter::spellType(SlotId Id, TypeId Wanted) {
  const Slot &TheSlot = Program.Slots[Id];
  std::string Written = Program.text(TheSlot.Where).str();
  if (Wanted == AsWritten && Written == "double" &&
      Style.WideGroups.contains(Found.GroupOfSlot[Id]))
    return Style.WideName;
  if (Wanted == typeOfText(Id))
    return Written;
  if (Program.SwitchUses[Id] != SwitchUse::None && !Found.SettledAreFinal)
    return spellSwitch(Id, Wanted);
  if (std::optional<NameFamily> Family = findEarlierFamily(Written))
    return Wanted == AsWritten ? Family->nameFor(Source)
                               : headerOf(Wanted).define(*Family);
  if (TheSlot.What == Slot::Kind::Name)
    return Wanted == AsWritten
               ? headerOf(EarlierType).originalSpellingOf(Written)
               : Written;
  if (Wanted == AsWritten)
    return keywordOf(Source).str();
  PrecisionHeader &Header = headerOf(Wanted);
  std::optional<NameFamily> Family;
  if (TheSlot.What == Slot::Kind::Type)
    Family = findFamily(Written, Source);
  else if (TheSlot.What == Slot::Kind::Bits)
    Family = findContextFamily("unsigned int", Precision::Float);
  return Family ? Header.define(*Family) : Header.Name;
}

void Rewriter::addReview(Cause New) {
  if (!Program.Contents[New.Where.File].IsSelected)
    return;
  Review.insert(Program.reviewItem(New.Where, New.Reason));
  Causes.add(std::move(New));
}

void Rewriter::addReview(Span Where, const Twine &Reason, Cause Root,
                         unsigned Fp64) {
  if (!Program.Contents[Where.File].IsSelected)
    return;
  Review.insert(Program.reviewItem(Where, Reason, Root.Where));
  if (!Root.Where)
    Root.Where = Where;
  Causes.add(std::move(Root), Fp64);
}

Cause Rewriter::causeOf(SlotId Kept) const {
  const Decision &Outcome = decisionFor(Kept);
  return {Outcome.Why, Outcome.WhyKept, Outcome.Cause, Found.GroupOfSlot[Kept]};
}

std::map<unsigned, std::vector<Edit>> Rewriter::editsByFile() const {
  std::map<unsigned, std::vector<Edit>> Result;
  for (const auto &[File, InFile] : Edits)
    Result[File] = InFile.edits();
  return Result;
}

} // namespace floatclean::typeflow
