// Runs jobs in worker processes, so that a crash or a hang costs one unit.

#ifndef FLOATCLEAN_DRIVER_JOBRUNNER_H
#define FLOATCLEAN_DRIVER_JOBRUNNER_H

#include "floatclean/Driver/Workers.h"
#include "floatclean/Frontend/Parse.h"
#include "llvm/ADT/ArrayRef.h"
#include <functional>

namespace floatclean {

/// What to learn from each syntax tree.
struct Task {
  /// Names the task and every option of it that can change its result. Empty
  /// means that results are not cached.
  std::string CacheKey;
  /// Its `CacheDir` is taken from the run's options.
  ParseOptions Parse;
  /// Runs in the worker and returns serialised facts (Core/Serialize.h).
  std::function<std::string(const Job &, ParsedUnit &)> Analyse;
};

struct JobResult {
  /// A crash or a timeout is a failed parse that names it as the cause.
  ParseReport Parse;
  /// Empty if the parse failed.
  std::string Facts;
};

/// Returns one result for each job, in the same order.
std::vector<JobResult> runJobs(llvm::ArrayRef<Job> Jobs, const Task &Work,
                               const RunOptions &Options);

} // namespace floatclean

#endif
