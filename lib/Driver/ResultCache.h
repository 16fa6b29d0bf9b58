#ifndef FLOATCLEAN_LIB_DRIVER_RESULTCACHE_H
#define FLOATCLEAN_LIB_DRIVER_RESULTCACHE_H

#include "floatclean/Core/Cache.h"
#include "floatclean/Driver/JobRunner.h"

namespace floatclean {

inline auto fieldsOf(JobResult &V) { return std::tie(V.Parse, V.Facts); }

/// The last result of each job of one task, with what it was made from.
class ResultCache {
public:
  ResultCache(const Task &Work, const RunOptions &Options);

  struct Entry {
    JobResult Result;
    uint64_t Microseconds = 0;
  };

  /// Possibly stale.
  std::optional<Entry> find(const Job &Work) const;
  /// Whether a parse would find the disk as this one did.
  bool isCurrent(const ParseReport &Parse);
  void store(const Job &Work, const Entry &Finished) const;

private:
  std::string keyOf(const Job &Work) const;

  BlobStore Store;
  std::string TaskKey;
  DiskSnapshot Disk;
};

} // namespace floatclean

#endif
