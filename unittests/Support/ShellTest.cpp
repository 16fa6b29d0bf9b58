#include "floatclean/Support/Shell.h"
#include "floatclean/Support/Scratch.h"
#include <gmock/gmock.h>

using namespace llvm;

namespace floatclean {
namespace {

using Ending = ProcessResult::Ending;

/// Starts a process outside the command's group, and prints its id.
constexpr StringRef Daemon =
    "setsid sh -c 'echo $$; exec sleep 100 >/dev/null' | cat & sleep 0.3; ";

bool isAlive(const std::string &Id) { return kill(std::stoi(Id), 0) == 0; }

TEST(Shell, RunsInTheFolder) {
  Scratch Folder = cantFail(Scratch::create());
  ProcessResult Result =
      cantFail(runShellCommand("pwd; exit 3", Folder.dir(), {}));
  EXPECT_EQ(Result.Out, Folder.dir() + "\n");
  EXPECT_EQ(Result.Code, 3);
}

TEST(Shell, ReportsASignalAsAShellDoes) {
  EXPECT_EQ(cantFail(runShellCommand("kill -SEGV 0", "/", {})).Code,
            128 + SIGSEGV);
}

TEST(Shell, LeavesNoProcessAfterItsEnd) {
  ProcessResult Result = cantFail(runShellCommand(Daemon, "/", {}));
  EXPECT_TRUE(Result.succeeded());
  EXPECT_FALSE(isAlive(Result.Out));
}

TEST(Shell, LeavesNoProcessAfterATimeout) {
  ProcessResult Result = cantFail(runShellCommand(
      Daemon.str() + "trap '' TERM; sleep 100", "/", {.TimeoutSeconds = 1}));
  EXPECT_EQ(Result.How, Ending::TimedOut);
  EXPECT_FALSE(isAlive(Result.Out));
}

TEST(Shell, EndsAFloodOfOutput) {
  EXPECT_EQ(cantFail(runShellCommand("yes", "/", {.OutputMegabytes = 1})).How,
            Ending::TooMuchOutput);
}

} // namespace
} // namespace floatclean
