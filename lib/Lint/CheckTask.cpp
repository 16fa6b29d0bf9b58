#include "floatclean/Lint/CheckTask.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Core/Merge.h"

using namespace llvm;

namespace floatclean {

static const TaskKind RunChecks("check", [](const Job &TheJob, ParsedUnit &Unit,
                                            StringRef) {
  // The host side is parsed only to see whether it compiles.
  return serialize(TheJob.CompiledFor == Side::Device
                       ? runChecks(Unit.AST, {TheJob.target(), Unit.Errors})
                       : CheckFacts());
});

Task checkTask() { return RunChecks.task(); }

CheckFacts mergeCheckFacts(ArrayRef<JobResult> Results) {
  std::vector<CheckFacts> Facts;
  Facts.reserve(Results.size());
  for (const JobResult &Result : Results)
    Facts.push_back(Result.facts<CheckFacts>());
  return mergeFacts(std::move(Facts));
}

} // namespace floatclean
