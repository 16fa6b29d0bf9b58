// Asks git about the user's files.

#ifndef FLOATCLEAN_DRIVER_GIT_H
#define FLOATCLEAN_DRIVER_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace floatclean {

/// Returns what git prints in `Folder`, or fails with its complaint.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Words);

/// The deepest folder that holds all of `Files`.
std::string commonFolder(llvm::ArrayRef<std::string> Files);

} // namespace floatclean

#endif
