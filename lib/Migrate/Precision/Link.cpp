#include "SharedText.h"
#include "Switches.h"
#include "TextFacts.h"
#include "floatclean/Analysis/TypeFlow/Extract.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Project/ForeignCallers.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

const TaskKind ExtractFacts("type-flow", [](const Job &TheJob, ParsedUnit &Unit,
                                            StringRef Arguments) {
  std::optional<ExtractOptions> Options =
      deserialize<ExtractOptions>(Arguments);
  assert(Options && "the task has other arguments");
  Options->FastMath = TheJob.Source.Flags.Codegen.FastMath;
  return serialize(extractFacts(Unit.AST, Unit.Preprocessor, *Options));
});

/// Turns the indices of one job's facts into those of the program.
struct Renumbering {
  std::vector<unsigned> Files{0};
  std::vector<ScopeId> Scopes{0};
  std::vector<SlotId> Slots{0};

  void move(Span &Where) const { Where.File = Files[Where.File]; }

  /// For a kind of fact that has one slot and one place.
  template <class Fact>
  void append(std::vector<Fact> &From, SlotId Fact::*Subject, Span Fact::*Where,
              std::vector<Fact> &Into) const {
    for (Fact &New : From) {
      move(New.*Where);
      New.*Subject = Slots[New.*Subject];
      Into.push_back(std::move(New));
    }
  }
};

/// Merges the facts of jobs into a program.
class Linker {
public:
  Linker(const Project &Sources, LinkedProgram &Program)
      : Sources(Sources), Program(Program) {
    for (const std::string &Path : Sources.SelectedFiles)
      addFile(Path);
  }

  void addJob(Facts Part, const JobResult &Result) {
    Renumbering Map;
    for (const std::string &Path : drop_begin(Part.Files))
      Map.Files.push_back(addFile(Path));
    addScopes(Part, Map);
    addSlots(Part, Map);
    addUses(Part, Map);
    addExpressions(Part, Map);
    addFilesRead(Part, Map, Result);
    move(Part.DefinedSymbols, std::back_inserter(Program.DefinedSymbols));
    move(Part.CopiedFields, std::back_inserter(Program.CopiedFields));
    for (const MacroFlag &Macro : Result.Input.Source.Flags.Macros)
      if (KnownFlags.insert(Macro.Text).second)
        Program.MacroFlags.push_back(Macro);
  }

  /// Slots with the same symbol, or spelled at the same place, are one.
  SlotId addSlot(Slot New) {
    SlotId Anonymous = 0;
    SlotId &Known = !New.Symbol.empty() ? SlotsBySymbol[New.Symbol]
                    : New.Where         ? SlotsByPlace[New.Where]
                                        : Anonymous;
    if (!Known) {
      Known = Program.Slots.size();
      Program.Slots.push_back(std::move(New));
      return Known;
    }
    Program.Slots[Known].IsStored |= New.IsStored;
    // In a macro that several functions use, it belongs to none of them.
    ScopeId &Owner = Program.Slots[Known].Owner;
    if (Program.Scopes[Owner].Head != Program.Scopes[New.Owner].Head)
      Owner = 0;
    return Known;
  }

private:
  unsigned addFile(const std::string &Path) {
    auto [Known, IsNew] = FileIds.try_emplace(Path, Program.Files.size());
    if (IsNew) {
      const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier;
      Program.Files.push_back(Path);
      ProgramFile &New = Program.Contents.emplace_back();
      New.Source = &Program.Texts.get(Path);
      New.Lines = lexLines(New.Source->text());
      New.IsGenerated = (Earlier && Path == Earlier->Path) ||
                        isRuntimeHeader(Path) ||
                        is_contained(Program.Options.OtherHeaders, Path);
      New.IsSelected = !New.IsGenerated && Sources.selects(Path);
    }
    return Known->second;
  }

  void addScopes(Facts &Part, Renumbering &Map) {
    for (Scope &New : drop_begin(Part.Scopes)) {
      Map.move(New.Head);
      New.Parent = Map.Scopes[New.Parent];
      auto [Known, IsNew] =
          ScopeIds.try_emplace({New.Head, New.IsPattern, New.Symbol,
                                New.TypeParameter, New.TypeArguments},
                               Program.Scopes.size());
      if (IsNew)
        Program.Scopes.push_back(New);
      Scope &Merged = Program.Scopes[Known->second];
      Merged.OnDevice |= New.OnDevice;
      Merged.HasBody |= New.HasBody;
      Merged.HasTwin |= New.HasTwin;
      Map.Scopes.push_back(Known->second);
    }
  }

  /// With their declarations, and the links between them.
  void addSlots(Facts &Part, Renumbering &Map) {
    for (Slot &New : drop_begin(Part.Slots)) {
      Map.move(New.Where);
      Map.move(New.Specifiers);
      assert(New.Related < Map.Slots.size() && "a definition comes first");
      New.Related = Map.Slots[New.Related];
      New.Owner = Map.Scopes[New.Owner];
      Map.Slots.push_back(addSlot(std::move(New)));
    }
    for (Declaration &New : Part.Declarations) {
      Map.move(New.Where);
      New.Type = Map.Slots[New.Type];
      New.Owner = Map.Scopes[New.Owner];
      if (KnownDeclarations.emplace(New.Where, New.Type).second)
        Program.Declarations.push_back(std::move(New));
    }
    auto AddLinks = [&](ArrayRef<Link> Links, std::vector<Link> &Into) {
      for (Link New : Links)
        if (New.From && New.To)
          Into.push_back({Map.Slots[New.From], Map.Slots[New.To]});
    };
    AddLinks(Part.Ties, Program.Ties);
    for (const Instance &New : Part.Instances)
      Program.Instances.push_back(
          {Map.Slots[New.Generic], Map.Slots[New.Use], Map.Slots[New.Call]});
    AddLinks(Part.TemplateParts, Program.TemplateParts);
    AddLinks(Part.SizeFlows, Program.SizeFlows);
  }

  void addUses(Facts &Part, const Renumbering &Map) {
    for (ByteAccess &New : Part.ByteAccesses) {
      Map.move(New.Where);
      Map.move(New.Callee);
      Map.move(New.Bytes);
      New.Data = Map.Slots[New.Data];
      New.Size = Map.Slots[New.Size];
      New.Owner = Map.Scopes[New.Owner];
      Program.ByteAccesses.push_back(New);
    }
    for (View &New : Part.Views)
      for (SlotId &Field : concat<SlotId>(New.Fields, New.Reachable))
        Field = Map.Slots[Field];
    Map.append(Part.Views, &View::Memory, &View::Where, Program.Views);
    Map.append(Part.Sums, &Sum::Total, &Sum::Where, Program.Sums);
    Map.append(Part.Additions, &Addition::Subject, &Addition::After,
               Program.Additions);
    for (KernelArray &New : Part.KernelArrays)
      Program.KernelArrays.push_back(
          {Map.Slots[New.Type], std::move(New.Name)});
    if (!Program.Options.WithDoubleSingle)
      erase_if(Part.Pins,
               [](const Pin &Each) { return Each.Why == Concern::NoClass; });
    for (Span Text : Part.IntegerTexts) {
      Map.move(Text);
      Program.IntegerTexts.push_back(Text);
    }
    Map.append(Part.Mentions, &Mention::Named, &Mention::Where,
               Program.Mentions);
    Map.append(Part.Pins, &Pin::Kept, &Pin::Where, Program.Pins);
    Map.append(Part.Remarks, &Remark::Subject, &Remark::Where, Program.Remarks);
  }

  void addExpressions(Facts &Part, const Renumbering &Map) {
    for (Expression &New : Part.Expressions) {
      for (Node &Operand : New.Nodes) {
        Map.move(Operand.Place);
        Map.move(Operand.Text);
        Map.move(Operand.Token);
        Operand.Type = Map.Slots[Operand.Type];
      }
      Map.move(New.Text);
      New.Target = Map.Slots[New.Target];
      New.Owner = Map.Scopes[New.Owner];
      Program.Expressions.push_back(std::move(New));
    }
  }

  void addFilesRead(const Facts &Part, const Renumbering &Map,
                    const JobResult &Result) {
    std::map<unsigned, std::vector<Span>> Skipped;
    for (Span Branch : Part.Skipped) {
      Map.move(Branch);
      Skipped[Branch.File].push_back(Branch);
    }
    for (const FileStamp &Read : Result.Parse.FilesRead) {
      if (Read.IsSystem)
        continue;
      unsigned Id = addFile(Read.File);
      ProgramFile &File = Program.Contents[Id];
      File.ReadAsC |= Result.Input.Source.Flags.Lang == Language::C;
      File.ReadAsHip |= Result.Input.Source.Flags.Lang == Language::Hip;
      File.Inactive =
          File.Inactive ? intersect(*File.Inactive, Skipped[Id]) : Skipped[Id];
    }
  }

  /// All spans are in one file.
  static std::vector<Span> intersect(ArrayRef<Span> Left,
                                     ArrayRef<Span> Right) {
    std::set<Span> Common;
    for (Span A : Left)
      for (Span B : Right) {
        unsigned Begin = std::max(A.Offset, B.Offset);
        unsigned End = std::min(A.end(), B.end());
        if (Begin < End)
          Common.insert({A.File, Begin, End - Begin});
      }
    return {Common.begin(), Common.end()};
  }

  const Project &Sources;
  LinkedProgram &Program;
  StringMap<unsigned> FileIds;
  StringMap<SlotId> SlotsBySymbol;
  std::map<Span, SlotId> SlotsByPlace;
  std::map<std::tuple<Span, bool, std::string, std::string, std::string>,
           ScopeId>
      ScopeIds;
  std::set<std::pair<Span, SlotId>> KnownDeclarations;
  StringSet<> KnownFlags;
};

/// A function is device code if any of its declarations is.
void markDeviceFunctions(LinkedProgram &Program) {
  StringSet<> OnDevice;
  for (const Scope &Each : Program.Scopes)
    if (Each.OnDevice)
      OnDevice.insert(Each.Symbol);
  for (Scope &Each : Program.Scopes)
    Each.OnDevice = OnDevice.contains(Each.Symbol);
}

/// A job sees a twin only if one unit declares both overloads.
void markTwins(LinkedProgram &Program) {
  StringMap<StringRef> FirstOverload;
  StringSet<> Colliding;
  for (const Scope &Each : Program.Scopes)
    if (!Each.Overload.empty() &&
        FirstOverload.try_emplace(Each.Overload, Each.Symbol).first->second !=
            Each.Symbol)
      Colliding.insert(Each.Overload);

  StringSet<> Functions;
  for (Scope &Each : Program.Scopes) {
    // If `Symbol` is `Overload`, this is the one for the other precision.
    Each.HasTwin |=
        Colliding.contains(Each.Overload) && Each.Symbol != Each.Overload;
    if (Each.HasTwin && Each.IsFunction)
      Functions.insert(Each.Symbol);
  }
  // A parent comes before what it holds.
  for (Scope &Each : Program.Scopes)
    Each.HasTwin |=
        Functions.contains(Each.Symbol) || Program.Scopes[Each.Parent].HasTwin;
}

/// The instantiations of a template know its types, so they replace it.
void dropInstantiatedPatterns(LinkedProgram &Program) {
  std::set<Span> Instantiated;
  for (const Scope &Each : Program.Scopes)
    if (Each.isConcreteDefinition())
      Instantiated.insert(Each.Head);
  erase_if(Program.Expressions, [&](const Expression &Each) {
    const Scope &Owner = Program.Scopes[Each.Owner];
    return Owner.IsPattern && Instantiated.contains(Owner.Head);
  });
}

/// Drops the pins that the whole program shows to be void.
void resolvePins(LinkedProgram &Program, const Project &Sources) {
  StringSet<> Defined;
  Defined.insert_range(Program.DefinedSymbols);
  ForeignCallers Foreign(Sources);
  for (Pin &Each : Program.Pins) {
    if (Each.Why != Concern::Exported)
      continue;
    std::string Name = std::exchange(Each.UnlessDefined, {});
    if (StringRef File = Foreign.fileNaming(Name); !File.empty()) {
      Each.Reason = displayPath(File) + " may call '" + Name + "'";
    } else {
      Each.Reason = "'" + Name + "' is exported, and no unit calls it";
      Each.UnlessDefined = calledSymbol(Name);
    }
  }
  erase_if(Program.Pins, [&](const Pin &Each) {
    return !Each.UnlessDefined.empty() && Defined.contains(Each.UnlessDefined);
  });
}

bool isSettled(const LinkedProgram &Program, SlotId Id) {
  const std::optional<PrecisionHeader> &Earlier = Program.Options.Earlier;
  if (!Earlier)
    return false;
  while (Program.Slots[Id].Related &&
         Program.SwitchUses[Id] <= SwitchUse::Plain)
    Id = Program.Slots[Id].Related;
  if (Program.SwitchUses[Id] == SwitchUse::Kept)
    return false;
  StringRef Name = Program.text(Program.Slots[Id].Where);
  return Name.contains_insensitive(Earlier->Name) &&
         (Name == Earlier->Name || Earlier->Families.contains(Name.str()) ||
          Name.starts_with(Earlier->expand("@_")));
}

} // namespace

Task extractionTask(const std::optional<PrecisionHeader> &Earlier,
                    Precision ReadAs, ArrayRef<std::string> OtherHeaders,
                    const Workspace &Files) {
  ExtractOptions Options;
  if (Earlier)
    Options = {.Name = Earlier->Name, .Header = Earlier->Path};
  Options.OtherHeaders = OtherHeaders;
  Task Extracting = ExtractFacts.task(serialize(Options));
  Extracting.RecordPreprocessing = true;
  if (Earlier)
    Extracting.Settings.push_back(Earlier->setting(formatOf(ReadAs)));
  // As a class, such a type would hide that a literal is converted to it.
  for (const std::string &Header : OtherHeaders)
    for (StringRef Macro :
         PrecisionHeader::doubleSingleSwitches(Files.get(Header).text()))
      Extracting.Settings.push_back((Macro + "=64").str());
  return Extracting;
}

Precision mostUsedPrecision(const Survey &Surveyed) {
  DenseSet<uint64_t> Floats, Doubles;
  for (const JobResult &Result : Surveyed.Results) {
    UnitFacts Unit = Result.facts<UnitFacts>();
    Floats.insert_range(Unit.OfFloat.DeviceUses);
    Doubles.insert_range(Unit.OfDouble.DeviceUses);
  }
  return Floats.size() > Doubles.size() ? Precision::Float : Precision::Double;
}

LinkedProgram linkProgram(const Survey &Surveyed, LinkOptions Options) {
  LinkedProgram Program;
  Program.Options = std::move(Options);
  Program.Texts = Surveyed.Texts;
  Linker Merging(Surveyed.Sources, Program);
  for (const JobResult &Result : Surveyed.Results) {
    std::optional<Facts> Part =
        deserialize<Facts>(Result.facts<UnitFacts>()
                               .of(Program.Options.Source)
                               .factsFor(Program.Options.Calls));
    assert(Part && "each job of a complete survey has facts");
    Merging.addJob(std::move(*Part), Result);
  }
  markDeviceFunctions(Program);
  markTwins(Program);
  dropInstantiatedPatterns(Program);
  resolvePins(Program, Surveyed.Sources);
  markSharedText(Program);

  readExplicitInstantiations(
      Program, [&](Slot New) { return Merging.addSlot(std::move(New)); });
  if (Program.Options.WithDoubleSingle)
    pinOpenMpScalars(Program);
  Program.Fragments = findFragments(Program);
  Program.MacroNames = findMacroNames(Program);
  findSwitches(Program);
  for (SlotId Id = 0; Id < Program.Slots.size(); ++Id)
    Program.IsSettled.push_back(isSettled(Program, Id));
  return Program;
}

} // namespace floatclean::typeflow
