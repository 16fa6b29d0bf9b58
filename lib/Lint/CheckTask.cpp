#include "floatclean/Lint/CheckTask.h"
#include "floatclean/Analysis/Structure.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Core/Merge.h"
#include "floatclean/Lint/Readers.h"
#include "floatclean/Support/Paths.h"

using namespace llvm;

namespace floatclean {

static CheckFacts checkTree(const Job &TheJob, ParsedUnit &Unit) {
  if (!hasDeviceSide(TheJob.Source.Flags.Lang))
    return readForHost(Unit.AST, {TheJob.target(), Unit.Errors});
  // The device side has every function and instantiation of the host side, but
  // for those behind `__CUDA_ARCH__`.
  if (TheJob.CompiledFor == Side::Host)
    return {};
  CheckFacts Facts = runChecks(Unit.AST, {TheJob.target(), Unit.Errors});
  // Each architecture then has a job of its own.
  if (Unit.DependsOnArchitecture)
    return Facts;
  // This tree stands for all of them, but another optimiser folds other code,
  // and another wave meets other banks.
  std::vector<Target> Judged = {TheJob.target()};
  std::vector<CheckFacts> All;
  All.push_back(std::move(Facts));
  for (const GpuArch &Architecture : TheJob.Source.Flags.Architectures) {
    Target Other = TheJob.target();
    Other.Architecture = TheJob.Source.Flags.virtualFor(Architecture);
    if (any_of(Judged,
               [&](const Target &Each) { return Each.isJudgedLike(Other); }))
      continue;
    Judged.push_back(Other);
    All.push_back(runChecks(Unit.AST, {Other, Unit.Errors}));
  }
  return All.size() == 1 ? std::move(All.front()) : mergeFacts(std::move(All));
}

static const TaskKind RunChecks("check", [](const Job &TheJob, ParsedUnit &Unit,
                                            StringRef Arguments) {
  CheckFacts Facts = checkTree(TheJob, Unit);
  if (!Arguments.empty())
    Facts.Structure = serialize(findStructure(Unit.AST));
  return serialize(Facts);
});

Task checkTask() { return RunChecks.task(); }

Task checkAndStructureTask() { return RunChecks.task("with structure"); }

std::string compareStructures(const JobResult &Before, const JobResult &After) {
  auto StructureOf = [](const JobResult &Result) {
    return deserialize<Structure>(Result.facts<CheckFacts>().Structure)
        .value_or(Structure());
  };
  std::optional<std::string> Name =
      findDifference(StructureOf(Before), StructureOf(After));
  return Name ? "'" + *Name + "' would run other code, as " +
                    displayPath(After.file()) + " reads it"
              : "";
}

CheckFacts mergeCheckFacts(ArrayRef<JobResult> Results) {
  std::vector<CheckFacts> Facts;
  Facts.reserve(Results.size());
  for (const JobResult &Result : Results)
    Facts.push_back(Result.facts<CheckFacts>());
  CheckFacts Merged = mergeFacts(std::move(Facts));
  doubtUnreadCode(Merged.Findings, Results);
  return Merged;
}

} // namespace floatclean
