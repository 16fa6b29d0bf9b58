#include "floatclean/Migrate/Migration.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Engine/Survey.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {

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

ReviewItem MigrationResult::afterChanges(ReviewItem Item) const {
  Item.Line = Texts.lineAfterEdits(Item.File, Item.Line);
  Item.CauseLine = Texts.lineAfterEdits(Item.CauseFile, Item.CauseLine);
  return Item;
}

/// Leaves out the files that do not parse and that the build does not compile.
static void dropUnbuiltFiles(const Project &Input, std::vector<JobResult> &Jobs,
                             MigrationResult &Result) {
  std::map<std::string, ReviewItem> Broken;
  for (const JobResult &Done : Jobs) {
    bool IsHeader = Done.Input.Source.IsHeader;
    if (Done.Parse.isComplete() ||
        !(IsHeader || Input.UnlistedFiles.contains(Done.file())))
      continue;
    ReviewItem Item{Done.file(), 1,
                    IsHeader ? "no unit includes this header, and it does not "
                               "parse on its own"
                             : "not migrated: the compile database does not "
                               "list this file, and it does not parse"};
    // If it parsed before an earlier pass changed the text, that pass broke it.
    if (!Result.Texts.hasOverlay() || Result.Review.contains(Item))
      Broken.emplace(Done.file(), std::move(Item));
  }
  erase_if(Jobs,
           [&](const JobResult &Done) { return Broken.contains(Done.file()); });
  if (!Broken.empty() && !Result.Review.contains(Broken.begin()->second))
    Result.Causes.push_back(
        {.At = Broken.begin()->second,
         .Cure =
             "if another build uses it, migrate again with that one's flags",
         .OtherPlaces = Broken.size() - 1});
  for (ReviewItem &Item : make_second_range(Broken))
    Result.Review.insert(std::move(Item));
}

Survey surveyAllUnits(const Project &Input, const Task &TheTask,
                      const RunOptions &Run, MigrationResult &Result) {
  Project WithoutRuntime = Input;
  erase_if(WithoutRuntime.Headers,
           [](const Unit &Header) { return isRuntimeHeader(Header.File); });
  Survey Surveyed{Input,
                  survey(WithoutRuntime, TheTask, Result.Texts, Run,
                         SurveyScope::WholeProgram),
                  Result.Texts};
  // In a project of headers alone, they are the units.
  if (!Input.Units.empty())
    dropUnbuiltFiles(Input, Surveyed.Results, Result);
  return Surveyed;
}

void reportUnits(ArrayRef<JobResult> Jobs, MigrationResult &Result) {
  std::map<std::string, FileReport> Reports;
  for (const JobResult &Done : Jobs)
    Reports.try_emplace(Done.file(), FileReport{Done.file()})
        .first->second.add(Done.Parse);
  Result.Files.clear();
  append_range(Result.Files, make_second_range(Reports));
  if (!Result.isComplete())
    Result = {std::move(Result.Files)};
}

Survey surveyProgram(const Project &Input, const Task &TheTask,
                     const RunOptions &Run, MigrationResult &Result) {
  Survey Surveyed = surveyAllUnits(Input, TheTask, Run, Result);
  reportUnits(Surveyed.Results, Result);
  return Surveyed;
}

Error applyPlan(MigrationPlan Plan, const Survey &Surveyed,
                MigrationResult &Result) {
  const Workspace &Before = Surveyed.Texts;
  std::set<std::string> Stale =
      findStaleFiles(Surveyed.Results, Surveyed.Sources, Before);
  for (const Edit &Change : Plan.Edits)
    if (Stale.contains(Change.File))
      return createStringError(displayPath(Change.File) +
                               " changed while it was being analysed");
  Result.Texts = Before;
  if (Error Failure = Result.Texts.apply(std::move(Plan.Edits)))
    return Failure;
  for (auto &[File, Text] : Plan.NewFiles)
    Result.Texts.set(File, std::move(Text));
  auto BeforeEdits = [&](ReviewItem Item) {
    Item.Line = Before.lineBeforeEdits(Item.File, Item.Line);
    Item.CauseLine = Before.lineBeforeEdits(Item.CauseFile, Item.CauseLine);
    return Item;
  };
  for (ReviewItem &Item : Plan.Review)
    Result.Review.insert(BeforeEdits(std::move(Item)));
  for (RootCause &Cause : Plan.Causes)
    Cause.At = BeforeEdits(std::move(Cause.At));
  for (RootCause &Known : Result.Causes)
    if (none_of(Plan.Causes,
                [&](const RootCause &Cause) { return Cause.At == Known.At; }))
      Plan.Causes.push_back(std::move(Known));
  Result.Causes = std::move(Plan.Causes);
  append_range(Result.Summary, Plan.Summary);
  append_range(Result.Warnings, Plan.Warnings);
  return Error::success();
}

} // namespace floatclean
