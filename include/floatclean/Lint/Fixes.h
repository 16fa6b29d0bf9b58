// Works out the fixed text of a project in memory.
//
// Each round takes the fixes that do not overlap, drops those that the
// Validator rejects, and checks the new text. One fix can uncover the next: in
// `f(g(x * 0.5) * 0.5)` the outer one may have to wait for the second round.

#ifndef FLOATCLEAN_LINT_FIXES_H
#define FLOATCLEAN_LINT_FIXES_H

#include "floatclean/Lint/CheckResult.h"

namespace floatclean {

struct FixOptions {
  bool Unsafe = false;
  /// Take only fixes that do not overlap, so that all refer to today's text.
  bool OneRound = false;
  /// Take only the fix of the finding with this place and check.
  std::optional<std::pair<Place, std::string>> Only;
};

/// A finding's check, file, function, line and text, which stay the same from
/// round to round while its offsets move. Unlike a fingerprint, this survives
/// another fix on the same line.
using FindingKey =
    std::tuple<std::string, std::string, std::string, unsigned, std::string>;

FindingKey keyOf(const Finding &Found, const Workspace &Sources);

struct FixPlan {
  /// The findings that were fixed, each placed in the text of its round.
  std::vector<Finding> Fixed;
  /// The fixes that were dropped, and why.
  std::vector<std::string> Remarks;
  /// Those of them that failed when they were tried, with the reason alone.
  std::map<FindingKey, std::string> Dropped;
  /// The jobs and the text with the fixes.
  std::vector<JobResult> Jobs;
  Workspace Sources;

  /// Writes all of the fixed files, or none.
  llvm::Error write() const;
};

/// Fixes what `Filter` lets through until nothing is left to fix. A fix is
/// taken whole or not at all, and only if every unit that reads it parses as
/// well as before, for the device and for the host. A safe fix of numbers must
/// also leave the structure of the code as it is.
FixPlan planFixes(llvm::ArrayRef<JobResult> Jobs, const Project &Input,
                  const Workspace &Sources, const FindingFilter &Filter,
                  const FixOptions &Options, const RunOptions &Run);

} // namespace floatclean

#endif
