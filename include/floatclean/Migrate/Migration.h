// What all migrations share. Each one surveys the program, makes a plan,
// applies it in memory and validates the result. Only `writeMigration` touches
// a file.

#ifndef FLOATCLEAN_MIGRATE_MIGRATION_H
#define FLOATCLEAN_MIGRATE_MIGRATION_H

#include "floatclean/Core/FileReport.h"
#include "floatclean/Core/Workspace.h"
#include "floatclean/Engine/Task.h"
#include "floatclean/Project/Project.h"
#include <map>
#include <set>

namespace floatclean {

/// Something that was kept, or that a person should look at.
struct ReviewItem {
  std::string File;
  unsigned Line = 0;
  std::string Reason;
  /// Where the reason lies, if that is another line.
  std::string CauseFile;
  unsigned CauseLine = 0;

  /// `Reason`, with the place of the cause.
  std::string text() const;

  auto operator<=>(const ReviewItem &) const = default;
};

/// One reason behind any number of review items.
struct RootCause {
  /// Where it lies, and what it is.
  ReviewItem At;
  std::string Cure;
  /// Its part of the FP64 that remains in device code, from 0 to 1.
  double Fp64Share = 0;
  /// How many other lines have the same cause.
  size_t OtherPlaces = 0;
  /// It is about something that changes, and may be wrong in a way that a test
  /// on a few inputs need not show.
  bool NeedsReading = false;
};

struct MigrationPlan {
  /// In selected files. They neither overlap nor start at the same offset.
  std::vector<Edit> Edits;
  /// Whole files by absolute path. One that exists is replaced.
  std::map<std::string, std::string> NewFiles;
  std::vector<ReviewItem> Review;
  /// The most important first.
  std::vector<RootCause> Causes;
  /// Sentences that sum up the result for the user.
  std::vector<std::string> Summary;
  std::vector<std::string> Warnings;
};

/// The project with the facts of its jobs. A CUDA unit has a host job and at
/// least one device job.
struct Survey {
  const Project &Sources;
  std::vector<JobResult> Results;
  /// The text that the jobs read.
  Workspace Texts;
};

struct MigrationResult {
  /// The units. If one is not complete, nothing has changed.
  std::vector<FileReport> Files;
  /// The migrated text.
  Workspace Texts;
  /// With the lines that the files have on disk.
  std::set<ReviewItem> Review;
  std::vector<RootCause> Causes;
  std::vector<std::string> Summary;
  std::vector<std::string> Warnings;

  bool isComplete() const;
  /// `Item` with the lines that the files have in `Texts`.
  ReviewItem afterChanges(ReviewItem Item) const;
};

/// Surveys the text that `Result` has so far, and records there how each unit
/// parsed. A header that nothing includes need not parse on its own, nor need a
/// source that the compile database does not list: it is then left out, and
/// listed for review.
Survey surveyProgram(const Project &Input, const Task &TheTask,
                     const RunOptions &Run, MigrationResult &Result);

/// The two halves of `surveyProgram`, for a migration that can do without some
/// of the units. If one of `Jobs` is not complete, the second empties `Result`.
Survey surveyAllUnits(const Project &Input, const Task &TheTask,
                      const RunOptions &Run, MigrationResult &Result);
void reportUnits(llvm::ArrayRef<JobResult> Jobs, MigrationResult &Result);

/// Adds the plan, which was made from `Surveyed`, to `Result`. Fails if a file
/// to be edited was saved during the run.
llvm::Error applyPlan(MigrationPlan Plan, const Survey &Surveyed,
                      MigrationResult &Result);

/// Writes all of the changes or none. Unless `AllowDirty` is set, it fails if
/// git could not bring back the project as it is now. Outside any repository it
/// saves a patch that undoes the changes, and names that in the summary.
llvm::Error writeMigration(MigrationResult &Result, const Project &Input,
                           bool AllowDirty);

} // namespace floatclean

#endif
