// The `check` command, less its options and its printing.

#ifndef FLOATCLEAN_LINT_RUNCHECK_H
#define FLOATCLEAN_LINT_RUNCHECK_H

#include "floatclean/Lint/CheckResult.h"
#include "floatclean/Lint/Shard.h"

namespace floatclean {

enum class FixMode { None, Preview, Write };

struct CheckRequest {
  FindingFilter Filter;
  std::optional<Shard> Part;
  FixMode Fixing = FixMode::None;
  bool UnsafeFixes = false;
  bool ExportFixes = false;
  /// The baseline that takes in the findings; `-` for one that is only
  /// returned.
  std::string WriteBaseline;
};

/// The fixes that the reported findings offer.
struct FixesLeft {
  size_t Safe = 0;
  size_t Unsafe = 0;
  /// For each that lies outside the given paths, its file; sorted.
  std::vector<std::string> Elsewhere;
};

struct CheckRun {
  /// What remains once the fixes are written, if they were.
  CheckResult Result;
  /// The text that `Result` refers to.
  Workspace Sources;
  /// What was written, or what would be.
  std::vector<FileChange> Changes;
  size_t FixCount = 0;
  FixesLeft Left;
  /// The fixes that were dropped, and why.
  std::vector<std::string> FixRemarks;
  /// Every finding, but with only the fixes that `--fix` would apply first.
  std::vector<Finding> Exported;
  std::string BaselineText;
  /// What could not be written. The findings stand nevertheless.
  std::vector<std::string> Failures;
};

CheckRun checkProject(Project Input, const CheckRequest &Request,
                      const RunOptions &Run);

} // namespace floatclean

#endif
