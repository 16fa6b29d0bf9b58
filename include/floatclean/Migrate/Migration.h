// What a kind of migration provides to the `migrate` command. The command
// parses the project, checks the plan by parsing its result, and writes it.

#ifndef FLOATCLEAN_MIGRATE_MIGRATION_H
#define FLOATCLEAN_MIGRATE_MIGRATION_H

#include "floatclean/Core/SourceFiles.h"
#include "floatclean/Driver/JobRunner.h"
#include "floatclean/Project/Project.h"
#include <map>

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

struct MigrationPlan {
  /// In selected files. They neither overlap nor start at the same offset.
  std::vector<Edit> Edits;
  /// Whole files by absolute path. One that exists is replaced.
  std::map<std::string, std::string> NewFiles;
  std::vector<ReviewItem> Review;
  /// The result must parse with each of these `NAME=VALUE` macros in turn, or
  /// once as it stands if there are none.
  std::vector<std::string> Settings;
  /// Sentences that sum up the result for the user.
  std::vector<std::string> Summary;
  std::vector<std::string> Warnings;
};

/// The project with the facts of its jobs, all of which parsed completely. A
/// CUDA unit has a host job and at least one device job.
struct Survey {
  const Project &Sources;
  std::vector<Job> Jobs;
  std::vector<JobResult> Results;
  /// The text that the jobs read.
  SourceFiles &Texts;
};

class Migration {
public:
  virtual ~Migration() = default;

  /// What to learn from each job.
  virtual Task task() const = 0;
  /// A `NAME=VALUE` macro under which to read the project, or nothing.
  virtual std::string surveySetting() const { return {}; }
  /// May take the facts out of `Facts.Results` to save memory.
  virtual llvm::Expected<MigrationPlan> plan(Survey &Facts) = 0;
  /// Whether the result of the last plan is to be surveyed and planned anew.
  virtual bool hasAnotherStage() const { return false; }
  /// The result had these errors, whose lines are those of the files on disk.
  /// Returns whether a new start would avoid any of them.
  virtual bool retreatFrom(llvm::ArrayRef<ParseProblem> /*Errors*/) {
    return false;
  }
};

} // namespace floatclean

#endif
