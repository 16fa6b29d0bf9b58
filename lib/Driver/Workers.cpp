#include "floatclean/Driver/Workers.h"
#include "Progress.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/thread.h"
#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace floatclean {
namespace {

/// Enough for 100,000 terms in one expression. Only touched pages are real.
constexpr unsigned StackBytes = 512U << 20;
constexpr std::chrono::milliseconds Tick = 100ms;
constexpr int OutOfMemoryStatus = 71;

[[noreturn]] void serve(int Pipe, pid_t Parent,
                        function_ref<std::string()> Work) {
  // However the parent ends, even by SIGKILL, the worker ends with it and takes
  // along the programs that it started. LLVM leaves this signal alone.
  if (setpgid(0, 0) != 0)
    _exit(1);
  std::signal(SIGRTMIN, [](int) { kill(0, SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGRTMIN);
  if (getppid() != Parent)
    _exit(1);
  const rlimit NoCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });

  llvm::thread(std::optional(StackBytes), [&] {
    raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
    Out << Work();
    _exit(Out.has_error() ? 1 : 0);
  }).join();
  _exit(1);
}

WorkerResult failure(std::string Cause, std::string Cure) {
  return {std::nullopt, std::move(Cause), std::move(Cure)};
}

/// The parent's view of one running process.
class Worker {
public:
  Worker(size_t Index, pid_t Process, int Pipe)
      : Index(Index), Pipe(Pipe), Process(Process) {}

  size_t Index;
  int Pipe;

  /// Returns false at the end of the output.
  bool receive() {
    std::array<char, 1 << 16> Buffer;
    ssize_t Count =
        sys::RetryAfterSignal(-1, ::read, Pipe, Buffer.data(), Buffer.size());
    if (Count > 0)
      Output.append(Buffer.data(), Count);
    return Count > 0;
  }

  /// To be called once a tick. Counting ticks rather than reading the clock
  /// keeps a suspended run from timing out when it resumes.
  void enforce(const RunOptions &Limits) {
    std::chrono::nanoseconds Used = processorTime();
    StoodStill = Used == LastUsed ? StoodStill + Tick : 0ms;
    LastUsed = Used;
    std::chrono::seconds Timeout(Limits.TimeoutSeconds);
    if (Timeout > 0s && (Used > Timeout || StoodStill > Timeout))
      stop(formatv("the analysis did not finish within {0} s", Timeout.count()),
           "raise --timeout, or exclude the file");
    else if (Limits.MemoryMegabytes &&
             residentBytes() >> 20 > Limits.MemoryMegabytes)
      stop(formatv("the analysis needed more than {0} MB of memory",
                   Limits.MemoryMegabytes),
           "raise --max-memory, or exclude the file");
  }

  WorkerResult finish() {
    close(Pipe);
    int Status = 0;
    sys::RetryAfterSignal(-1, ::waitpid, Process, &Status, 0);
    if (WIFEXITED(Status) && WEXITSTATUS(Status) == 0)
      return {std::move(Output)};
    if (Stopped)
      return *Stopped;
    const char *UseLessMemory = "run fewer jobs at once with -j";
    if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemoryStatus)
      return failure("the analysis ran out of memory", UseLessMemory);
    if (WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL)
      return failure("the analysis was killed, perhaps for lack of memory",
                     UseLessMemory);
    return failure(formatv("the analysis crashed ({0})",
                           WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status))
                                               : "fatal error"),
                   "exclude the file, and please report it as a bug");
  }

private:
  void stop(std::string Cause, std::string Cure) {
    Stopped = failure(std::move(Cause), std::move(Cure));
    kill(-Process, SIGKILL);
  }

  std::chrono::nanoseconds processorTime() const {
    clockid_t Clock = 0;
    timespec Time{};
    if (clock_getcpuclockid(Process, &Clock) == 0)
      clock_gettime(Clock, &Time);
    return std::chrono::seconds(Time.tv_sec) +
           std::chrono::nanoseconds(Time.tv_nsec);
  }

  uint64_t residentBytes() const {
    uint64_t Pages = 0;
    if (auto Sizes =
            MemoryBuffer::getFileAsStream("/proc/" + Twine(Process) + "/statm"))
      (*Sizes)->getBuffer().split(' ').second.consumeInteger(10, Pages);
    return Pages * sys::Process::getPageSizeEstimate();
  }

  pid_t Process;
  std::string Output;
  std::optional<WorkerResult> Stopped;
  std::chrono::nanoseconds LastUsed{};
  std::chrono::milliseconds StoodStill{};
};

ErrorOr<Worker> start(size_t Index, function_ref<std::string(size_t)> Work) {
  std::array<int, 2> Ends{};
  if (pipe2(Ends.data(), O_CLOEXEC) != 0)
    return errnoAsErrorCode();
  pid_t Parent = getpid();
  pid_t Child = fork();
  if (Child == 0)
    serve(Ends[1], Parent, [&] { return Work(Index); });
  std::error_code Failure = errnoAsErrorCode();
  close(Ends[1]);
  if (Child > 0) {
    // The worker does the same, but may be stopped before it gets that far.
    setpgid(Child, Child);
    return Worker(Index, Child, Ends[0]);
  }
  close(Ends[0]);
  return Failure;
}

/// Waits at most one tick, and moves the workers that ended into `Results`.
void collect(std::vector<Worker> &Running, std::vector<WorkerResult> &Results) {
  std::vector<pollfd> Pipes;
  Pipes.reserve(Running.size());
  for (const Worker &Current : Running)
    Pipes.push_back({Current.Pipe, POLLIN, 0});
  poll(Pipes.data(), Pipes.size(), Tick.count());
  for (size_t I = Running.size(); I-- > 0;) {
    if (!Pipes[I].revents || Running[I].receive())
      continue;
    Results[Running[I].Index] = Running[I].finish();
    Running.erase(Running.begin() + I);
  }
}

} // namespace

std::vector<WorkerResult> runInWorkers(ArrayRef<std::string> Labels,
                                       function_ref<std::string(size_t)> Work,
                                       const RunOptions &Options) {
  size_t Limit = hardware_concurrency(Options.Workers).compute_thread_count();
  std::vector<WorkerResult> Results(Labels.size());
  std::vector<Worker> Running;
  Progress Meter(Labels.size());
  // A worker must inherit no pending output, and must leave a status to read.
  outs().flush();
  std::signal(SIGCHLD, SIG_DFL);

  auto LastTick = std::chrono::steady_clock::now();
  for (size_t Next = 0; Next < Labels.size() || !Running.empty();) {
    for (; Next < Labels.size() && Running.size() < Limit; ++Next) {
      ErrorOr<Worker> Started = start(Next, Work);
      if (Started)
        Running.push_back(std::move(*Started));
      else if (!Running.empty())
        break; // There may be room once another has ended.
      else
        Results[Next] = failure("cannot start a worker process: " +
                                    Started.getError().message(),
                                "raise the limits on processes and open files");
    }
    collect(Running, Results);
    auto Now = std::chrono::steady_clock::now();
    if (Running.empty() || Now - LastTick < Tick)
      continue;
    LastTick = Now;
    for (Worker &Current : Running)
      Current.enforce(Options);
    Meter.show(Next - Running.size(), Labels[Running.front().Index]);
  }
  return Results;
}

} // namespace floatclean
