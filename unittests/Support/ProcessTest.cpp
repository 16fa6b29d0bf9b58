#include "floatclean/Support/Process.h"
#include "floatclean/Support/Scratch.h"
#include <gmock/gmock.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace floatclean {
namespace {

using namespace std::chrono_literals;
using Ending = ProcessResult::Ending;

ProcessResult shell(std::string Script, ProcessOptions Options = {}) {
  Options.Words = {"/bin/sh", "-c", std::move(Script)};
  return cantFail(runProcess(Options));
}

TEST(Process, PassesMoreDataThanAPipeHolds) {
  std::string Input(4 << 20, 'x');
  ProcessResult Result = shell("cat; echo done >&2; exit 3", {.Input = Input});
  EXPECT_TRUE(Result.Out == Input);
  EXPECT_EQ(Result.Err, "done\n");
  EXPECT_EQ(Result.Code, 3);
}

TEST(Process, SurvivesAChildThatReadsNothing) {
  std::string Input(4 << 20, 'x');
  EXPECT_TRUE(shell("true", {.Input = Input}).succeeded());
}

TEST(Process, ChangesTheEnvironment) {
  EXPECT_EQ(shell("echo $A ${HOME-none}",
                  {.Environment = {{"A", "1"}, {"HOME", std::nullopt}}})
                .Out,
            "1 none\n");
}

TEST(Process, FailsToStartAMissingProgram) {
  EXPECT_TRUE(
      errorToBool(runProcess({.Words = {"/no/such/program"}}).takeError()));
}

TEST(Process, StaysInOurGroupOnlyIfAsked) {
  std::string PrintGroup = "cut -d' ' -f5 /proc/$$/stat";
  EXPECT_EQ(std::stoi(shell(PrintGroup, {.SharesTerminal = true}).Out),
            getpgrp());
  EXPECT_NE(std::stoi(shell(PrintGroup).Out), getpgrp());
}

TEST(Process, DoesNotWaitForADaemon) {
  ProcessResult Result = shell("sleep 600 & echo $!");
  ASSERT_TRUE(Result.succeeded());
  EXPECT_EQ(kill(std::stoi(Result.Out), SIGKILL), 0);
}

TEST(Process, ATimeoutEndsTheGrandchildrenToo) {
  Scratch Folder = cantFail(Scratch::create());
  ProcessResult Result = shell(
      "(while echo x >>\"$LOG\"; do sleep 0.05; done) & wait",
      {.Environment = {{"LOG", Folder.path("log")}}, .TimeoutSeconds = 1});
  EXPECT_EQ(Result.How, Ending::TimedOut);
  std::this_thread::sleep_for(100ms);
  std::string Log = Folder.read("log");
  std::this_thread::sleep_for(300ms);
  EXPECT_EQ(Folder.read("log"), Log);
}

} // namespace

} // namespace floatclean
