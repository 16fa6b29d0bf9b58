// Runs a request in a worker process, so that a crash, a hang or a lack of
// memory costs only that request.
//
// A worker is this program, started anew. It inherits no memory, so the caller
// may have threads, and all that the worker needs must be in the request.

#ifndef FLOATCLEAN_SUPPORT_WORKERS_H
#define FLOATCLEAN_SUPPORT_WORKERS_H

#include "floatclean/Support/RunOptions.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>

namespace floatclean {

struct WorkerResult {
  /// Unset if the worker did not finish; `Cause` and `Help` then say why.
  std::optional<std::string> Output;
  std::string Cause;
  std::string Help;
};

/// Waits for the answer. Several threads may call this at once.
WorkerResult runInWorker(llvm::StringRef Request, const RunOptions &Options);

/// `main` must call this first. In a worker it answers the request with
/// `Serve`, on a large stack, and ends the process. Anywhere else it returns.
void serveIfWorker(llvm::ArrayRef<const char *> Arguments,
                   llvm::function_ref<std::string(llvm::StringRef)> Serve);

} // namespace floatclean

#endif
