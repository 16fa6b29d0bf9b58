// From edits to new file contents, and from those to the disk.

#ifndef FLOATCLEAN_CORE_FILECHANGE_H
#define FLOATCLEAN_CORE_FILECHANGE_H

#include "floatclean/Core/Finding.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace floatclean {

/// The text of `Change` with its line ends spelt as they are around it in
/// `Source`.
std::string textToInsert(const Edit &Change, llvm::StringRef Source);

/// Applies `Edits`, whose `File` is ignored, in the order of their offsets.
/// Identical edits count once. Fails if two overlap, if two insert at one
/// offset, or if one lies outside `Source`. No other byte changes.
llvm::Expected<std::string> applyEdits(llvm::StringRef Source,
                                       std::vector<Edit> Edits);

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
