// The headers of include/floatclean/runtime, as they appear in a user's build.

#ifndef FLOATCLEAN_CORE_RUNTIMEHEADERS_H
#define FLOATCLEAN_CORE_RUNTIMEHEADERS_H

#include "llvm/ADT/StringRef.h"

namespace floatclean {

/// Whether `File` is one of them, installed or copied by a migration.
inline bool isRuntimeHeader(llvm::StringRef File) {
  llvm::StringRef Tail = File.rsplit("/floatclean/").second;
  Tail.consume_front("runtime/");
  return Tail == "double_single.h" || Tail.starts_with("double_single/") ||
         Tail == "vector_access.h";
}

} // namespace floatclean

#endif
