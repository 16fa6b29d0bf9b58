// The headers of include/floatclean/runtime, which are compiled into the
// program so that a migration can copy them.

#ifndef FLOATCLEAN_CORE_RUNTIMEHEADERS_H
#define FLOATCLEAN_CORE_RUNTIMEHEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace floatclean {

struct RuntimeHeader {
  /// As in `double_single/type.h`.
  llvm::StringLiteral Path;
  llvm::StringLiteral Text;

  /// The part of the runtime that it belongs to, as in `double_single`.
  llvm::StringRef stem() const {
    return Path.take_front(Path.find_first_of("./"));
  }
};

llvm::ArrayRef<RuntimeHeader> runtimeHeaders();

/// Whether `File` is one of them, installed or copied by a migration of any
/// version.
bool isRuntimeHeader(llvm::StringRef File);

} // namespace floatclean

#endif
