#include "TestProject.h"
#include "floatclean/Engine/Survey.h"
#include "floatclean/Support/Scratch.h"
#include <future>
#include <gmock/gmock.h>
#include <unistd.h>

using namespace llvm;

namespace floatclean {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

const TaskKind Echo("echo", [](const Job &, ParsedUnit &, StringRef Arguments) {
  return serialize(Arguments.str());
});
/// Tells a new parse from a cached one.
const TaskKind WorkerId("worker-id", [](const Job &, ParsedUnit &, StringRef) {
  return serialize(getpid());
});
const TaskKind Hang("hang", [](const Job &, ParsedUnit &, StringRef) {
  pause();
  return std::string();
});

TEST(RunJobs, ServesSeveralThreadsAtOnce) {
  TestProject Code("int x;");
  auto Ask = [&](const std::string &Word) {
    return runJobs(Code.mainJob(), Echo.task(Word), Code.Files, {})
        .front()
        .facts<std::string>();
  };
  std::vector<std::future<std::string>> Answers;
  for (const char *Word : {"a", "b", "c"})
    Answers.push_back(std::async(std::launch::async, Ask, Word));
  EXPECT_EQ(Answers[0].get() + Answers[1].get() + Answers[2].get(), "abc");
}

TEST(RunJobs, CanBeCancelled) {
  TestProject Code("int x;");
  std::stop_source Stop;
  auto Running = std::async(std::launch::async, [&] {
    return runJobs(std::vector(20, Code.mainJob()), Hang.task(), Code.Files,
                   {.Workers = 2, .Stop = Stop.get_token()});
  });
  EXPECT_EQ(Running.wait_for(500ms), std::future_status::timeout);
  Stop.request_stop();
  ASSERT_EQ(Running.wait_for(10s), std::future_status::ready);
  for (const JobResult &Result : Running.get()) {
    ASSERT_TRUE(Result.Parse.hasFailed());
    EXPECT_EQ(Result.Parse.Problems.front().Cause,
              "the analysis was cancelled");
  }
}

TEST(RunJobs, CachesResultsForAnOverlayWithoutEvictingTheDisks) {
  Scratch Folder = cantFail(Scratch::create());
  cantFail(Folder.write("a.c", "int x;"));
  Job TheJob{{Folder.path("a.c"), {.Lang = Language::C}}};
  auto ParsedBy = [&](const char *Name, const char *Text) {
    Workspace Files;
    if (Name)
      Files.set(Folder.path(Name), Text);
    return runJobs(TheJob, WorkerId.task(), Files,
                   {.CacheDir = Folder.path("cache")})
        .front()
        .facts<pid_t>();
  };
  pid_t OnDisk = ParsedBy(nullptr, nullptr);
  pid_t Edited = ParsedBy("a.c", "int y;");
  EXPECT_NE(Edited, OnDisk);
  EXPECT_EQ(ParsedBy("a.c", "int y;"), Edited);
  EXPECT_NE(ParsedBy("a.c", "int z;"), Edited);
  EXPECT_EQ(ParsedBy("other.c", "int y;"), OnDisk);
  EXPECT_EQ(ParsedBy(nullptr, nullptr), OnDisk);
}

TEST(RunJobs, SendsTheEditedFileThatAnEditNewlyIncludes) {
  Scratch Folder = cantFail(Scratch::create());
  cantFail(Folder.write("a.c", "int x;"));
  cantFail(Folder.write("b.h", "#error the old text"));
  Job TheJob{{Folder.path("a.c"), {.Lang = Language::C}}};
  Workspace Files;
  ParseReport Earlier = runJobs(TheJob, Task(), Files, {}).front().Parse;
  Files.set(Folder.path("a.c"), "#include \"b.h\"");
  Files.set(Folder.path("b.h"), "");
  EXPECT_TRUE(runJobs(TheJob, Task(), Files, {}, {&Earlier})
                  .front()
                  .Parse.isComplete());
}

std::vector<std::string> surveyedJobs(const TestProject &Code,
                                      SurveyScope Scope) {
  std::vector<std::string> Jobs;
  for (const JobResult &Result :
       survey(Code.Input, Task(), Code.Files, {}, Scope))
    Jobs.push_back(StringRef(Result.file()).rsplit('/').second.str() + " " +
                   (Result.Input.CompiledFor == Side::Host
                        ? "host"
                        : Result.Input.Architecture.name()));
  return Jobs;
}

TEST(Survey, AddsArchitecturesThatDifferAndHeadersThatNoUnitReads) {
  TestProject Code("#include \"read.cuh\"");
  Code.add("arch.cu", "#if __CUDA_ARCH__ >= 900\n#endif");
  for (Unit &Source : Code.Input.Units)
    Source.Flags.Architectures = {{.Number = 80}, {.Number = 90}};
  for (StringRef Name : {"read.cuh", "unread.cuh"}) {
    Code.add(Name, "");
    Code.Input.Headers.push_back({.File = Code.path(Name), .IsHeader = true});
  }
  EXPECT_THAT(surveyedJobs(Code, SurveyScope::DeviceCode),
              ElementsAre("main.cu sm_80", "arch.cu sm_80", "arch.cu sm_90",
                          "unread.cuh sm_86"));
}

TEST(Survey, TheWholeProgramHasBothSidesButNoBrokenFragment) {
  TestProject Code("typedef int T;\n#include \"part.c\"");
  Code.add("part.c", "T x;");
  Code.add("host.cpp", "");
  EXPECT_THAT(surveyedJobs(Code, SurveyScope::WholeProgram),
              ElementsAre("main.cu host", "main.cu sm_86", "host.cpp host"));
}

} // namespace

} // namespace floatclean
