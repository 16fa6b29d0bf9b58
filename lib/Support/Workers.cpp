#include "floatclean/Support/Workers.h"
#include "floatclean/Support/Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/thread.h"
#include <atomic>
#include <cstring>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace floatclean {
namespace {

constexpr StringLiteral WorkerFlag = "--worker-of";
/// Enough for 100,000 terms in one expression. Only touched pages are real.
constexpr unsigned StackBytes = 512U << 20;
constexpr int OutOfMemoryStatus = 71;

WorkerResult failure(std::string Cause, std::string Help) {
  return {std::nullopt, std::move(Cause), std::move(Help)};
}

/// The system's limits, as on open files, may allow fewer workers than were
/// asked for. One that cannot start waits until it can, or until it is alone.
Expected<ProcessResult> runWhenThereIsRoom(const ProcessOptions &Options) {
  static std::atomic<unsigned> Active = 0;
  while (true) {
    bool WasAlone = Active++ == 0;
    Expected<ProcessResult> Result = runProcess(Options);
    bool IsAlone = --Active == 0;
    if (Result || (WasAlone && IsAlone))
      return Result;
    std::error_code Failure = errorToErrorCode(Result.takeError());
    if (!is_contained({EAGAIN, EMFILE, ENFILE, ENOMEM}, Failure.value()))
      return errorCodeToError(Failure);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

WorkerResult explainFailure(const ProcessResult &Worker,
                            const RunOptions &Limits) {
  const char *UseLessMemory = "run fewer jobs at once with -j";
  const char *ReportBug = "exclude the file, and please report it as a bug";
  switch (Worker.How) {
  case ProcessResult::Ending::Cancelled:
    return failure("the analysis was cancelled", "");
  case ProcessResult::Ending::TimedOut:
    return failure(formatv("the analysis did not finish within {0} s",
                           Limits.TimeoutSeconds),
                   "raise --timeout, or exclude the file");
  case ProcessResult::Ending::OutOfMemory:
    return failure(formatv("the analysis needed more than {0} MB of memory",
                           Limits.MemoryMegabytes),
                   "raise --max-memory, or exclude the file");
  case ProcessResult::Ending::Signalled:
    if (Worker.Code == SIGKILL)
      return failure("the analysis was killed, perhaps for lack of memory",
                     UseLessMemory);
    return failure(
        formatv("the analysis crashed ({0})", strsignal(Worker.Code)),
        ReportBug);
  case ProcessResult::Ending::TooMuchOutput:
  case ProcessResult::Ending::Exited:
    if (Worker.Code == OutOfMemoryStatus)
      return failure("the analysis ran out of memory", UseLessMemory);
    return failure("the analysis crashed (fatal error)", ReportBug);
  }
  llvm_unreachable("all endings are covered");
}

} // namespace

WorkerResult runInWorker(StringRef Request, const RunOptions &Options) {
  // This path leads to the running build, even after an upgrade has replaced
  // it.
  Expected<ProcessResult> Worker = runWhenThereIsRoom(
      {.Words = {"/proc/self/exe", WorkerFlag.str(), std::to_string(getpid())},
       .Input = Request,
       .SharesStderr = true,
       .TimeoutSeconds = Options.TimeoutSeconds,
       .TimesProcessor = true,
       .MemoryMegabytes = Options.MemoryMegabytes,
       .Stop = Options.Stop});
  if (!Worker)
    return failure("cannot start a worker process: " +
                       toString(Worker.takeError()),
                   "raise the limits on processes and open files");
  if (!Worker->succeeded())
    return explainFailure(*Worker, Options);
  return {std::move(Worker->Out)};
}

void serveIfWorker(ArrayRef<const char *> Arguments,
                   function_ref<std::string(StringRef)> Serve) {
  if (Arguments.size() != 3 || Arguments[1] != WorkerFlag)
    return;
  // However the parent ends, even by SIGKILL, the worker ends with it.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (std::to_string(getppid()) != Arguments[2])
    _exit(1);
  prctl(PR_SET_NAME, "floatclean");
  // A second thread's own heap would grow by one system call for each page.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_TOP_PAD, 4 << 20);
  const rlimit NoCoreFile{0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });

  llvm::thread(std::optional(StackBytes), [&] {
    ErrorOr<std::unique_ptr<MemoryBuffer>> Request = MemoryBuffer::getSTDIN();
    if (!Request)
      _exit(1);
    raw_fd_ostream Out(STDOUT_FILENO, /*shouldClose=*/false,
                       /*unbuffered=*/true);
    Out << Serve((*Request)->getBuffer());
    _exit(Out.has_error() ? 1 : 0);
  }).join();
}

} // namespace floatclean
