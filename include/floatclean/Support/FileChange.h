// Reads files, and writes a set of them all at once or not at all.

#ifndef FLOATCLEAN_SUPPORT_FILECHANGE_H
#define FLOATCLEAN_SUPPORT_FILECHANGE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <optional>

namespace floatclean {

/// Null if `Path` is no readable regular file. It is never mapped, since
/// another process may cut it short meanwhile.
std::unique_ptr<llvm::MemoryBuffer> readRegularFile(const llvm::Twine &Path);

/// A number that changes whenever the file is written or replaced, even if its
/// modification time is set back. It is 0 if the file is missing, or so new
/// that a coarse clock could hide another change.
uint64_t fileVersion(const std::string &Path);

struct FileChange {
  /// Absolute.
  std::string File;
  /// What the file held when it was analysed; unset for a new file.
  std::optional<std::string> Before;
  std::string After;
};

/// Writes all of `Changes` or none, making folders as needed. Fails if a file
/// is read-only or no longer holds its `Before`. Each file is replaced in one
/// step and keeps its permissions, its owner and the symbolic links to it.
/// Signals wait until it is done.
llvm::Error writeChanges(llvm::ArrayRef<FileChange> Changes);

} // namespace floatclean

#endif
