// What a command's architecture flags amount to.

#ifndef FLOATCLEAN_LIB_PROJECT_ARCHITECTURES_H
#define FLOATCLEAN_LIB_PROJECT_ARCHITECTURES_H

#include "floatclean/Project/FlagReader.h"

namespace floatclean {

/// Whether this is `all` or `all-major`.
bool isArchitectureSet(llvm::StringRef Name);

/// Sets the architectures of `Source`. What `all` holds depends on its toolkit.
/// `native`, and names that are no architectures, add nothing.
/// It takes only those of `Maker`.
void setArchitectures(Unit &Source, llvm::ArrayRef<CodeRequest> Requests,
                      Vendor Maker);

bool namesVendor(llvm::ArrayRef<CodeRequest> Requests, Vendor Maker);

} // namespace floatclean

#endif
