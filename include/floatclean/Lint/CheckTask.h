#ifndef FLOATCLEAN_LINT_CHECKTASK_H
#define FLOATCLEAN_LINT_CHECKTASK_H

#include "floatclean/Core/CheckFacts.h"
#include "floatclean/Engine/Task.h"

namespace floatclean {

/// Runs every check. Its facts are `CheckFacts`, and are empty for the host
/// side.
Task checkTask();

/// Merges the facts of that task, as `mergeFacts` does.
CheckFacts mergeCheckFacts(llvm::ArrayRef<JobResult> Results);

} // namespace floatclean

#endif
