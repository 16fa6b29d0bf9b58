// Planning, merging and pricing, with the real checks and a fake compiler.

#include "FakeBackend.h"
#include "floatclean/Output/Verify.h"
#include "floatclean/Verify/RunReport.h"
#include <gmock/gmock.h>
#include <mutex>

using namespace llvm;

namespace floatclean::verify {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Each of the lines 2 to 4 has a finding.
constexpr StringRef ThreeSlips = R"(__global__ void k(float *p) {
  p[0] *= 0.1;
  p[1] *= 0.2;
  p[2] *= 0.3;
})";

constexpr StringRef HeaderWithSlip =
    "static __global__ void k(float *p) { *p *= 0.1; }";

/// With the kernel `k`, and with code on the groups' lines.
CompiledJob codeWith(std::vector<InstructionGroup> Groups) {
  CompiledJob Code{.Kernels = {{"k", at(1)}},
                   .Instructions = std::move(Groups)};
  for (const InstructionGroup &Group : Code.Instructions)
    Code.LinesWithCode.insert(Group.Where.begin(), Group.Where.end());
  return Code;
}

VerifyRun run(const TestProject &Code, const VerifyOptions &Options) {
  return cantFail(verifyProject(Code.Input, Options, Code.Files));
}

TEST(RunVerify, RanksTheLargestFirstAndFoldsTheRest) {
  TestProject Code(ThreeSlips);
  Verification Result =
      run(Code, compilingWith([](auto &, auto &) {
            CompiledJob Made = codeWith({fp64(1, {at(2)}), fp64(5, {at(3)})});
            Made.LinesWithCode.insert(at(4));
            return Made;
          }))
          .Result;
  EXPECT_THAT(
      describe(Result.Rows),
      ElementsAre("main.cu:3 confirmed 5", "main.cu:2 confirmed 1",
                  "main.cu:4 folded 0 (no FP64 instruction in this build)"));
  EXPECT_EQ(Result.Fp64ByKernel.at({at(1).File, "k"}), 6U);
}

TEST(RunVerify, SpeaksInTheBackEndsWords) {
  TestProject Code(ThreeSlips);
  VerifyOptions Options = compilingWith([](auto &, auto &) {
    CompiledJob Made = codeWith({fp64(2, {at(2)})});
    Made.Warnings[{{"/sdk/math.h", 7}, at(2)}] = 3;
    return Made;
  });
  std::string Text;
  raw_string_ostream OS(Text);
  printVerifyText(OS, run(Code, Options));
  EXPECT_THAT(Text, AllOf(HasSubstr("= FAKE: 2 mul"),
                          HasSubstr("fakecc made no code for this line"),
                          HasSubstr("fakeas gave 3 warnings of double "
                                    "precision, for 1 line")));
}

TEST(RunVerify, CountsAHeadersKernelOnceWithItsLargestCount) {
  TestProject Code("#include \"k.cuh\"");
  Code.add("other.cu", "#include \"k.cuh\"");
  Code.add("k.cuh", HeaderWithSlip);
  VerifyOptions Options = compilingWith([](auto &Request, auto &) {
    bool IsMain = Request.Input.Source.File == at(1).File;
    return codeWith({fp64(IsMain ? 3 : 4, {at(1, "k.cuh")})});
  });
  EXPECT_THAT(describe(run(Code, Options).Result.Rows),
              ElementsAre("k.cuh:1 confirmed 4"));
}

TEST(RunVerify, FoldsNothingThatAFailedUnitMightHaveConfirmed) {
  TestProject Code("#include \"k.cuh\"");
  Code.add("other.cu", "#include \"k.cuh\"");
  Code.add("k.cuh", HeaderWithSlip);
  Verification Result =
      run(Code,
          compilingWith([](auto &Request, auto &) -> Expected<CompiledJob> {
            if (Request.Input.Source.File == at(1).File)
              return codeWith({});
            return createStringError("rejected");
          }))
          .Result;
  EXPECT_EQ(Result.Findings.size(), 1U);
  EXPECT_THAT(Result.Rows, IsEmpty());
  ASSERT_EQ(Result.Files.back().File, Code.path("other.cu"));
  EXPECT_EQ(Result.Files.back().Problems.at(0).Cause, "rejected");
  EXPECT_EQ(exitStatusOf(Result, false, false), ExitStatus::Failure);
}

TEST(RunVerify, CompilesEachArchitectureOnceAndNamesAStandIn) {
  TestProject Code("__global__ void k(float *p) { *p *= 0.1; }");
  std::mutex Guard;
  std::vector<unsigned> Compiled;
  VerifyOptions Options = compilingWith([&](auto &Request, auto &) {
    std::scoped_lock Lock(Guard);
    Compiled.push_back(Request.Input.Architecture.Number);
    CompiledJob Made = codeWith({fp64(3, {at(1)})});
    if (Compiled.back() == 90)
      Made.Instructions.clear();
    return Made;
  });
  Options.Architectures = {{.Number = 52}, {.Number = 75}, {.Number = 90}};
  Verification Result = run(Code, Options).Result;
  EXPECT_THAT(Compiled, UnorderedElementsAre(75, 90));
  EXPECT_THAT(Result.Remarks,
              ElementsAre(HasSubstr("this fakecc cannot compile for sm_52")));
  ASSERT_EQ(Result.Rows.size(), 2U);
  EXPECT_EQ(Result.Rows[1].Outcome, Verdict::Folded);
  EXPECT_EQ(Result.Rows[1].Architecture.name(), "sm_90");
}

TEST(RunVerify, FailsOnWhatTheUserCanRemove) {
  auto StatusOf = [](const Row &R, bool ForbidFp64) {
    return exitStatusOf(
        {.Findings = {{.Level = Severity::Warning}, {.Level = Severity::Note}},
         .Rows = {R}},
        ForbidFp64, /*Strict=*/false);
  };
  using enum Verdict;
  using enum ExitStatus;
  EXPECT_EQ(StatusOf({.Outcome = Confirmed, .Findings = {0}}, false), Warnings);
  EXPECT_EQ(StatusOf({.Outcome = Confirmed, .Findings = {1}}, false), Clean);
  EXPECT_EQ(StatusOf({.Outcome = Folded, .Findings = {0}}, true), Clean);
  EXPECT_EQ(StatusOf({Unexplained}, false), Warnings);
  EXPECT_EQ(StatusOf({Deliberate}, false), Clean);
  EXPECT_EQ(StatusOf({Deliberate}, true), Warnings);
  EXPECT_EQ(StatusOf({Library}, true), Clean);
}

TEST(RunReport, PricesTheFixedTextAndKeepsTheHottest) {
  TestProject Code("__global__ void k(float *p) { *p *= 0.1; }");
  VerifyOptions Options = compilingWith([](auto &Request, auto &Files) {
    bool IsFixed = Files.get(Request.Input.Source.File).text().contains("0.1f");
    CompiledJob Made = IsFixed ? codeWith({}) : codeWith({fp64(1, {at(1)})});
    Made.Kernels[0].Code.Straight[IsFixed ? OpKind::Fp32 : OpKind::Fp64] = 1;
    Made.Kernels.insert(Made.Kernels.begin(), {"idle", at(1)});
    return Made;
  });
  Report Result =
      cantFail(reportOnProject(Code.Input, Options, {}, Code.Files));
  ASSERT_EQ(Result.Kernels.size(), 2U);
  const KernelEstimate &Kernel = Result.Kernels[0];
  EXPECT_EQ(Kernel.Key.Name, "k");
  EXPECT_TRUE(Kernel.FixWasCompiled);
  // The ratio of FP32 to FP64 on sm_86.
  EXPECT_DOUBLE_EQ(Kernel.gain(Kernel.Fixed), 64);
}

} // namespace
} // namespace floatclean::verify
