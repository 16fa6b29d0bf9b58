#include "floatclean/Migrate/PrecisionMigration.h"
#include "Obstacles.h"
#include "Rewriter.h"
#include "SharedText.h"
#include "floatclean/Analysis/TypeFlow/Extract.h"
#include "floatclean/Core/Gpu.h"
#include "floatclean/Engine/Validator.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "floatclean/Support/Git.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/IdentifierTable.h"
#include "clang/Basic/LangOptions.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {
namespace {

using namespace typeflow;
using Origin = PrecisionOptions::Origin;

const TaskKind ExtractFacts("type-flow", [](const Job &TheJob, ParsedUnit &Unit,
                                            StringRef Arguments) {
  std::optional<ExtractOptions> Options =
      deserialize<ExtractOptions>(Arguments);
  assert(Options && "the task has other arguments");
  Options->FastMath = TheJob.Source.Flags.Codegen.FastMath;
  return serialize(extractFacts(Unit.AST, Unit.Preprocessor, *Options));
});

Error wouldNotCompile(const JobResult &Broken, StringRef Setting,
                      const Workspace &Texts) {
  std::string Message =
      formatv("nothing was written, because the migrated {0} would not compile "
              "with -D{1}",
              displayPath(Broken.file()), Setting);
  for (const ParseProblem &Problem :
       ArrayRef(Broken.Parse.Problems).take_front(5)) {
    const Place &Where = Problem.Where;
    Message += formatv("\n{0}:{1}: {2}", displayPath(Where.File), Where.Line,
                       Problem.Cause);
    if (Texts.isOverlaid(Where.File))
      Message += "\n  " + Texts.get(Where.File).line(Where.Line).trim().str();
  }
  return createStringError(Message +
                           "\nhelp: leave that code out with --keep, or with a "
                           "'// floatclean: keep' comment");
}

/// Parses the result at each setting. `Errors` gets the lines that the files
/// have on disk.
Error validate(const Survey &Surveyed, const Workspace &Texts,
               ArrayRef<std::string> Settings, const RunOptions &Run,
               std::vector<ParseProblem> &Errors) {
  for (const std::string &Setting : Settings) {
    std::vector<Trial> Trials =
        Validator(Surveyed.Results, Texts.withoutOverlay(),
                  {.Setting = Setting}, Run)
            .validate(Texts);
    auto Broken = find_if(Trials, std::mem_fn(&Trial::IsWorse));
    if (Broken == Trials.end())
      continue;
    for (const Trial &Each : Trials)
      append_range(Errors, Each.Result.Parse.Problems);
    for (ParseProblem &Error : Errors)
      for (Place &Where :
           concat<Place>(MutableArrayRef(Error.Where), Error.Via))
        Where.Line = Texts.lineBeforeEdits(Where.File, Where.Line);
    return wouldNotCompile(Broken->Result, Setting, Texts);
  }
  return Error::success();
}

class PrecisionMigration {
public:
  PrecisionMigration(PrecisionOptions Given, PrecisionHeader Found)
      : Options(std::move(Given)), Header(Found),
        FoundHeader(std::move(Found)) {
    if (Options.From == Origin::Float || Options.From == Origin::Double)
      Candidates = {Options.From == Origin::Float ? Precision::Float
                                                  : Precision::Double};
    else if (!Header.Path.empty())
      Candidates = {Header.Origin};
    StagesLeft = Options.From == Origin::Both ? 2 : 1;
    Options.DoubleSingle |= Header.DoubleSingle;
  }

  /// The edits of a change of type work only together, so they cannot be
  /// bisected. The lines that fail keep their types in the next attempt.
  Expected<MigrationResult> run(const Project &Input, const RunOptions &Run) {
    // Each attempt sees a few errors of each unit.
    constexpr unsigned MaxAttempts = 10;
    for (unsigned Count = 1;; ++Count) {
      std::vector<ParseProblem> Errors;
      Expected<MigrationResult> Result = attempt(Input, Run, Errors);
      if (Result || Count == MaxAttempts || !retreatFrom(Errors))
        return Result;
      consumeError(Result.takeError());
    }
  }

private:
  /// If the result does not parse, `Errors` says why.
  Expected<MigrationResult> attempt(const Project &Input, const RunOptions &Run,
                                    std::vector<ParseProblem> &Errors) {
    MigrationResult Result;
    while (true) {
      Survey Surveyed = surveyProgram(Input, task(), Run, Result);
      if (!Result.isComplete())
        return Result;
      Expected<MigrationPlan> Plan = plan(Surveyed);
      if (!Plan)
        return Plan.takeError();
      if (Error Failure = applyPlan(std::move(*Plan), Surveyed, Result))
        return Failure;
      if (hasAnotherStage())
        continue;
      std::vector<std::string> Settings = {Header.setting(32),
                                           Header.setting(64)};
      if (Header.DoubleSingle)
        Settings.push_back(Header.setting(48));
      if (Error Failure =
              validate(Surveyed, Result.Texts, Settings, Run, Errors))
        return Failure;
      return Result;
    }
  }

  Task task() const {
    ExtractOptions Wanted;
    if (!Header.Path.empty())
      Wanted = {.Name = Header.Name, .Header = Header.Path};
    Task Extracting = ExtractFacts.task(serialize(Wanted));
    Extracting.RecordPreprocessing = true;
    // What an earlier run changed is read as the precision that is migrated.
    if (!Header.Path.empty())
      Extracting.Setting = Header.setting(bitsOf(Candidates.front()));
    return Extracting;
  }

  bool hasAnotherStage() const { return StagesLeft > 0; }

  bool retreatFrom(ArrayRef<ParseProblem> Errors) {
    // The lines of a second stage are not those of the files.
    if (Options.From == Origin::Both || !Avoided.add(Errors))
      return false;
    Header = FoundHeader;
    Candidates = {otherThan(Candidates.front())};
    StagesLeft = 1;
    return true;
  }

  Expected<MigrationPlan> plan(Survey &Input) {
    Program Whole(Input, Header.Path);
    Precision Source = link(Input, Whole);
    Candidates = {otherThan(Source)};
    --StagesLeft;

    std::optional<PrecisionHeader> Earlier;
    if (Header.Path.empty()) {
      Header.Origin = Source;
      Header.DefaultBits = bitsOf(Source);
    } else {
      Earlier = Header;
    }
    if (Options.DoubleSingle && !std::exchange(Header.DoubleSingle, true))
      Header.DefaultBits = 48;

    markSharedText(Whole, Options.DoubleSingle);
    readExplicitInstantiations(Whole, Source);
    if (Options.DoubleSingle)
      pinOpenMpScalars(Whole);
    std::vector<AdoptedAlias> Adopted =
        findAdoptedAliases(Whole, Header.Name, Source);
    Selection Wishes(Whole, Options);
    Avoided.pin(Whole, Wishes);
    Decisions Decided(Whole, Wishes, Source, Options.DoubleSingle,
                      Earlier ? &*Earlier : nullptr, Adopted);
    Avoided.noteChanges(Whole, Decided);
    Rewriter Out(Whole, Decided, Wishes, Header, Source);
    rewriteSlots(Out, Adopted);
    rewriteExpressions(Out);
    listKept(Out);

    MigrationPlan Plan;
    Plan.Review.assign(Out.Review.begin(), Out.Review.end());
    summarize(Whole, Decided, Source, Plan);
    if (Error Misspelt = checkGlobs(Wishes))
      return Misspelt;
    if (Error Clash = checkNames(Whole, Input, Earlier, !Adopted.empty()))
      return Clash;
    Header.hideMacros(findMacros(Whole, Input.Results));
    addEditsAndHeader(Whole, Out.takeEdits(), Earlier, Plan);
    if (Options.DoubleSingle && !hasAnotherStage())
      warnOfFastFp64(Input, Plan);
    return Plan;
  }

  /// Merges the jobs' facts about the precision that most device code uses.
  Precision link(Survey &Input, Program &Whole) const {
    std::vector<UnitFacts> Jobs;
    std::vector<DenseSet<uint64_t>> Uses(Candidates.size());
    for (JobResult &Result : Input.Results) {
      Jobs.push_back(Result.facts<UnitFacts>());
      std::string().swap(Result.Facts);
      for (auto [Places, Source] : zip(Uses, Candidates))
        Places.insert_range(Jobs.back().of(Source).DeviceUses);
    }
    Precision Source = Candidates[Uses.back().size() > Uses.front().size()];
    CallRule Rule = Options.DoubleSingle ? CallRule::Convert : CallRule::Follow;
    for (auto [Unit, Result] : zip(Jobs, Input.Results))
      Whole.add(*deserialize<Facts>(
                    std::exchange(Unit, {}).of(Source).factsFor(Rule)),
                Result.Input, Result.Parse);
    Whole.finish();
    if (!Options.DoubleSingle)
      erase_if(Whole.Pins, std::mem_fn(&Pin::OnlyForClass));
    return Source;
  }

  /// A glob may match in either stage.
  Error checkGlobs(const Selection &Wishes) {
    std::vector<std::string> Now = Wishes.unmatched();
    if (Unmatched)
      erase_if(Now, [&](const std::string &S) {
        return !is_contained(*Unmatched, S);
      });
    Unmatched = Now;
    if (!hasAnotherStage() && !Now.empty())
      return createStringError(Now.front() +
                               " matches no function, type or file, "
                               "and no variable that could change");
    return Error::success();
  }

  Error checkNames(const Program &Whole, const Survey &Input,
                   const std::optional<PrecisionHeader> &Earlier,
                   bool Adopts) const {
    std::vector<std::string> Names = Header.definedNames();
    if (Earlier)
      for (const std::string &Known : Earlier->definedNames())
        erase(Names, Known);
    for (const JobResult &Done : Input.Results)
      for (const MacroFlag &Macro : Done.Input.Source.Flags.Macros)
        if (StringRef(Macro.Text).split('=').first == Header.Name)
          return createStringError("name clash: the build defines -D" +
                                   Macro.Text +
                                   "\nhelp: choose another name with --name");
    if (Adopts)
      erase(Names, Header.Name);
    return checkNameClashes(Whole, Names);
  }

  void summarize(const Program &Whole, const Decisions &Decided,
                 Precision Source, MigrationPlan &Plan) const {
    size_t All = 0, Changed = 0, OnDevice = 0, ChangedOnDevice = 0;
    StringSet<> ChangedNames;
    for (const Declaration &Each : Whole.Declarations) {
      bool Changes = Decided.changes(Each.Type);
      if (Changes)
        ChangedNames.insert(Each.Name);
      if (!Whole.Contents[Each.Where.File].IsSelected ||
          Decided.isSettled(Each.Type))
        continue;
      const Scope &Owner = Whole.Scopes[Each.Owner];
      bool Device = Each.OnDevice || Owner.OnDevice ||
                    (!Owner.IsFunction && Decided.of(Each.Type).OnDevice);
      ++All, Changed += Changes;
      OnDevice += Device, ChangedOnDevice += Device && Changes;
    }
    listUnseenCode(Whole, Source, ChangedNames, Plan.Review);
    Plan.Summary.push_back(
        formatv("{0} -> {1}: {2} of {3}; {4} of {5} in device code.",
                keywordOf(Source), Header.Name, Changed,
                counted(All, "declaration"), ChangedOnDevice, OnDevice));
  }

  void addEditsAndHeader(const Program &Whole,
                         std::map<unsigned, std::vector<Edit>> Edits,
                         const std::optional<PrecisionHeader> &Earlier,
                         MigrationPlan &Plan) {
    if (Edits.empty() && !Earlier)
      return;
    // A file that is included inside a function or an initialiser cannot
    // include the header; the file around it does.
    std::set<unsigned> Including;
    for (const auto &[File, InFile] : Edits)
      Including.insert(File);
    for (const Link &Fragment : findFragments(Whole))
      if (Edits.contains(Fragment.To)) {
        Including.erase(Fragment.To);
        if (Whole.Contents[Fragment.From].IsSelected)
          Including.insert(Fragment.From);
      }
    if (Header.Path.empty()) {
      std::vector<std::string> Paths;
      Paths.reserve(Edits.size());
      for (const auto &[File, InFile] : Edits)
        Paths.push_back(Whole.Files[File]);
      Header.Path = joinPath(commonFolder(Paths), Header.fileName());
    }
    for (unsigned File : Including) {
      MigrationPlan InFile{std::move(Edits[File])};
      addInclude(Whole.Files[File], Whole.Contents[File].Source->text(),
                 Header.Path, InFile);
      Edits[File] = std::move(InFile.Edits);
    }
    for (auto &[File, InFile] : Edits)
      move(InFile, std::back_inserter(Plan.Edits));

    if (!Earlier || Earlier->render() != Header.render())
      Plan.NewFiles[Header.Path] = Header.render();
    if (Header.DoubleSingle)
      addRuntimeHeader("double_single", sys::path::parent_path(Header.Path),
                       Plan);

    if (!hasAnotherStage())
      Plan.Summary.push_back(formatv(
          "Select the precision with -D{0}{1} or =64; the default is {2}.",
          Header.setting(32), Header.DoubleSingle ? ", =48" : "",
          Header.DefaultBits));
  }

  static void warnOfFastFp64(const Survey &Input, MigrationPlan &Plan) {
    std::set<std::string> Fast;
    for (const JobResult &Done : Input.Results)
      for (const GpuArch &Architecture : Done.Input.Source.Flags.Architectures)
        if (Expected<const Gpu &> Card = findGpu(Architecture); !Card)
          consumeError(Card.takeError());
        else if (Card->hasFastFp64())
          Fast.insert(Architecture.name());
    if (!Fast.empty())
      Plan.Warnings.push_back("FP64 is fast on " + join(Fast, ", ") +
                              ", where double-single is slower than double");
  }

  PrecisionOptions Options;
  PrecisionHeader Header;
  const PrecisionHeader FoundHeader;
  Obstacles Avoided;
  /// The precisions of which the next stage migrates one.
  std::vector<Precision> Candidates{Precision::Double, Precision::Float};
  unsigned StagesLeft = 1;
  std::optional<std::vector<std::string>> Unmatched;
};

bool isKeyword(StringRef Name) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus20 = true;
  Language.Bool = Language.WChar = true;
  return clang::IdentifierTable(Language).get(Name).isKeyword(Language);
}

/// The header of an earlier run is among the files, or in a folder above them.
std::string findHeader(StringRef FileName, const Project &Input) {
  for (const std::string &File : Input.SelectedFiles)
    if (sys::path::filename(File) == FileName)
      return File;
  std::string Common = commonFolder(Input.SelectedFiles);
  for (StringRef Folder : pathAndParents(Common, findRepository(Common)))
    if (std::string Path = joinPath(Folder, FileName); sys::fs::exists(Path))
      return Path;
  return {};
}

} // namespace

Expected<MigrationResult> migratePrecision(const Project &Input,
                                           const PrecisionOptions &Options,
                                           const RunOptions &Run) {
  if (!clang::isValidAsciiIdentifier(Options.Name) || isKeyword(Options.Name))
    return createStringError("--name: '" + Options.Name +
                             "' cannot be the name of a type");
  for (const std::string &Glob :
       concat<const std::string>(Options.Only, Options.Keep))
    if (Expected<GlobPattern> Parsed = GlobPattern::create(Glob); !Parsed)
      return createStringError("'" + Glob +
                               "': " + toString(Parsed.takeError()));

  PrecisionHeader Header(Options.Name);
  Header.Path = findHeader(Header.fileName(), Input);
  if (!Header.Path.empty())
    if (Error Foreign = Header.read(Workspace().get(Header.Path).text()))
      return Foreign;
  return PrecisionMigration(Options, std::move(Header)).run(Input, Run);
}

} // namespace floatclean
