#include "floatclean/Support/Shell.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace floatclean {
namespace {

constexpr StringLiteral SupervisorFlag = "--supervisor-of";
constexpr int CannotStart = 127;

void killChildren() {
  for (const std::string &Folder : listFolder("/proc")) {
    pid_t Id = 0, Parent = 0;
    if (!to_integer(sys::path::filename(Folder), Id, 10))
      continue;
    // The line reads "ID (NAME) STATE PARENT ...".
    if (auto Line = MemoryBuffer::getFileAsStream(Folder + "/stat"))
      (*Line)->getBuffer().rsplit(") ").second.substr(2).consumeInteger(10,
                                                                        Parent);
    if (Parent == getpid())
      kill(Id, SIGKILL);
  }
}

/// The children of a child that dies become ours, so this reaches them all.
void endDescendants() {
  for (pid_t Ended = 0; (Ended = waitpid(-1, nullptr, WNOHANG)) >= 0;)
    if (Ended == 0) {
      killChildren();
      waitpid(-1, nullptr, 0);
    }
}

/// Returns the status of `Shell`, or that of a request to end.
int waitFor(pid_t Shell, const sigset_t &Signals) {
  for (int Signal = 0; sigwait(&Signals, &Signal) == 0 && Signal == SIGCHLD;) {
    int Status = 0;
    for (pid_t Ended = 0; (Ended = waitpid(-1, &Status, WNOHANG)) > 0;)
      if (Ended == Shell)
        return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status)
                                   : WEXITSTATUS(Status);
  }
  return 128 + SIGTERM;
}

} // namespace

Expected<ProcessResult> runShellCommand(StringRef Command, StringRef Folder,
                                        ProcessOptions Options) {
  Options.Words = {"/proc/self/exe", SupervisorFlag.str(),
                   std::to_string(getpid()), Folder.str(), Command.str()};
  Options.EndSignal = SIGTERM;
  return runProcess(Options);
}

void superviseIfAsked(ArrayRef<const char *> Arguments) {
  if (Arguments.size() != 5 || Arguments[1] != SupervisorFlag)
    return;
  sigset_t Signals, Before;
  sigemptyset(&Signals);
  for (int Signal : {SIGCHLD, SIGTERM, SIGINT, SIGHUP})
    sigaddset(&Signals, Signal);
  sigprocmask(SIG_BLOCK, &Signals, &Before);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // `killall -9 floatclean` must leave the supervisor to do its job.
  prctl(PR_SET_NAME, "supervisor");
  if (std::to_string(getppid()) != Arguments[2] || chdir(Arguments[3]) != 0)
    _exit(CannotStart);

  pid_t Shell = fork();
  if (Shell == 0) {
    const rlimit NoCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &NoCoreFile);
    setpgid(0, 0);
    sigprocmask(SIG_SETMASK, &Before, nullptr);
    execl("/bin/sh", "sh", "-c", Arguments[4], nullptr);
  }
  if (Shell <= 0)
    _exit(CannotStart);
  int Status = waitFor(Shell, Signals);
  kill(-Shell, SIGKILL);
  endDescendants();
  _exit(Status);
}

} // namespace floatclean
