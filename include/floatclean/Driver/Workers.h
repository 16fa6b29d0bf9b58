// Runs pieces of work in forked processes, each under a time and memory limit.

#ifndef FLOATCLEAN_DRIVER_WORKERS_H
#define FLOATCLEAN_DRIVER_WORKERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>
#include <string>
#include <vector>

namespace floatclean {

struct RunOptions {
  /// 0 means one for each core.
  unsigned Workers = 0;
  /// Empty means no cache.
  std::string CacheDir;
  /// How long a worker may compute, and how long it may stand still. Waiting
  /// for a busy machine counts as neither. 0 means no limit.
  unsigned TimeoutSeconds = 120;
  /// Resident memory for each worker. 0 means no limit.
  unsigned MemoryMegabytes = 8192;
};

struct WorkerResult {
  /// Unset if the worker did not finish; `Cause` and `Cure` then say why.
  std::optional<std::string> Output;
  std::string Cause;
  std::string Cure;
};

/// Calls `Work(I)` for each of `Labels`, starting them in order, each in a
/// process of its own with a large stack. A terminal shows the labels as
/// progress. The caller must have no other threads. Programs that a worker
/// starts are killed with it, and while it waits for them it stands still.
std::vector<WorkerResult>
runInWorkers(llvm::ArrayRef<std::string> Labels,
             llvm::function_ref<std::string(size_t)> Work,
             const RunOptions &Options);

} // namespace floatclean

#endif
