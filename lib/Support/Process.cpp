#include "floatclean/Support/Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include <atomic>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace floatclean {
namespace {

using namespace std::chrono_literals;
using Ending = ProcessResult::Ending;

/// How often the limits are checked.
constexpr std::chrono::milliseconds Tick = 100ms;

std::atomic<int> PendingSignal;

/// A connection to one of the child's standard streams.
class Channel {
public:
  Channel() = default;
  Channel(const Channel &) = delete;
  ~Channel() {
    closeOurs();
    closeTheirs();
  }

  /// Unlike a pipe, a socket can be written without the risk of SIGPIPE.
  bool openForWriting() {
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends.data()) == 0;
  }
  bool openForReading() { return pipe2(Ends.data(), O_CLOEXEC) == 0; }

  /// Negative once closed.
  int ours() const { return Ends[0]; }
  int theirs() const { return Ends[1]; }
  void closeOurs() { closeEnd(Ends[0]); }
  void closeTheirs() { closeEnd(Ends[1]); }

  /// Sends what fits and drops that from `Bytes`. Closes after the last byte.
  void sendSome(StringRef &Bytes) {
    ssize_t Sent =
        send(ours(), Bytes.data(), Bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (Sent > 0)
      Bytes = Bytes.drop_front(Sent);
    if (Bytes.empty() || (Sent < 0 && errno != EAGAIN && errno != EINTR))
      closeOurs();
  }

  /// Appends what has arrived. Closes at the end of the stream.
  void receiveSome(std::string &Bytes) {
    std::array<char, 1 << 16> Buffer;
    ssize_t Count =
        sys::RetryAfterSignal(-1, ::read, ours(), Buffer.data(), Buffer.size());
    if (Count > 0)
      Bytes.append(Buffer.data(), Count);
    else
      closeOurs();
  }

private:
  static void closeEnd(int &End) {
    if (End >= 0)
      close(std::exchange(End, -1));
  }

  std::array<int, 2> Ends{-1, -1};
};

std::vector<std::string> environmentFor(const ProcessOptions &Options) {
  std::vector<std::string> Entries;
  for (char **Entry = environ; *Entry; ++Entry)
    if (!Options.Environment.contains(StringRef(*Entry).split('=').first.str()))
      Entries.emplace_back(*Entry);
  for (const auto &[Name, Value] : Options.Environment)
    if (Value)
      Entries.push_back(Name + '=' + *Value);
  return Entries;
}

std::vector<char *> toCStrings(std::vector<std::string> &Strings) {
  std::vector<char *> Pointers(Strings.size() + 1);
  for (auto [Pointer, String] : zip(Pointers, Strings))
    Pointer = String.data();
  return Pointers;
}

class Child {
public:
  explicit Child(const ProcessOptions &Options)
      : Options(Options), Unsent(Options.Input) {}

  std::error_code start();
  ProcessResult wait();

private:
  bool exchangeData(std::chrono::microseconds Patience);
  std::optional<Ending> exceededLimit();
  std::chrono::nanoseconds processorTime() const;
  uint64_t residentBytes() const;

  const ProcessOptions &Options;
  pid_t Id = 0;
  Channel In, Out, Err;
  StringRef Unsent;
  ProcessResult Result;
  std::chrono::nanoseconds LastProcessorTime{};
  /// Against the timeout: all the time so far, or that without any progress.
  std::chrono::milliseconds Waited{};
};

std::error_code Child::start() {
  if (!In.openForWriting() || !Out.openForReading() ||
      (!Options.SharesStderr && !Err.openForReading()))
    return errnoAsErrorCode();
  posix_spawn_file_actions_t Streams;
  posix_spawn_file_actions_init(&Streams);
  for (auto [Number, Stream] : enumerate(std::array{&In, &Out, &Err}))
    if (Stream->theirs() >= 0)
      posix_spawn_file_actions_adddup2(&Streams, Stream->theirs(), Number);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  if (!Options.SharesTerminal)
    posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);

  // If our own parent ignored this signal, the child would leave no status.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<std::string> Words = Options.Words;
  std::vector<std::string> Environment = environmentFor(Options);
  int Failure =
      posix_spawn(&Id, Words.front().c_str(), &Streams, &Attributes,
                  toCStrings(Words).data(), toCStrings(Environment).data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Streams);
  for (Channel *Stream : {&In, &Out, &Err})
    Stream->closeTheirs();
  return {Failure, std::generic_category()};
}

/// Returns whether anything happened within `Patience`.
bool Child::exchangeData(std::chrono::microseconds Patience) {
  std::array<pollfd, 3> Streams{{{In.ours(), POLLOUT, 0},
                                 {Out.ours(), POLLIN, 0},
                                 {Err.ours(), POLLIN, 0}}};
  timespec Timeout{0, Patience / 1ns};
  if (ppoll(Streams.data(), Streams.size(), &Timeout, nullptr) <= 0)
    return false;
  if (Streams[0].revents)
    In.sendSome(Unsent);
  if (Streams[1].revents)
    Out.receiveSome(Result.Out);
  if (Streams[2].revents)
    Err.receiveSome(Result.Err);
  return true;
}

std::chrono::nanoseconds Child::processorTime() const {
  clockid_t Clock = 0;
  timespec Time{};
  if (clock_getcpuclockid(Id, &Clock) == 0)
    clock_gettime(Clock, &Time);
  return std::chrono::seconds(Time.tv_sec) +
         std::chrono::nanoseconds(Time.tv_nsec);
}

uint64_t Child::residentBytes() const {
  uint64_t Pages = 0;
  if (auto Sizes =
          MemoryBuffer::getFileAsStream("/proc/" + Twine(Id) + "/statm"))
    (*Sizes)->getBuffer().split(' ').second.consumeInteger(10, Pages);
  return Pages * sys::Process::getPageSizeEstimate();
}

/// To be called once a tick. Counting ticks rather than reading the clock keeps
/// a suspended run from timing out when it resumes.
std::optional<Ending> Child::exceededLimit() {
  Waited += Tick;
  if (Options.TimesProcessor) {
    std::chrono::nanoseconds Used = processorTime();
    if (std::exchange(LastProcessorTime, Used) != Used)
      Waited = 0ms;
  }
  std::chrono::seconds Timeout(Options.TimeoutSeconds);
  if (Timeout > 0s && (Waited > Timeout || LastProcessorTime > Timeout))
    return Ending::TimedOut;
  if (Options.MemoryMegabytes &&
      residentBytes() >> 20 > Options.MemoryMegabytes)
    return Ending::OutOfMemory;
  if (Options.OutputMegabytes &&
      (Result.Out.size() + Result.Err.size()) >> 20 > Options.OutputMegabytes)
    return Ending::TooMuchOutput;
  return std::nullopt;
}

ProcessResult Child::wait() {
  int Status = 0;
  auto LastTick = std::chrono::steady_clock::now();
  std::chrono::microseconds Pause = 20us;
  while (waitpid(Id, &Status, WNOHANG) == 0) {
    // The exit itself wakes no one, but comes soon after the end of the output.
    bool IsEnding = Out.ours() < 0 && Err.ours() < 0;
    if (IsEnding)
      Pause = std::min<std::chrono::microseconds>(2 * Pause, Tick);
    // A newer edit in an editor waits for the cancelled job.
    std::chrono::microseconds Longest =
        Options.Stop.stop_possible() ? 5ms : Tick;
    exchangeData(IsEnding ? Pause : Longest);

    std::optional<Ending> Reason;
    auto Now = std::chrono::steady_clock::now();
    if (Options.Stop.stop_requested() || DeferredInterrupt::isPending()) {
      Reason = Ending::Cancelled;
    } else if (Now - LastTick >= Tick) {
      LastTick = Now;
      Reason = exceededLimit();
    }
    if (Reason) {
      kill(Options.SharesTerminal ? Id : -Id, Options.EndSignal);
      sys::RetryAfterSignal(-1, ::waitpid, Id, &Status, 0);
      Result.How = *Reason;
      return std::move(Result);
    }
  }
  // A daemon that it started may hold the streams open, so take only what
  // is there. No pipe holds more than this many reads.
  for (int Reads = 0; Reads < 32 && exchangeData(0us); ++Reads) {
  }
  Result.How = WIFSIGNALED(Status) ? Ending::Signalled : Ending::Exited;
  Result.Code = WIFSIGNALED(Status) ? WTERMSIG(Status) : WEXITSTATUS(Status);
  return std::move(Result);
}

} // namespace

Expected<ProcessResult> runProcess(const ProcessOptions &Options) {
  assert(!Options.Words.empty() && "the program is missing");
  if (Options.Stop.stop_requested() || DeferredInterrupt::isPending())
    return ProcessResult{Ending::Cancelled};
  Child Running(Options);
  if (std::error_code Failure = Running.start())
    return errorCodeToError(Failure);
  return Running.wait();
}

DeferredInterrupt::DeferredInterrupt() {
  for (auto [Signal, Handler] : zip(Signals, Handlers)) {
    Handler = std::signal(Signal, [](int Caught) { PendingSignal = Caught; });
    // As under nohup.
    if (Handler == SIG_IGN)
      std::signal(Signal, SIG_IGN);
  }
}

DeferredInterrupt::~DeferredInterrupt() {
  for (auto [Signal, Handler] : zip(Signals, Handlers))
    std::signal(Signal, Handler);
  if (isPending())
    std::raise(PendingSignal);
}

bool DeferredInterrupt::isPending() { return PendingSignal != 0; }

} // namespace floatclean
