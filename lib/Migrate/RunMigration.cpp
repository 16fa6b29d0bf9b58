#include "floatclean/Migrate/RunMigration.h"
#include "floatclean/Core/Diff.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Core/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace floatclean {
namespace {

using Overlay = std::map<std::string, std::string>;

bool isComplete(const JobResult &Result) {
  return Result.Parse.Status == ParseStatus::Complete;
}

std::vector<JobResult> runWith(std::vector<Job> Jobs, StringRef Setting,
                               const Task &Work, const RunOptions &Run) {
  if (!Setting.empty())
    for (Job &Each : Jobs) {
      std::vector<MacroFlag> &Macros = Each.Source.Flags.Macros;
      Macros.push_back({Setting.split('=').first.str(), /*Undefine=*/true});
      Macros.push_back({Setting.str()});
    }
  return runJobs(Jobs, Work, Run);
}

/// Adds both sides of each unit, and every architecture that may see other
/// code.
void surveyUnits(ArrayRef<Unit> Units, StringRef Setting, const Task &Work,
                 const RunOptions &Run, Survey &Into) {
  std::vector<Job> Jobs;
  for (const Unit &Source : Units) {
    Job Next{Source, Side::Host};
    if (!Source.Flags.Architectures.empty())
      Next.Architecture = Source.Flags.Architectures.front();
    Jobs.push_back(Next);
    Next.Target = Side::Device;
    if (Source.Flags.Lang == Language::Cuda)
      Jobs.push_back(std::move(Next));
  }
  std::vector<JobResult> Results = runWith(Jobs, Setting, Work, Run);
  std::vector<Job> More;
  for (auto [Done, Result] : zip(Jobs, Results))
    if (Done.Target == Side::Device && Result.Parse.DependsOnArchitecture)
      for (const std::string &Other : Done.Source.Flags.Architectures)
        if (Other != Done.Architecture)
          More.push_back({Done.Source, Side::Device, Other});
  move(Results, std::back_inserter(Into.Results));
  move(runWith(More, Setting, Work, Run), std::back_inserter(Into.Results));
  move(Jobs, std::back_inserter(Into.Jobs));
  move(More, std::back_inserter(Into.Jobs));
}

/// A source that another one includes, as in a unity build, need not parse on
/// its own.
void dropIncludedSources(Survey &Facts) {
  StringSet<> Included;
  for (auto [Done, Result] : zip(Facts.Jobs, Facts.Results))
    for (const FileStamp &Stamp : Result.Parse.FilesRead)
      if (isComplete(Result) && Stamp.File != Done.Source.File)
        Included.insert(Stamp.File);
  for (size_t I = Facts.Jobs.size(); I-- > 0;)
    if (Included.contains(Facts.Jobs[I].Source.File) &&
        !isComplete(Facts.Results[I])) {
      Facts.Jobs.erase(Facts.Jobs.begin() + I);
      Facts.Results.erase(Facts.Results.begin() + I);
    }
}

/// A header that nothing includes need not stand on its own: then it is left
/// out, and listed.
void surveyLoneHeaders(StringRef Setting, const Task &Work,
                       const RunOptions &Run, Survey &Into,
                       std::vector<ReviewItem> &Review) {
  StringSet<> Read;
  for (const JobResult &Result : Into.Results)
    for (const FileStamp &Stamp : Result.Parse.FilesRead)
      Read.insert(Stamp.File);
  std::vector<Unit> Unread;
  copy_if(Into.Sources.Headers, std::back_inserter(Unread),
          [&](const Unit &Header) {
            return !Read.contains(Header.File) && !isRuntimeHeader(Header.File);
          });
  Survey Lone{Into.Sources, {}, {}, Into.Texts};
  surveyUnits(Unread, Setting, Work, Run, Lone);
  StringSet<> Broken;
  for (auto [Done, Result] : zip(Lone.Jobs, Lone.Results))
    if (!isComplete(Result) && Broken.insert(Done.Source.File).second)
      Review.push_back({Done.Source.File, 1,
                        "no unit includes this header, and it does not parse "
                        "on its own"});
  for (auto [Done, Result] : zip(Lone.Jobs, Lone.Results))
    if (!Broken.contains(Done.Source.File) || Into.Sources.Units.empty()) {
      Into.Jobs.push_back(std::move(Done));
      Into.Results.push_back(std::move(Result));
    }
}

std::vector<FileReport> reportOnUnits(const Survey &Facts) {
  std::map<std::string, FileReport> Reports;
  for (auto [Done, Result] : zip(Facts.Jobs, Facts.Results))
    Reports.try_emplace(Done.Source.File, FileReport{Done.Source.File})
        .first->second.add(Result.Parse);
  auto Sorted = make_second_range(Reports);
  return {Sorted.begin(), Sorted.end()};
}

/// Lines are added near the top of a file, so a changed run of lines is matched
/// from its end.
unsigned movedLine(ArrayRef<LineChange> Changes, unsigned Line) {
  const LineChange *After =
      partition_point(Changes, [&](const LineChange &Change) {
        return Change.OldBegin < Line;
      });
  if (After == Changes.begin())
    return Line;
  const LineChange &Last = *std::prev(After);
  return std::max<int64_t>(int64_t(Line + Last.NewEnd) - int64_t(Last.OldEnd),
                           1);
}

void moveLines(std::vector<ReviewItem> &Review, StringRef File, StringRef Old,
               StringRef New) {
  std::optional<std::vector<LineChange>> Changes;
  auto Move = [&](StringRef In, unsigned &Line) {
    if (In != File)
      return;
    if (!Changes)
      Changes = diffLines(Old, New);
    Line = movedLine(*Changes, Line);
  };
  for (ReviewItem &Item : Review) {
    Move(Item.File, Item.Line);
    Move(Item.CauseFile, Item.CauseLine);
  }
}

Error applyPlan(MigrationPlan &Plan, Survey &Facts,
                std::map<std::string, FileChange> &Changes,
                std::vector<ReviewItem> &Review) {
  std::map<std::string, std::vector<Edit>> ByFile;
  for (Edit &Change : Plan.Edits)
    ByFile[Change.File].push_back(std::move(Change));
  std::map<std::string, uint64_t> Hashes;
  for (const JobResult &Result : Facts.Results)
    for (const FileStamp &Stamp : Result.Parse.FilesRead)
      if (ByFile.contains(Stamp.File) && !Changes.contains(Stamp.File))
        Hashes[Stamp.File] = Stamp.Hash;
  for (auto &[File, Edits] : ByFile) {
    StringRef Old = Facts.Texts.get(File).text();
    if (Hashes.contains(File) && Hashes[File] != xxh3_64bits(Old))
      return createStringError(displayPath(File) +
                               " changed while it was being analysed");
    Expected<std::string> New = applyEdits(Old, std::move(Edits));
    if (!New)
      return createStringError(displayPath(File) + ": " +
                               toString(New.takeError()));
    Plan.NewFiles[File] = std::move(*New);
  }
  for (auto &[File, Text] : Plan.NewFiles) {
    StringRef Old = Facts.Texts.get(File).text();
    if (Old == Text)
      continue;
    auto [Entry, IsNew] = Changes.try_emplace(File, FileChange{File});
    if (IsNew && sys::fs::exists(File))
      Entry->second.Before = Old.str();
    moveLines(Review, File, Old, Text);
    Entry->second.After = Text;
    Facts.Texts.set(File, std::move(Text));
  }
  return Error::success();
}

Error checkResult(ArrayRef<Job> Jobs, StringRef Setting, const Overlay &Texts,
                  const RunOptions &Run, std::vector<ParseProblem> &Errors) {
  Task Parsing{
      "", {Texts}, [](const Job &, ParsedUnit &) { return std::string(); }};
  std::vector<JobResult> Results = runWith(Jobs, Setting, Parsing, Run);
  auto Failed = find_if_not(Results, isComplete);
  if (Failed == Results.end())
    return Error::success();
  for (const JobResult &Result : Results)
    append_range(Errors, Result.Parse.Problems);

  std::string Message =
      "nothing was written, because the migrated " +
      displayPath(Jobs[Failed - Results.begin()].Source.File) +
      " would not compile";
  if (!Setting.empty())
    Message += " with -D" + Setting.str();
  for (const ParseProblem &Problem :
       ArrayRef(Failed->Parse.Problems).take_front(5)) {
    const Place &Where = Problem.Where;
    Message += formatv("\n{0}:{1}: {2}", displayPath(Where.File), Where.Line,
                       Problem.Cause);
    if (auto Text = Texts.find(Where.File); Text != Texts.end())
      Message +=
          "\n  " + SourceFile(Text->second).line(Where.Line).trim().str();
  }
  return createStringError(Message +
                           "\nhelp: leave that code out with --keep, or with a "
                           "'// floatclean: keep' comment");
}

void restoreLines(MutableArrayRef<ParseProblem> Errors,
                  const std::map<std::string, FileChange> &Changes) {
  auto Restore = [&](Place &Where) {
    auto Found = Changes.find(Where.File);
    if (Found == Changes.end())
      return;
    const FileChange &Change = Found->second;
    if (Change.Before)
      Where.Line =
          movedLine(diffLines(Change.After, *Change.Before), Where.Line);
  };
  for (ParseProblem &Error : Errors) {
    Restore(Error.Where);
    for_each(Error.Via, Restore);
  }
}

/// If the result does not parse, `Errors` says why.
Expected<MigrationResult> attempt(const Project &Input, Migration &Kind,
                                  const RunOptions &Run,
                                  std::vector<ParseProblem> &Errors) {
  MigrationResult Result;
  SourceFiles Texts;
  Overlay Migrated;
  std::map<std::string, FileChange> Changes;
  std::vector<Job> Affected;
  MigrationPlan Plan;
  do {
    Task Work = Kind.task();
    Work.Parse.Overlay = Migrated;
    Survey Facts{Input, {}, {}, Texts};
    surveyUnits(Input.Units, Kind.surveySetting(), Work, Run, Facts);
    dropIncludedSources(Facts);
    surveyLoneHeaders(Kind.surveySetting(), Work, Run, Facts, Result.Review);
    Result.Files = reportOnUnits(Facts);
    if (!Result.isComplete())
      return MigrationResult{Result.Files};
    if (Error Failed = Kind.plan(Facts).moveInto(Plan))
      return Failed;
    move(Plan.Review, std::back_inserter(Result.Review));
    append_range(Result.Summary, Plan.Summary);
    append_range(Result.Warnings, Plan.Warnings);
    if (Error Failed = applyPlan(Plan, Facts, Changes, Result.Review))
      return Failed;

    for (const auto &[File, Change] : Changes)
      Migrated[File] = Change.After;
    Affected.clear();
    for (auto [Done, Parsed] : zip(Facts.Jobs, Facts.Results))
      if (any_of(Parsed.Parse.FilesRead, [&](const FileStamp &Stamp) {
            return !Stamp.IsSystem && Changes.contains(Stamp.File);
          }))
        Affected.push_back(Done);
  } while (Kind.hasAnotherStage());

  if (Plan.Settings.empty())
    Plan.Settings.emplace_back();
  for (const std::string &Setting : Plan.Settings)
    if (Error Failed = checkResult(Affected, Setting, Migrated, Run, Errors)) {
      restoreLines(Errors, Changes);
      return Failed;
    }
  move(make_second_range(Changes), std::back_inserter(Result.Changes));
  sort(Result.Review);
  Result.Review.erase(unique(Result.Review), Result.Review.end());
  return Result;
}

} // namespace

std::string ReviewItem::text() const {
  if (CauseFile.empty())
    return Reason;
  return formatv("{0} ({1}:{2})", Reason, displayPath(CauseFile), CauseLine);
}

bool MigrationResult::isComplete() const {
  return all_of(Files, [](const FileReport &Report) {
    return Report.Status == ParseStatus::Complete;
  });
}

std::vector<ReviewItem> MigrationResult::reviewBeforeChanges() const {
  std::vector<ReviewItem> Moved = Review;
  for (const FileChange &Change : Changes)
    if (Change.Before)
      moveLines(Moved, Change.File, Change.After, *Change.Before);
  return Moved;
}

Expected<MigrationResult> runMigration(const Project &Input, Migration &Kind,
                                       const RunOptions &Run) {
  // Each attempt parses the project anew, and sees a few errors of each unit.
  constexpr unsigned MaxAttempts = 10;
  for (unsigned Count = 1;; ++Count) {
    std::vector<ParseProblem> Errors;
    Expected<MigrationResult> Result = attempt(Input, Kind, Run, Errors);
    if (Result || Count == MaxAttempts || !Kind.retreatFrom(Errors))
      return Result;
    consumeError(Result.takeError());
  }
}

} // namespace floatclean
