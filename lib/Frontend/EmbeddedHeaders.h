// The files of lib/Frontend/headers, which are compiled into the program.

#ifndef FLOATCLEAN_FRONTEND_EMBEDDEDHEADERS_H
#define FLOATCLEAN_FRONTEND_EMBEDDEDHEADERS_H

#include "floatclean/Core/Job.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace floatclean {

/// The folder in which they appear to be.
inline constexpr llvm::StringLiteral EmbeddedRoot = "/floatclean-built-in";

/// Holds the stand-ins for PyTorch's headers, under the real ones' names.
inline constexpr llvm::StringLiteral PyTorchStandIns =
    "/floatclean-built-in/pytorch/include";

/// Stand in for HIP's runtime, and for the libraries that come apart from it.
inline constexpr llvm::StringLiteral HipStandIns = "/floatclean-built-in/hip",
                                     HipLibraryStandIns =
                                         "/floatclean-built-in/hip-libraries";

/// Whether the unit may include HIP's headers.
bool isOfferedHip(const Unit &Source);

void addEmbeddedHeaders(llvm::vfs::InMemoryFileSystem &Files,
                        const Unit &Source);

} // namespace floatclean

#endif
