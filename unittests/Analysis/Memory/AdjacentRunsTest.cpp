#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "TestProject.h"
#include "llvm/Support/FormatVariadic.h"
#include <gmock/gmock.h>

using namespace llvm;
using testing::ElementsAre;
using testing::IsEmpty;

namespace floatclean {
namespace {

StringRef describe(AdjacentRun::Alignment Aligned) {
  switch (Aligned) {
  case AdjacentRun::Alignment::Proved:
    return "proved";
  case AdjacentRun::Alignment::NeedsBase:
    return "needs base";
  case AdjacentRun::Alignment::NeedsArguments:
    return "needs arguments";
  }
  llvm_unreachable("every kind of alignment is handled");
}

/// Lines such as "k: reads p[0, 8) by 8, needs base", with offsets in bytes.
std::vector<std::string> runsOf(StringRef Body, StringRef Before = "") {
  TestProject Source((Before +
                      "\n__global__ void k(float *p, float *q, int n) {\n"
                      "int i = threadIdx.x;\n" +
                      Body + "\n}")
                         .str());
  std::vector<std::string> Lines;
  Source.parse([&](ParsedUnit &Unit) {
    DeviceCode Code = findDeviceCode(Unit.AST);
    MemoryTraces Memory(Code, Target());
    for (const auto &[Function, Runs] : findRunsByFunction(Memory))
      for (const AdjacentRun &Run : Runs)
        Lines.push_back(formatv(
            "{0}: {1} {2}[{3}, {4}) by {5}, {6}{7}", Function->Decl->getName(),
            Run.Writes ? "writes" : "reads", Run.Members.front()->baseName(),
            Run.Start, Run.End, Run.Width, describe(Run.Aligned),
            Run.Obstacle ? ", past " + Run.Obstacle->baseName() : ""));
  });
  return Lines;
}

TEST(AdjacentRuns, TakeTheWidestAccessThatCanBeAligned) {
  EXPECT_THAT(runsOf("for (int j = 0; j < 4; ++j) p[4 * i + j] = 0;"),
              ElementsAre("k: writes p[0, 16) by 16, needs base"));
  EXPECT_THAT(runsOf("for (int j = 0; j < 4; ++j) p[6 * i + j] = 0;"),
              ElementsAre("k: writes p[0, 16) by 8, needs base"));
  EXPECT_THAT(runsOf("for (int j = -3; j < 0; ++j) p[4 * i + j] = 0;"),
              ElementsAre("k: writes p[-8, 0) by 8, needs base"));
}

TEST(AdjacentRuns, SayWhatTheAlignmentDependsOn) {
  EXPECT_THAT(runsOf("*q = p[n * i] + p[n * i + 1];"),
              ElementsAre("k: reads p[0, 8) by 8, needs arguments"));
  EXPECT_THAT(runsOf("float *f = (float *)v; f[2 * i] = f[2 * i + 1] = 0;",
                     "__constant__ float4 *v;"),
              ElementsAre("k: writes f[0, 8) by 8, proved"));
}

TEST(AdjacentRuns, NameTheAccessThatKeepsThemApart) {
  EXPECT_THAT(runsOf("q[i] = p[2 * i]; q[i + n] = p[2 * i + 1];"),
              ElementsAre("k: reads p[0, 8) by 8, needs base, past q"));
}

TEST(AdjacentRuns, AreNotFoundWhereNoWideAccessFits) {
  for (StringRef Body :
       {"*q = p[i] + p[i + 1];", "p[4 * i] = p[4 * i + 2] = 0;",
        "p[2 * n] = p[2 * n + 1] = 0;",
        "p[2 * i] = 0; if (n) p[2 * i + 1] = 0;",
        "p[2 * i] = 0; __syncthreads(); p[2 * i + 1] = 0;"})
    EXPECT_THAT(runsOf(Body), IsEmpty()) << Body.str();
}

TEST(AdjacentRuns, AreNotFoundWhereNvccOrTheAuthorChose) {
  for (StringRef Body : {"float2 *v = (float2 *)p; *q = v[i].x + v[i].y;",
                         "__shared__ float s[64]; s[2 * i] = s[2 * i + 1] = 0;",
                         "if ((size_t)p % 8) p[2 * i] = p[2 * i + 1] = 0;"})
    EXPECT_THAT(runsOf(Body), IsEmpty()) << Body.str();
}

TEST(AdjacentRuns, BelongToTheInnermostFunctionThatHoldsThem) {
  StringRef Helpers = "__device__ void one(float *a, int j) { a[j] = 0; }"
                      "__device__ void two(float *b) { b[0] = b[1] = 0; }";
  EXPECT_THAT(runsOf("one(p, 2 * i); one(p, 2 * i + 1);", Helpers),
              ElementsAre("k: writes a[0, 8) by 8, needs base"));
  EXPECT_THAT(runsOf("two(p + 2 * i); two(q + 2 * i);", Helpers),
              ElementsAre("two: writes b[0, 8) by 8, needs base"));
}

TEST(AdjacentRuns, InADefaultArgumentBelongToEachCaller) {
  EXPECT_THAT(runsOf("*q = f();", R"(
      __constant__ float *g;
      __device__ float f(float x = g[2 * threadIdx.x] + g[2 * threadIdx.x + 1]) {
        return x;
      }
      __global__ void other(float *q) { *q = f(); })"),
              ElementsAre("k: reads g[0, 8) by 8, needs base",
                          "other: reads g[0, 8) by 8, needs base"));
}

} // namespace
} // namespace floatclean
