// What is kept between runs. Any fault of the cache is a miss, never an error.

#ifndef FLOATCLEAN_SUPPORT_CACHE_H
#define FLOATCLEAN_SUPPORT_CACHE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <optional>

namespace floatclean {

/// Makes the folder that the environment selects. Every file below it is the
/// program's own and may be deleted at any time. Empty if there is no home.
std::string openCacheFolder();

/// Deletes the files with the oldest modification times until the folder is
/// within `$FLOATCLEAN_CACHE_SIZE` megabytes. Call it after adding to the
/// cache.
void pruneCache(llvm::StringRef CacheDir);

/// The program's ELF notes, which hold the linker's hash of its content. Unlike
/// a time stamp, that survives a fresh install on a CI runner.
std::string buildIdentity();

/// Bytes by key, of any length. Entries appear whole and carry a checksum, so
/// any number of processes may share a store or be killed while they use it.
class BlobStore {
public:
  /// `Kind` names a subfolder. With an empty `CacheDir` nothing is stored.
  BlobStore(llvm::StringRef CacheDir, llvm::StringRef Kind);

  std::optional<std::string> get(llvm::StringRef Key) const;
  void put(llvm::StringRef Key, llvm::StringRef Bytes) const;

  struct Blob {
    std::unique_ptr<llvm::MemoryBuffer> Owner;
    llvm::StringRef Bytes;
  };
  /// As `get`, without a copy. It is for workers: if some other program cuts
  /// the entry short meanwhile, the process ends.
  std::optional<Blob> map(llvm::StringRef Key) const;

  /// Calls `Make` once no other process is making the entry for `Key`, or not
  /// at all if the store cannot be written.
  void whileLocked(llvm::StringRef Key, llvm::function_ref<void()> Make) const;

private:
  std::string pathOf(llvm::StringRef Key) const;
  std::optional<Blob>
  open(llvm::StringRef Key,
       llvm::function_ref<
           std::unique_ptr<llvm::MemoryBuffer>(const llvm::Twine &)>
           Read) const;

  std::string Folder;
};

/// 32 hexadecimal digits that stand for `Bytes` in every version.
std::string digestOf(llvm::StringRef Bytes);

} // namespace floatclean

#endif
