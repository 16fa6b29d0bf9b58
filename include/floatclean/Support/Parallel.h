#ifndef FLOATCLEAN_SUPPORT_PARALLEL_H
#define FLOATCLEAN_SUPPORT_PARALLEL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <string>

namespace floatclean {

/// Calls `Run(I)` for each of `Labels`, starting them in order, on at most
/// `Threads` threads; 0 means one for each core. A terminal shows the labels as
/// progress.
void runInParallel(llvm::ArrayRef<std::string> Labels, unsigned Threads,
                   llvm::function_ref<void(size_t)> Run);

} // namespace floatclean

#endif
