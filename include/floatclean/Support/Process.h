// Runs another program: git, a compiler, or a worker. It starts without a
// shell, in a process group of its own, so that a limit or a cancellation also
// ends the programs that it has started.

#ifndef FLOATCLEAN_SUPPORT_PROCESS_H
#define FLOATCLEAN_SUPPORT_PROCESS_H

#include "llvm/Support/Error.h"
#include <array>
#include <csignal>
#include <map>
#include <optional>
#include <stop_token>
#include <vector>

namespace floatclean {

struct ProcessOptions {
  /// The program's path, then its arguments.
  std::vector<std::string> Words;
  /// What it reads from stdin.
  llvm::StringRef Input;
  /// Changes to our environment. A variable without a value is removed.
  std::map<std::string, std::optional<std::string>> Environment;
  /// If set, it writes to our stderr.
  bool SharesStderr = false;
  /// If set, it stays in our process group, where it gets the terminal's Ctrl-C
  /// and can ask for a password. A limit then ends only the program itself.
  bool SharesTerminal = false;

  /// 0 means no limit. Time for which the run is suspended does not count.
  unsigned TimeoutSeconds = 0;
  /// Applies the timeout to processor time, and to how long the process uses
  /// none, so that waiting for a busy machine is no failure. This suits only a
  /// program that does its work itself.
  bool TimesProcessor = false;
  /// Resident memory; 0 means no limit.
  unsigned MemoryMegabytes = 0;
  /// For stdout and stderr together; 0 means no limit.
  unsigned OutputMegabytes = 0;
  /// What a limit or a cancellation sends. The program must end on it.
  int EndSignal = SIGKILL;
  /// A request ends the process within a tenth of a second.
  std::stop_token Stop;
};

struct ProcessResult {
  enum class Ending {
    Exited,
    Signalled,
    TimedOut,
    OutOfMemory,
    TooMuchOutput,
    Cancelled
  };
  Ending How = Ending::Exited;
  /// The exit status, or the signal's number.
  int Code = 0;
  std::string Out;
  std::string Err;

  bool succeeded() const { return How == Ending::Exited && Code == 0; }
};

/// Waits for the program's end. Fails only if it cannot start. Several threads
/// may call this at once.
llvm::Expected<ProcessResult> runProcess(const ProcessOptions &Options);

/// While one exists, a signal that would end this process cancels `runProcess`
/// instead. The destructor then delivers it, after the caller has cleaned up.
class DeferredInterrupt {
public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt &) = delete;
  ~DeferredInterrupt();

  static bool isPending();

private:
  static constexpr std::array<int, 3> Signals{SIGINT, SIGTERM, SIGHUP};
  std::array<void (*)(int), Signals.size()> Handlers{};
};

} // namespace floatclean

#endif
