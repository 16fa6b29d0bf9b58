#include "floatclean/Lint/CheckTask.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Core/Merge.h"

using namespace llvm;

namespace floatclean {

static CheckFacts checkTree(const Job &TheJob, ParsedUnit &Unit) {
  // The host side is parsed only to see whether it compiles.
  if (TheJob.CompiledFor == Side::Host)
    return {};
  CheckFacts Facts = runChecks(Unit.AST, {TheJob.target(), Unit.Errors});
  // Each architecture then has a job of its own.
  if (Unit.DependsOnArchitecture)
    return Facts;
  // This tree stands for all of them, but another optimiser folds other code.
  for (const GpuArch &Architecture : TheJob.Source.Flags.Architectures) {
    Target Other{Architecture, TheJob.Source.Flags.Codegen};
    if (Other.usesNewOptimizer() != TheJob.target().usesNewOptimizer())
      return mergeFacts(
          {std::move(Facts), runChecks(Unit.AST, {Other, Unit.Errors})});
  }
  return Facts;
}

static const TaskKind RunChecks("check", [](const Job &TheJob, ParsedUnit &Unit,
                                            StringRef) {
  return serialize(checkTree(TheJob, Unit));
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
