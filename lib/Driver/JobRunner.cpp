#include "floatclean/Driver/JobRunner.h"
#include "ResultCache.h"
#include "floatclean/Core/Serialize.h"
#include "floatclean/Core/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace floatclean {
namespace {

/// In a larger run, a precompiled header for each unit would flood the cache.
constexpr size_t MaxEagerJobs = 50;

/// Runs in the worker, so that an interrupted run keeps what was finished.
std::string runJob(const Job &Current, const Task &Work,
                   const ParseOptions &Options, const ResultCache &Cache) {
  auto Start = std::chrono::steady_clock::now();
  ResultCache::Entry Finished;
  Finished.Result.Parse = parse(Current, Options, [&](ParsedUnit &Parsed) {
    Finished.Result.Facts = Work.Analyse(Current, Parsed);
  });
  Finished.Microseconds =
      (std::chrono::steady_clock::now() - Start) / std::chrono::microseconds(1);
  Cache.store(Current, Finished);
  return serialize(Finished.Result);
}

JobResult resultOf(const WorkerResult &Worker) {
  if (Worker.Output)
    if (auto Result = deserialize<JobResult>(*Worker.Output))
      return std::move(*Result);
  JobResult Failed;
  Failed.Parse.Status = ParseStatus::Failed;
  Failed.Parse.Problems.push_back(
      {{},
       Worker.Output ? "the analysis ended without a result" : Worker.Cause,
       Worker.Cure});
  return Failed;
}

struct PendingJob {
  /// How long it took last time. One that never ran may be the longest.
  uint64_t Microseconds = UINT64_MAX;
  uint64_t FileSize = 0;
  size_t Index = 0;

  auto operator<=>(const PendingJob &) const = default;
};

} // namespace

std::vector<JobResult> runJobs(ArrayRef<Job> Jobs, const Task &Work,
                               const RunOptions &Options) {
  std::vector<JobResult> Results(Jobs.size());
  std::vector<PendingJob> Pending;
  ResultCache Cache(Work, Options);
  for (auto [Index, Current] : enumerate(Jobs)) {
    std::optional<ResultCache::Entry> Last = Cache.find(Current);
    if (Last && Cache.isCurrent(Last->Result.Parse)) {
      Results[Index] = std::move(Last->Result);
      continue;
    }
    PendingJob &Next = Pending.emplace_back(PendingJob{.Index = Index});
    if (Last)
      Next.Microseconds = Last->Microseconds;
    std::ignore = sys::fs::file_size(Current.Source.File, Next.FileSize);
  }
  if (Pending.empty())
    return Results;
  // Longest first, so that no core idles while the last one runs.
  sort(Pending, std::greater());

  std::vector<std::string> Labels;
  Labels.reserve(Pending.size());
  for (const PendingJob &Next : Pending)
    Labels.push_back(displayPath(Jobs[Next.Index].Source.File));
  ParseOptions Parse = Work.Parse;
  Parse.CacheDir = Options.CacheDir;
  Parse.AwaitReuse = Pending.size() > MaxEagerJobs;
  std::vector<WorkerResult> Finished = runInWorkers(
      Labels,
      [&](size_t I) {
        return runJob(Jobs[Pending[I].Index], Work, Parse, Cache);
      },
      Options);
  for (auto [Done, Worker] : zip(Pending, Finished))
    Results[Done.Index] = resultOf(Worker);
  pruneCache(Options.CacheDir);
  return Results;
}

} // namespace floatclean
