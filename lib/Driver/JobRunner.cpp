#include "floatclean/Driver/JobRunner.h"
#include "floatclean/Core/Serialize.h"
#include "floatclean/Core/Wording.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace floatclean {

static auto fieldsOf(JobResult &V) { return std::tie(V.Parse, V.Facts); }

namespace {

JobResult runJob(const Job &Current, const Task &Work,
                 const ParseOptions &Options) {
  JobResult Result;
  Result.Parse = parse(Current, Options, [&](ParsedUnit &Parsed) {
    Result.Facts = Work.Analyse(Current, Parsed);
  });
  return Result;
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

} // namespace

std::vector<JobResult> runJobs(ArrayRef<Job> Jobs, const Task &Work,
                               const RunOptions &Options) {
  std::vector<JobResult> Results(Jobs.size());
  std::vector<std::pair<uint64_t, size_t>> Pending;
  for (auto [Index, Current] : enumerate(Jobs)) {
    uint64_t Size = 0;
    std::ignore = sys::fs::file_size(Current.Source.File, Size);
    Pending.emplace_back(Size, Index);
  }
  // Longest first, so that no core idles while the last one runs.
  sort(Pending, std::greater());

  std::vector<std::string> Labels;
  Labels.reserve(Pending.size());
  for (size_t Index : make_second_range(Pending))
    Labels.push_back(displayPath(Jobs[Index].Source.File));
  ParseOptions Parse = Work.Parse;
  Parse.CacheDir = Options.CacheDir;
  std::vector<WorkerResult> Finished = runInWorkers(
      Labels,
      [&](size_t I) {
        return serialize(runJob(Jobs[Pending[I].second], Work, Parse));
      },
      Options);
  for (auto [Index, Worker] : zip(make_second_range(Pending), Finished))
    Results[Index] = resultOf(Worker);
  return Results;
}

} // namespace floatclean
