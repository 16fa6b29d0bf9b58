#include "floatclean/Engine/Task.h"
#include "ResultCache.h"
#include "floatclean/Project/MissingHeaders.h"
#include "floatclean/Support/Parallel.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Workers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace floatclean {
namespace {

/// In a larger run, a precompiled header for each unit would flood the cache.
constexpr size_t MaxEagerJobs = 50;

using Texts = std::map<std::string, std::string>;

struct Request {
  Job TheJob;
  Task TheTask;
  ParseOptions Parse;
  Texts Overlay;
};

StringMap<TaskKind::Function> &taskKinds() {
  static StringMap<TaskKind::Function> Kinds;
  return Kinds;
}

/// The worker's side.
std::string answer(StringRef Bytes) {
  auto Start = std::chrono::steady_clock::now();
  std::optional<Request> Asked = deserialize<Request>(Bytes);
  if (!Asked)
    return "";
  Workspace Files;
  for (auto &[File, Text] : Asked->Overlay)
    Files.set(File, std::move(Text));
  const Task &TheTask = Asked->TheTask;
  for (const std::string &Text : TheTask.Settings) {
    MacroFlag Setting{Text};
    append_values(Asked->TheJob.Source.Flags.Macros,
                  MacroFlag{Setting.name().str(), /*Undefine=*/true}, Setting);
  }
  if (TheTask.ChecksOpenMp && Asked->TheJob.CompiledFor == Side::Host)
    replace(Asked->TheJob.Source.Flags.HostFlags, std::string("-fopenmp"),
            std::string("-fopenmp=libomp"));
  TaskKind::Function Analyse = taskKinds().lookup(TheTask.Kind);
  assert((Analyse || TheTask.Kind.empty()) && "no TaskKind has this name");

  JobOutput Output;
  Output.Parse =
      parse(Asked->TheJob, Files, Asked->Parse, [&](ParsedUnit &Unit) {
        if (Analyse)
          Output.Facts = Analyse(Asked->TheJob, Unit, TheTask.Arguments);
      });
  Output.Microseconds =
      (std::chrono::steady_clock::now() - Start) / std::chrono::microseconds(1);
  return serialize(Output);
}

/// The parent's side, for the jobs of one batch.
class Dispatcher {
public:
  Dispatcher(const Task &TheTask, const Workspace &Files, const RunOptions &Run,
             size_t JobCount)
      : TheTask(TheTask), Files(Files), Run(Run),
        Parse{.CacheDir = Run.CacheDir,
              .AwaitReuse = JobCount > MaxEagerJobs,
              .RecordPreprocessing = TheTask.RecordPreprocessing} {
    Workspace Disk = Files.withoutOverlay();
    for (const std::string &File : Files.overlaidFiles())
      if (!Disk.exists(File))
        NewFiles.push_back(File);
  }

  JobOutput run(const Job &TheJob, const ParseReport *Earlier) const {
    if (Earlier) {
      std::vector<std::string> Likely = NewFiles;
      for (const FileStamp &Read : Earlier->FilesRead)
        if (Files.isOverlaid(Read.File))
          Likely.push_back(Read.File);
      JobOutput Output = runWith(TheJob, Likely);
      // An edit may have added an include of another edited file.
      if (all_of(Output.Parse.FilesRead, [&](const FileStamp &Read) {
            return !Files.isOverlaid(Read.File) || Files.matches(Read);
          }))
        return Output;
    }
    return runWith(TheJob, Files.overlaidFiles());
  }

private:
  JobOutput runWith(const Job &TheJob, ArrayRef<std::string> Overlaid) const {
    Request Asking{TheJob, TheTask, Parse};
    for (const std::string &File : Overlaid)
      Asking.Overlay[File] = Files.get(File).text();
    WorkerResult Worker = runInWorker(serialize(Asking), Run);
    if (!Worker.Output)
      return {{ParseStatus::Failed, {{{}, Worker.Cause, Worker.Help}}}};
    if (auto Output = deserialize<JobOutput>(*Worker.Output))
      return std::move(*Output);
    return {
        {ParseStatus::Failed, {{{}, "the analysis ended without a result"}}}};
  }

  const Task &TheTask;
  const Workspace &Files;
  const RunOptions &Run;
  ParseOptions Parse;
  /// The files that only the overlay has.
  std::vector<std::string> NewFiles;
};

struct PendingJob {
  /// How long it took last time.
  uint64_t Microseconds = 0;
  uint64_t FileSize = 0;
  size_t Index = 0;

  auto operator<=>(const PendingJob &) const = default;
};

} // namespace

TaskKind::TaskKind(StringLiteral Name, Function Analyse) : Name(Name) {
  [[maybe_unused]] bool IsNew = taskKinds().try_emplace(Name, Analyse).second;
  assert(IsNew && "two kinds of task have one name");
}

bool JobResult::reads(StringRef File) const {
  return any_of(Parse.FilesRead,
                [&](const FileStamp &Read) { return Read.File == File; });
}

static std::vector<JobResult>
obtainResults(ArrayRef<Job> Jobs, const Task &TheTask, const Workspace &Files,
              const RunOptions &Run,
              ArrayRef<const ParseReport *> EarlierParses) {
  assert(EarlierParses.empty() || EarlierParses.size() == Jobs.size());
  std::vector<JobResult> Results(Jobs.size());
  auto Finish = [&](size_t Index, JobOutput Output) {
    Results[Index] = {Jobs[Index], std::move(Output.Parse),
                      std::move(Output.Facts)};
  };
  std::vector<PendingJob> Pending;
  ResultCache Cache(TheTask, Files, Run.CacheDir);
  for (auto [Index, TheJob] : enumerate(Jobs)) {
    ResultCache::Lookup Last = Cache.find(TheJob);
    if (Last.Current) {
      Finish(Index, std::move(*Last.Current));
      continue;
    }
    Pending.push_back({Last.Microseconds, 0, Index});
    std::ignore =
        sys::fs::file_size(TheJob.Source.File, Pending.back().FileSize);
  }
  if (Pending.empty())
    return Results;
  // Longest first, so that no core idles while the last one runs.
  sort(Pending, std::greater());

  std::vector<std::string> Labels;
  Labels.reserve(Pending.size());
  for (const PendingJob &Next : Pending)
    Labels.push_back(displayPath(Jobs[Next.Index].Source.File));
  Dispatcher Workers(TheTask, Files, Run, Pending.size());
  runInParallel(Labels, Run.Workers, [&](size_t Turn) {
    size_t Index = Pending[Turn].Index;
    JobOutput Output = Workers.run(
        Jobs[Index], EarlierParses.empty() ? nullptr : EarlierParses[Index]);
    // At once, so that an interrupted run keeps what was finished.
    Cache.store(Jobs[Index], Output);
    Finish(Index, std::move(Output));
  });
  if (Run.PrunesCache)
    pruneCache(Run.CacheDir);
  return Results;
}

std::vector<JobResult> runJobs(ArrayRef<Job> Jobs, const Task &TheTask,
                               const Workspace &Files, const RunOptions &Run,
                               ArrayRef<const ParseReport *> EarlierParses) {
  std::vector<JobResult> Results =
      obtainResults(Jobs, TheTask, Files, Run, EarlierParses);
  MissingHeaders Missing;
  for (JobResult &Result : Results)
    Missing.explain(Result.Parse, Result.Input.Source);
  return Results;
}

void serveJobIfWorker(ArrayRef<const char *> Arguments) {
  serveIfWorker(Arguments, answer);
}

} // namespace floatclean
