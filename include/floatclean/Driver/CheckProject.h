// Runs the checks over a project and decides what is reported.

#ifndef FLOATCLEAN_DRIVER_CHECKPROJECT_H
#define FLOATCLEAN_DRIVER_CHECKPROJECT_H

#include "floatclean/Core/FileReport.h"
#include "floatclean/Core/SourceFiles.h"
#include "floatclean/Driver/Baseline.h"
#include "floatclean/Driver/ChangedLines.h"
#include "floatclean/Driver/JobRunner.h"
#include "floatclean/Project/Project.h"
#include <set>

namespace floatclean {

/// One job and what the checks made of it.
struct CheckedJob {
  Job Work;
  ParseReport Parse;
  CheckFacts Facts;
  unsigned ErrorCount = 0;

  bool reads(llvm::StringRef File) const;
};

/// Runs every check on each job. `Overlay` stands in for files on disk.
std::vector<CheckedJob>
checkJobs(llvm::ArrayRef<Job> Jobs, const RunOptions &Run,
          const std::map<std::string, std::string> &Overlay = {});

/// Checks the device side of each unit, once for each of its architectures that
/// may see other code.
std::vector<CheckedJob> checkUnits(llvm::ArrayRef<Unit> Units,
                                   const RunOptions &Run);

/// The user's files that were read by the jobs that did not fail.
std::set<std::string> filesRead(llvm::ArrayRef<CheckedJob> Jobs);

/// Checks the project's units, then the headers that none of them read.
std::vector<CheckedJob> checkAllUnits(const Project &Input,
                                      const RunOptions &Run);

/// Which findings the user wants to hear of.
struct FindingFilter {
  /// `--checks`: globs separated by commas, applied after the settings' own.
  std::string Checks;
  bool IgnoreFolded = false;
  std::optional<Baseline> Known;
  std::optional<ChangedLines> Changed;
};

/// Everything here is sorted by place and lies in the files that the project
/// reports on. One that is not selected is listed only if it has findings.
struct CheckResult {
  std::vector<FileReport> Files;
  std::vector<Finding> Findings;
  /// Found, but silenced by a NOLINT comment.
  std::vector<Finding> Suppressed;
  /// Found, but left out by the filter or the settings.
  std::vector<Finding> Unwanted;
  /// How many of those the baseline lists.
  size_t InBaseline = 0;
  std::vector<SilentRegion> SilentRegions;
  /// Things to tell the user that belong to no selected file's status.
  std::vector<std::string> Remarks;
};

/// Merges the jobs' facts and sorts the findings into reported and not.
CheckResult summarize(llvm::ArrayRef<CheckedJob> Jobs, const Project &Input,
                      const FindingFilter &Filter, SourceFiles &Sources);

/// `checkAllUnits`, then `summarize`.
CheckResult checkProject(const Project &Input, const FindingFilter &Filter,
                         const RunOptions &Run, SourceFiles &Sources);

} // namespace floatclean

#endif
