#include "Switches.h"
#include "floatclean/Syntax/Branches.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

bool isSwitch(const Declaration &Alias, const Branches &InFile,
              Precision Source) {
  NumberKind Other =
      Source == Precision::Float ? NumberKind::Double : NumberKind::Float;
  unsigned Offset = Alias.Where.Offset;
  // `#ifndef REAL` around `#define REAL double` invites a `-DREAL=float`.
  return InFile.hasAlternative(Alias.Name, Offset, Other) ||
         any_of(InFile.conditionals(), [&](const Conditional &Each) {
           return Each.contains(Offset) &&
                  is_contained(Each.Tested, Alias.Name);
         });
}

/// Widens `Where` if it is the argument of the macro `Wrapper`.
bool includeWrapper(const LinkedProgram &Program, StringRef Wrapper,
                    Span &Where) {
  StringRef Before = Program.textBefore(Where).rtrim();
  StringRef After = Program.text({Where.File, Where.end(), UINT_MAX});
  if (!Before.consume_back("(") || !Before.consume_back(Wrapper) ||
      !After.ltrim().starts_with(")"))
    return false;
  unsigned End = Where.end() + After.find(')') + 1;
  Where = {Where.File, unsigned(Before.size()), End - unsigned(Before.size())};
  return true;
}

} // namespace

void findSwitches(LinkedProgram &Program) {
  std::map<unsigned, Branches> ByFile;
  std::vector<bool> Defines(Program.Slots.size());
  for (const Declaration &Each : Program.Declarations)
    if (Each.IsAlias && Each.Where &&
        isSwitch(
            Each,
            ByFile
                .try_emplace(Each.Where.File,
                             Program.Contents[Each.Where.File].Source->text())
                .first->second,
            Program.Options.Source)) {
      Defines[Each.Type] = true;
      Program.Switches.insert(Each.Name);
    }

  const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier;
  Program.SwitchUses.resize(Program.Slots.size());
  for (auto [Each, Use] : zip(Program.Slots, Program.SwitchUses)) {
    if (Each.What != Slot::Kind::AliasUse)
      continue;
    bool IsFlag =
        !Each.Related && any_of(Program.MacroFlags, [&](const MacroFlag &Flag) {
          return Flag.name() == Program.text(Each.Where);
        });
    // A definition comes before its uses.
    if (IsFlag || Defines[Each.Related] ||
        Program.SwitchUses[Each.Related] != SwitchUse::None)
      Use = SwitchUse::Plain;
    if (Earlier &&
        includeWrapper(Program, Earlier->expand("@_KEPT"), Each.Where))
      Use = SwitchUse::Kept;
    else if (Earlier &&
             includeWrapper(Program, Earlier->expand("@_OR"), Each.Where))
      Use = SwitchUse::Changed;
  }
}

StringRef switchNameAt(const LinkedProgram &Program, SlotId Use) {
  StringRef Text = Program.text(Program.Slots[Use].Where);
  return Program.SwitchUses[Use] == SwitchUse::Plain
             ? Text
             : Text.split('(').second.drop_back().trim();
}

} // namespace floatclean::typeflow
