#ifndef FLOATCLEAN_LIB_ENGINE_RESULTCACHE_H
#define FLOATCLEAN_LIB_ENGINE_RESULTCACHE_H

#include "floatclean/Engine/Task.h"
#include "floatclean/Support/Cache.h"

namespace floatclean {

/// What a worker returns, and what the cache keeps.
struct JobOutput {
  ParseReport Parse;
  std::string Facts;
  uint64_t Microseconds = 0;
};

/// The last outputs of the jobs of one task. Each job has two entries, so that
/// trying out edits does not evict the result for the files on disk. Either
/// serves any workspace in which the job's files are the same.
class ResultCache {
public:
  ResultCache(const Task &TheTask, const Workspace &Files,
              llvm::StringRef CacheDir);

  struct Lookup {
    std::optional<JobOutput> Current;
    /// How long the job took last time. One that never ran may be the longest.
    uint64_t Microseconds = UINT64_MAX;
  };
  Lookup find(const Job &TheJob) const;
  void store(const Job &TheJob, const JobOutput &Output) const;

private:
  std::string keyOf(const Job &TheJob, bool WithOverlay) const;

  const Workspace &Files;
  BlobStore Store;
  std::string TaskKey;
};

} // namespace floatclean

#endif
