// Narrows down which folders of an include path can have a header. Without a
// database each header may bring a folder, and to try each for each is
// quadratic.

#ifndef FLOATCLEAN_LIB_PROJECT_FOLDERINDEX_H
#define FLOATCLEAN_LIB_PROJECT_FOLDERINDEX_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"

namespace floatclean {

class FolderIndex {
public:
  /// A path of up to this many folders is simply searched.
  static constexpr size_t FewFolders = 64;

  /// In their order. From one call to the next, `Dirs` may only grow.
  llvm::SmallVector<llvm::StringRef>
  candidates(llvm::ArrayRef<std::string> Dirs, llvm::StringRef Header);

private:
  size_t Listed = 0;
  /// The indices of the folders that have an entry of each name.
  llvm::StringMap<llvm::SmallVector<unsigned, 1>> ByEntry;
};

} // namespace floatclean

#endif
