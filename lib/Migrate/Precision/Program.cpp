#include "Program.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Support/Paths.h"

using namespace llvm;

namespace floatclean::typeflow {

Program::Program(Survey &Input, std::string Header)
    : Input(Input), Header(std::move(Header)) {
  for (const std::string &Path : Input.Sources.SelectedFiles)
    fileFor(Path);
}

unsigned Program::fileFor(const std::string &Path) {
  auto [Known, IsNew] = FileIds.try_emplace(Path, Files.size());
  if (IsNew) {
    Files.push_back(Path);
    ProgramFile &New = Contents.emplace_back();
    New.Source = &Input.Texts.get(Path);
    New.Lines = lexLines(New.Source->text());
    New.IsGenerated = Path == Header || isRuntimeHeader(Path);
    New.IsSelected =
        !New.IsGenerated && binary_search(Input.Sources.SelectedFiles, Path);
  }
  return Known->second;
}

SlotId Program::slotFor(Slot New) {
  SlotId Unnamed = 0;
  SlotId &Known = !New.Symbol.empty() ? Symbols[New.Symbol]
                  : New.Where         ? Spelled[New.Where]
                                      : Unnamed;
  if (!Known) {
    Known = Slots.size();
    Slots.push_back(std::move(New));
  } else if (Scopes[Slots[Known].Owner].Head != Scopes[New.Owner].Head) {
    Slots[Known].Owner = 0;
  }
  return Known;
}

SlotId Program::slotAt(Span Where) const {
  auto Found = Spelled.find(Where);
  return Found == Spelled.end() ? 0 : Found->second;
}

void Program::noteInactive(unsigned File, std::vector<Span> Branches) {
  std::optional<std::vector<Span>> &Inactive = Contents[File].Inactive;
  if (!Inactive) {
    Inactive = std::move(Branches);
    return;
  }
  std::set<Span> Common;
  for (Span Old : *Inactive)
    for (Span New : Branches) {
      unsigned Begin = std::max(Old.Offset, New.Offset);
      unsigned End = std::min(Old.end(), New.end());
      if (Begin < End)
        Common.insert({File, Begin, End - Begin});
    }
  Inactive.emplace(Common.begin(), Common.end());
}

void Program::add(Facts Part, const Job &TheJob, const ParseReport &Parse) {
  std::vector<unsigned> FileMap{0}, ScopeMap{0}, SlotMap{0};
  for (const std::string &Path : drop_begin(Part.Files))
    FileMap.push_back(fileFor(Path));
  auto Move = [&](auto &...Spans) {
    ((Spans.File = FileMap[Spans.File]), ...);
  };
  auto Renumber = [&](auto &...Ids) { ((Ids = SlotMap[Ids]), ...); };

  for (Scope &New : drop_begin(Part.Scopes)) {
    Move(New.Head);
    New.Parent = ScopeMap[New.Parent];
    auto [Known, IsNew] =
        ScopeIds.try_emplace({New.Head, New.IsPattern, New.Symbol,
                              New.TypeParameter, New.TypeArguments},
                             Scopes.size());
    if (IsNew)
      Scopes.push_back(New);
    Scope &Merged = Scopes[Known->second];
    Merged.OnDevice |= New.OnDevice;
    Merged.HasBody |= New.HasBody;
    Merged.HasTwin |= New.HasTwin;
    ScopeMap.push_back(Known->second);
  }
  for (Slot &New : drop_begin(Part.Slots)) {
    Move(New.Where, New.Specifiers);
    Renumber(New.Related);
    New.Owner = ScopeMap[New.Owner];
    SlotMap.push_back(slotFor(std::move(New)));
  }
  for (Declaration &New : Part.Declarations) {
    Move(New.Where);
    Renumber(New.Type);
    New.Owner = ScopeMap[New.Owner];
    if (Declared.emplace(New.Where, New.Type).second)
      Declarations.push_back(std::move(New));
  }
  for (auto Links : {&Facts::Ties, &Facts::Instances, &Facts::TemplateParts,
                     &Facts::SizeFlows})
    for (Link New : Part.*Links)
      if (New.From && New.To)
        (this->*Links).push_back({SlotMap[New.From], SlotMap[New.To]});

  for (Access &New : Part.Accesses) {
    Move(New.Where, New.Callee);
    Renumber(New.Data, New.Size);
    Accesses.push_back(New);
  }
  for (Mention &New : Part.Mentions) {
    Move(New.Where);
    Renumber(New.Named);
    Mentions.push_back(New);
  }
  for (Pin &New : Part.Pins) {
    Move(New.Where);
    Renumber(New.Kept);
    Pins.push_back(std::move(New));
  }
  for (Remark &New : Part.Remarks) {
    Move(New.Where);
    Renumber(New.Subject);
    Remarks.push_back(std::move(New));
  }
  for (Expression &New : Part.Expressions) {
    for (Node &Operand : New.Nodes) {
      Move(Operand.Place, Operand.Text, Operand.Token);
      Renumber(Operand.Type);
    }
    Move(New.Text);
    Renumber(New.Target);
    New.Owner = ScopeMap[New.Owner];
    Expressions.push_back(std::move(New));
  }
  move(Part.DefinedSymbols, std::back_inserter(DefinedSymbols));

  std::map<unsigned, std::vector<Span>> Branches;
  for (Span Branch : Part.Skipped) {
    Move(Branch);
    Branches[Branch.File].push_back(Branch);
  }
  for (const FileStamp &Read : Parse.FilesRead) {
    if (Read.IsSystem)
      continue;
    unsigned File = fileFor(Read.File);
    Contents[File].ReadAsC |= TheJob.Source.Flags.Lang == Language::C;
    noteInactive(File, std::move(Branches[File]));
  }
}

void Program::finish() {
  std::set<Span> Instantiated;
  StringSet<> OnDevice;
  for (const Scope &Each : Scopes) {
    if (!Each.IsPattern && (Each.HasBody || !Each.IsFunction))
      Instantiated.insert(Each.Head);
    if (Each.OnDevice)
      OnDevice.insert(Each.Symbol);
  }
  for (Scope &Each : Scopes)
    Each.OnDevice = OnDevice.contains(Each.Symbol);
  erase_if(Expressions, [&](const Expression &Each) {
    const Scope &Owner = Scopes[Each.Owner];
    return Owner.IsPattern && Instantiated.contains(Owner.Head);
  });
  StringSet<> Defined;
  Defined.insert_range(DefinedSymbols);
  erase_if(Pins, [&](const Pin &Each) {
    return !Each.UnlessDefined.empty() && Defined.contains(Each.UnlessDefined);
  });
}

StringRef Program::text(Span Where) const {
  return Where ? Contents[Where.File].Source->text().substr(Where.Offset,
                                                            Where.Length)
               : "";
}

unsigned Program::lineOf(Span Where) const {
  return Where ? Contents[Where.File].Source->lineOf(Where.Offset) : 0;
}

std::string Program::describe(Span Where) const {
  return displayPath(Files[Where.File]) + ":" + std::to_string(lineOf(Where));
}

ReviewItem Program::reviewItem(Span Where, const Twine &Reason,
                               Span Cause) const {
  if (Cause.File == Where.File && lineOf(Cause) == lineOf(Where))
    Cause = {};
  return {Files[Where.File], lineOf(Where), Reason.str(), Files[Cause.File],
          lineOf(Cause)};
}

} // namespace floatclean::typeflow
