#include "Subject.h"
#include "AllocationHelpers.h"
#include "Rendering.h"
#include "floatclean/Migrate/Choices.h"
#include "floatclean/Migrate/EarlierHeaders.h"
#include "floatclean/Support/Git.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

using namespace typeflow;

/// Gives nothing if a unit does not parse.
std::optional<Subject> read(const Project &Input, const TuneOptions &Options,
                            const LinkOptions &Linking,
                            MigrationResult &Report) {
  Survey Surveyed =
      surveyProgram(Input,
                    extractionTask(Linking.Earlier, Precision::Double,
                                   Linking.OtherHeaders, Report.Texts),
                    Options.Run, Report);
  if (!Report.isComplete())
    return std::nullopt;
  LinkedProgram Program = linkProgram(Surveyed, Linking);
  Groups Found = findGroups(Program);
  return Subject{Options, std::move(Surveyed), std::move(Program),
                 std::move(Found)};
}

size_t countArrays(const Groups &Found) {
  return count_if(Found.All, [](const Group &Each) {
    return Each.Traits.IsMemory && Each.Traits.IsWritten;
  });
}

/// The program with its allocation helpers as templates, if that frees arrays.
std::optional<Subject> untieHelpers(const Subject &Code) {
  std::vector<Edit> Edits = makeHelpersTemplates(Code.Program, Code.Found);
  if (Edits.empty())
    return std::nullopt;
  MigrationResult Edited{.Texts = Code.Program.Texts};
  cantFail(Edited.Texts.apply(std::move(Edits)));
  std::optional<Subject> Untied =
      read(Code.Surveyed.Sources, Code.Options, Code.Program.Options, Edited);
  if (!Untied || countArrays(Untied->Found) <= countArrays(Code.Found))
    return std::nullopt;
  return Untied;
}

/// `auto y = a * b` is decided by `a` and `b`, and a template by its uses.
std::vector<GroupList> findDeciders(const Groups &Found) {
  constexpr size_t MostVisited = 256;
  std::vector<GroupList> Inputs(Found.All.size()), Deciders(Found.All.size());
  for (const ValueFlow &Flow : Found.Flows)
    if (Flow.How == ValueFlow::Kind::Decides ||
        Flow.How == ValueFlow::Kind::DecidesIfFullWidth)
      Inputs[Flow.To].push_back(Flow.From);
  for (const Link &Use : Found.Instances)
    Inputs[Use.From].push_back(Use.To);
  for (GroupId Id = 1; Id < Found.All.size(); ++Id) {
    SetVector<GroupId> Reached;
    Reached.insert(Id);
    for (size_t Next = 0; Next < std::min(Reached.size(), MostVisited); ++Next)
      if (GroupId Each = Reached[Next]; Found.All[Each].Traits.IsWritten)
        Deciders[Id].push_back(Each);
      else
        Reached.insert_range(Inputs[Each]);
  }
  return Deciders;
}

Error findTunable(Subject &Code) {
  Selection Asked = select(Code.Program, Code.Found,
                           typesFor(Code, {NumberFormat::Float}), Code.Globs);
  for (const std::string &Glob : Code.Options.Keep)
    if (is_contained(Asked.UnmatchedGlobs, "--keep=" + Glob))
      return createStringError("--keep=" + Glob +
                               " matches no function, type, variable or file");
  Asked.Waived = {Concern::HostSum};
  Assignment Careful = solve(Code.Found, Asked);
  Asked.Waived.push_back(Concern::WholeNumber);
  Assignment Bold = solve(Code.Found, Asked);
  for (auto [Id, Each] : drop_begin(enumerate(Code.Found.All))) {
    if (!Each.Traits.IsWritten ||
        !(Code.Options.TunesHost || Each.Traits.OnDevice))
      continue;
    if (Bold.Decisions[Id].changes())
      Code.Changeable.push_back(Id);
    if (Careful.Decisions[Id].changes())
      Code.Tunable.push_back(Id);
    else
      Code.Fixed[Id] = Careful.Decisions[Id].WhyKept;
  }
  if (!Code.Changeable.empty())
    return Error::success();
  if (!Code.Fixed.empty())
    return createStringError("nothing can be tuned, since each double must "
                             "keep its type; for one, " +
                             Code.Fixed.begin()->second +
                             "\nhelp: 'floatclean migrate --to=typedef "
                             "--from=double' names each cause and its cure");
  return createStringError(
      Code.Options.TunesHost
          ? "nothing can be tuned: the program declares no double"
          : "nothing can be tuned: no double reaches a kernel\nhelp: --host "
            "tunes host code too");
}

/// Those outside the project are libraries, which need no copy.
std::set<std::string> findSources(const LinkedProgram &Program) {
  std::set<std::string> Sources;
  std::string Here = realPath(".");
  StringRef Top = findRepository(Here);
  for (auto [Path, File] : drop_begin(zip(Program.Files, Program.Contents))) {
    bool IsNear = Top.empty()
                      ? !isSharedFolder(commonFolder({Path, Here + "/."}))
                      : isWithin(Path, Top);
    if (File.IsSelected || File.IsGenerated || IsNear)
      Sources.insert(Path);
  }
  return Sources;
}

Error refuseUnsuitable(const TuneOptions &Options, const LinkOptions &Linking) {
  const std::optional<PrecisionHeader> &Earlier = Linking.Earlier;
  if (Earlier && Earlier->Origin == Precision::Float)
    return createStringError("this project was migrated from float, so it has "
                             "no results in double to compare with");
  if (Earlier &&
      StringRef(Options.Test.Build).contains(Earlier->expand("@_PRECISION=")))
    return createStringError("--build must not set " +
                             Earlier->expand("@_PRECISION") +
                             ", since tune sets it");
  return Error::success();
}

} // namespace

Expected<Subject> Subject::analyse(const Project &Input,
                                   const TuneOptions &Options,
                                   MigrationResult &Report) {
  LinkOptions Linking{.WithDoubleSingle = true,
                      .OtherHeaders =
                          findOtherHeaders(Options.Name, Input, Report.Texts),
                      .UntiesSizes = true};
  if (Error Unusable = findEarlierHeader(Options.Name, Input, Report.Texts)
                           .moveInto(Linking.Earlier))
    return Unusable;
  if (Error Unsuitable = refuseUnsuitable(Options, Linking))
    return Unsuitable;
  Expected<SelectionGlobs> Globs = recallChoices(
      {.Keep = Options.Keep},
      Linking.Earlier ? Linking.Earlier->Choices : std::vector<std::string>());
  if (!Globs)
    return Globs.takeError();
  if (Error Invalid = checkGlobs(*Globs))
    return Invalid;

  std::optional<Subject> AsWritten = read(Input, Options, Linking, Report);
  if (!AsWritten)
    return createStringError(
        "nothing was tuned, because every unit must parse completely\nhelp: "
        "give the build's "
        "-D and -I flags after '--', or name only the files that it compiles");
  AsWritten->Sources = findSources(AsWritten->Program);
  for (const std::string &Header : Linking.OtherHeaders)
    if (sys::path::filename(Header) == mixHeaderName(Options.Name)) {
      AsWritten->EarlierMix = Header;
      return std::move(*AsWritten);
    }
  std::optional<Subject> Untied = untieHelpers(*AsWritten);
  Subject Code = std::move(Untied ? *Untied : *AsWritten);
  Code.Globs = std::move(*Globs);
  Code.Deciders = findDeciders(Code.Found);
  Code.Sources = findSources(Code.Program);
  if (Error Nothing = findTunable(Code))
    return Nothing;
  return Code;
}

Workspace Subject::inDouble(Workspace Texts) const {
  if (std::optional<PrecisionHeader> Header = Program.Options.Earlier;
      Header && Header->Default != NumberFormat::Double) {
    Header->Default = NumberFormat::Double;
    Texts.set(Header->Path, Header->text());
  }
  if (!EarlierMix.empty())
    Texts.set(EarlierMix,
              "#define " + restoringMacro(Options.Name) + "\n" +
                  withoutByteOrderMark(Texts.get(EarlierMix).text()).str());
  return Texts;
}

} // namespace floatclean::tune
