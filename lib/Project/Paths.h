// Absolute paths, and what a file's name says about it.

#ifndef FLOATCLEAN_LIB_PROJECT_PATHS_H
#define FLOATCLEAN_LIB_PROJECT_PATHS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace floatclean {

/// `Path` as seen from `Dir`. Links are resolved only if it holds `..`.
std::string joinPath(llvm::StringRef Dir, llvm::StringRef Path);

/// With symbolic links resolved; only tidied if the path does not exist.
std::string realPath(llvm::StringRef Path);

/// Whether `Path` is `Dir` or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Dir);

/// `Path`, then each folder above it, as far as `Top`.
llvm::SmallVector<llvm::StringRef, 12>
pathAndParents(llvm::StringRef Path, llvm::StringRef Top = "/");

/// The same, from `Top` down.
llvm::SmallVector<llvm::StringRef, 12> pathsDownTo(llvm::StringRef Path,
                                                   llvm::StringRef Top);

/// The entries of a folder, sorted; none if it cannot be read.
std::vector<std::string> listFolder(llvm::StringRef Dir);

/// The steps up and down the tree between two paths; a step up counts for
/// more, so that relatives come before strangers.
unsigned pathDistance(llvm::StringRef From, llvm::StringRef To);

enum class FileKind {
  Other,
  CudaSource,
  CxxSource,
  CSource,
  CudaHeader,
  Header
};

FileKind fileKind(llvm::StringRef Path);

inline bool isHeader(FileKind Kind) {
  return Kind == FileKind::CudaHeader || Kind == FileKind::Header;
}

} // namespace floatclean

#endif
