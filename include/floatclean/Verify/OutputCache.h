// Keeps a compiler's output from one run to the next. An entry holds the
// programs' own texts and not our reading of them, so it stays good when
// floatclean changes, and `verify` and `report` share it.
//
// A compiler does not tell where it looked for a header in vain. The key makes
// up for that: it lists the user's files that this run's parse found, so a new
// header that hides another changes it.

#ifndef FLOATCLEAN_VERIFY_OUTPUTCACHE_H
#define FLOATCLEAN_VERIFY_OUTPUTCACHE_H

#include "floatclean/Support/Cache.h"
#include "floatclean/Verify/Backend.h"

namespace floatclean::verify {

/// The place of one compilation in the cache.
class OutputCache {
public:
  /// `Command` is all but the user's files that decides the output.
  OutputCache(const CompileRequest &Request, const Workspace &Files,
              const RunOptions &Run, llvm::StringRef Folder,
              llvm::StringRef Command);

  /// Unset if there is no entry, or if a file that was read has changed.
  std::optional<std::string> load();

  /// `FilesRead` are the files on the disk that the compiler read, beyond those
  /// of an entry that was loaded.
  void save(llvm::StringRef Output, llvm::ArrayRef<std::string> FilesRead);

private:
  const Workspace &Files;
  const bool IsOn;
  BlobStore Store;
  std::string Key;
  std::vector<FileStamp> Stamps;
};

} // namespace floatclean::verify

#endif
