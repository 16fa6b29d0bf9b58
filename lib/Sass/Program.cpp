#include "floatclean/Sass/Program.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <atomic>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace std::chrono_literals;

namespace floatclean::sass {

Expected<Scratch> Scratch::create() {
  SmallString<128> Dir, Real;
  std::error_code Failure = sys::fs::createUniqueDirectory("floatclean", Dir);
  if (!Failure)
    Failure = sys::fs::real_path(Dir, Real);
  if (Failure)
    return createStringError("cannot create a temporary folder: " +
                             Failure.message());
  return Scratch(Real.str().str());
}

Scratch::~Scratch() {
  if (!Dir.empty())
    std::ignore = sys::fs::remove_directories(Dir);
}

std::string Scratch::path(const Twine &Name) const {
  return (Dir + "/" + Name).str();
}

Error Scratch::write(const Twine &Name, StringRef Bytes) const {
  std::string Path = path(Name);
  if (std::error_code Failure =
          sys::fs::create_directories(sys::path::parent_path(Path)))
    return createFileError(Path, Failure);
  return writeToOutput(Path, [&](raw_ostream &OS) {
    OS << Bytes;
    return Error::success();
  });
}

std::string Scratch::read(const Twine &Name) const {
  auto Buffer = MemoryBuffer::getFile(path(Name));
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

static std::atomic<int> PendingSignal;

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

Expected<ProgramOutput> runProgram(ArrayRef<std::string> Words,
                                   const Scratch &Temporary,
                                   unsigned TimeoutSeconds) {
  // The flags in nvcc's variables are already part of the job, less those that
  // name outputs or hide warnings.
  std::string TemporaryDir = "TMPDIR=" + Temporary.dir();
  std::vector<StringRef> Environment{TemporaryDir};
  for (char **Entry = environ; *Entry; ++Entry)
    if (!is_contained({"TMPDIR", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"},
                      StringRef(*Entry).split('=').first))
      Environment.emplace_back(*Entry);

  std::string Out = Temporary.path("stdout"), Err = Temporary.path("stderr");
  for (const std::string &Earlier : {Out, Err})
    std::ignore = sys::fs::remove(Earlier);
  std::string Problem;
  StringRef Name = sys::path::filename(Words.front());
  // Detached, it leads a process group, which can be killed as a whole.
  sys::ProcessInfo Child = sys::ExecuteNoWait(
      Words.front(), std::vector<StringRef>(Words.begin(), Words.end()),
      Environment, {StringRef(), StringRef(Out), StringRef(Err)},
      /*MemoryLimit=*/0, &Problem, nullptr, nullptr, /*DetachProcess=*/true);
  if (Child.Pid == sys::ProcessInfo::InvalidPid)
    return createStringError("cannot run " + Words.front() + ": " + Problem);

  // Counting ticks keeps a suspended run from timing out when it resumes.
  for (auto Waited = 0ms;;) {
    sys::ProcessInfo Ended = sys::Wait(Child, /*SecondsToWait=*/0, &Problem);
    if (Ended.ReturnCode < 0)
      return createStringError(Name + " failed: " + Problem);
    if (Ended.Pid == Child.Pid)
      return ProgramOutput{Ended.ReturnCode == 0, Temporary.read("stdout"),
                           Temporary.read("stderr")};
    if (DeferredInterrupt::isPending() ||
        (TimeoutSeconds && Waited > std::chrono::seconds(TimeoutSeconds)))
      break;
    // Looking ever more seldom costs little time and next to no processor.
    auto Tick = std::clamp(Waited / 32, 1ms, 100ms);
    std::this_thread::sleep_for(Tick);
    Waited += Tick;
  }
  // The child itself too, in case it has not yet become a leader.
  kill(Child.Pid, SIGKILL);
  kill(-Child.Pid, SIGKILL);
  sys::Wait(Child, std::nullopt);
  return createStringError(
      formatv("{0} timed out after {1} s; --timeout raises the limit", Name,
              TimeoutSeconds));
}

} // namespace floatclean::sass
