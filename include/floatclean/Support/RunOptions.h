#ifndef FLOATCLEAN_SUPPORT_RUNOPTIONS_H
#define FLOATCLEAN_SUPPORT_RUNOPTIONS_H

#include <stop_token>
#include <string>

namespace floatclean {

/// What a run may use of the machine.
struct RunOptions {
  /// How many jobs run at once; 0 means one for each core.
  unsigned Workers = 0;
  /// Empty means no cache.
  std::string CacheDir;
  /// How long a worker may compute, and how long it may stand still. Waiting
  /// for a busy machine counts as neither. 0 means no limit.
  unsigned TimeoutSeconds = 120;
  /// Resident memory for each worker. 0 means no limit.
  unsigned MemoryMegabytes = 8192;
  /// A request from any thread ends the jobs that run, and starts no more. They
  /// all count as failed.
  std::stop_token Stop;
  /// Otherwise the caller must keep the cache within its size.
  bool PrunesCache = true;
};

} // namespace floatclean

#endif
