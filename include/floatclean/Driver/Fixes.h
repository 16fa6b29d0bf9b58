// Works out the fixed text of a project in memory. Nothing here writes a file.

#ifndef FLOATCLEAN_DRIVER_FIXES_H
#define FLOATCLEAN_DRIVER_FIXES_H

#include "floatclean/Core/FileChange.h"
#include "floatclean/Driver/CheckProject.h"

namespace floatclean {

struct FixOptions {
  bool Unsafe = false;
  /// Take only fixes that do not overlap, so that all refer to today's text.
  bool OneRound = false;
};

struct FixPlan {
  /// Sorted by file.
  std::vector<FileChange> Changes;
  /// The findings that were fixed, each placed in the text of its round.
  std::vector<Finding> Fixed;
  /// The fixes that were dropped, and why.
  std::vector<std::string> Remarks;
  /// The jobs and the text as they are once `Changes` are written.
  std::vector<CheckedJob> Jobs;
  SourceFiles Sources;
};

/// Fixes what `Filter` lets through until nothing is left to fix. A fix is
/// taken whole or not at all, and only if every unit that reads it parses as
/// well as before, for the device and for the host.
FixPlan planFixes(llvm::ArrayRef<CheckedJob> Jobs, const Project &Input,
                  const FindingFilter &Filter, const FixOptions &Options,
                  const RunOptions &Run);

} // namespace floatclean

#endif
