#include "floatclean/Migrate/RunMigration.h"
#include "floatclean/Core/Diff.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Core/Wording.h"
#include "floatclean/Migrate/AddedHeaders.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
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
void moveLines(std::vector<ReviewItem> &Review, StringRef File, StringRef Old,
               StringRef New) {
  std::optional<std::vector<LineChange>> Changes;
  auto Move = [&](StringRef In, unsigned &Line) {
    if (In != File)
      return;
    if (!Changes)
      Changes = diffLines(Old, New);
    auto After = partition_point(*Changes, [&](const LineChange &Change) {
      return Change.OldBegin < Line;
    });
    if (After != Changes->begin()) {
      const LineChange &Last = *std::prev(After);
      Line = std::max<int64_t>(
          int64_t(Line + Last.NewEnd) - int64_t(Last.OldEnd), 1);
    }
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
                  const RunOptions &Run) {
  Task Parsing{
      "", {Texts}, [](const Job &, ParsedUnit &) { return std::string(); }};
  std::vector<JobResult> Results = runWith(Jobs, Setting, Parsing, Run);
  for (auto [Done, Result] : zip(Jobs, Results)) {
    if (isComplete(Result))
      continue;
    std::string Message = "nothing was written, because the migrated " +
                          displayPath(Done.Source.File) + " would not compile";
    if (!Setting.empty())
      Message += " with -D" + Setting.str();
    for (const auto &[Where, Cause, Cure] :
         ArrayRef(Result.Parse.Problems).take_front(5)) {
      Message +=
          formatv("\n{0}:{1}: {2}", displayPath(Where.File), Where.Line, Cause);
      if (auto Text = Texts.find(Where.File); Text != Texts.end())
        Message +=
            "\n  " + SourceFile(Text->second).line(Where.Line).trim().str();
    }
    return createStringError(
        Message + "\nhelp: leave that code out with --keep, or with a "
                  "'// floatclean: keep' comment");
  }
  return Error::success();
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
    if (Error Failed = checkResult(Affected, Setting, Migrated, Run))
      return Failed;
  move(make_second_range(Changes), std::back_inserter(Result.Changes));
  sort(Result.Review);
  Result.Review.erase(unique(Result.Review), Result.Review.end());
  return Result;
}

Error requireCommitted(const Project &Input, ArrayRef<FileChange> Changes) {
  std::string Folder = commonFolder(Input.SelectedFiles);
  StringRef Top = Folder;
  while (!Top.empty() && !sys::fs::exists(Top + "/.git"))
    Top = sys::path::parent_path(Top);
  if (Top.empty() || Changes.empty())
    return Error::success();
  Expected<std::string> Status =
      runGit(Folder, {"status", "--porcelain", "-z", "--no-renames",
                      "--untracked-files=all", "--", "."});
  if (!Status)
    return createStringError(toString(Status.takeError()) +
                             "\nhelp: --allow-dirty writes without asking git");
  for (StringRef Record : split(StringRef(*Status).rtrim('\0'), '\0')) {
    if (Record.empty())
      continue;
    SmallString<128> File(Top);
    sys::path::append(File, Record.substr(3));
    // An untracked file matters only if it is about to be overwritten.
    if (!Record.starts_with("??") ||
        any_of(Changes, [&](const FileChange &C) { return C.File == File; }))
      return createStringError(
          "nothing was written, because " + displayPath(File) +
          " has uncommitted changes\nhelp: commit or stash them, or pass "
          "--allow-dirty");
  }
  return Error::success();
}

} // namespace floatclean
