// Gives Clang the `QuotedHeaders` and `AngledHeaders` of a unit as header maps,
// which it asks before the include folders.

#ifndef FLOATCLEAN_FRONTEND_HEADERMAPS_H
#define FLOATCLEAN_FRONTEND_HEADERMAPS_H

#include "floatclean/Core/Job.h"
#include "llvm/ADT/StringRef.h"

namespace floatclean {

struct HeaderMapFile {
  /// The option that takes it.
  llvm::StringRef Flag;
  /// A made-up path, which differs if the bytes do.
  std::string Path;
  std::string Bytes;
};

std::vector<HeaderMapFile> headerMapsOf(const CompileFlags &Flags);

} // namespace floatclean

#endif
