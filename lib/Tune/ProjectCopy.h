// The folders in which candidates are built and run. Each starts as a fresh
// copy of the project, so no object file or result outlives its candidate.

#ifndef FLOATCLEAN_LIB_TUNE_PROJECTCOPY_H
#define FLOATCLEAN_LIB_TUNE_PROJECTCOPY_H

#include "floatclean/Core/Workspace.h"
#include "floatclean/Support/Scratch.h"
#include <set>

namespace floatclean::tune {

/// What there is to copy.
struct TreeListing {
  enum class Kind { Folder, File, Link };
  struct Entry {
    /// Relative to the root.
    std::string Path;
    Kind What = Kind::File;
    uint64_t Bytes = 0;
    int64_t Modified = 0;

    auto operator<=>(const Entry &) const = default;
  };

  std::string Root;
  /// A folder comes before what it holds.
  std::vector<Entry> Entries;
  uint64_t Bytes = 0;
  /// Whether a configured build folder was left out. It holds absolute paths,
  /// which would lead the build back to the project.
  bool LacksBuildFolder = false;
};

/// Lists `Root`. If that is empty: the repository if it is small, or else the
/// smallest folder that holds the current one and `Sources`. Leaves out `.git`
/// and `CacheDir`, and fails if the rest is too large.
llvm::Expected<TreeListing> listProject(llvm::StringRef Root,
                                        const std::set<std::string> &Sources,
                                        llvm::StringRef CacheDir);

/// A temporary folder for the copies. This also removes those that killed runs
/// have left.
llvm::Expected<Scratch> createCopiesFolder();

/// Makes `Folder` a copy of the tree, with the overlay of `Texts`. `Sources`
/// become newer than all else, so that `make` compiles them.
llvm::Error copyProject(const TreeListing &Tree, const Workspace &Texts,
                        const std::set<std::string> &Sources,
                        llvm::StringRef Folder);

/// What the copy in `Folder` holds now.
TreeListing listCopy(llvm::StringRef Folder);

/// Takes back what runs did to the copy that `Built` lists: removes the files
/// that they made, and copies again those of the project that they changed.
llvm::Error restoreCopy(const TreeListing &Tree, const TreeListing &Built);

} // namespace floatclean::tune

#endif
