#include "floatclean/Verify/RunVerify.h"
#include "VerifiedProject.h"
#include "floatclean/Engine/Survey.h"
#include "floatclean/Lint/Fixes.h"

using namespace llvm;

namespace floatclean::verify {

Expected<VerifyRun> verifyProject(const Project &Input,
                                  const VerifyOptions &Options,
                                  const Workspace &Sources) {
  Expected<VerifiedProject> Verified =
      verifyUnits(Input, Options, /*AssumedTrips=*/std::nullopt, Sources);
  if (!Verified)
    return Verified.takeError();
  return VerifyRun{mergeUnits(*Verified, Input, Sources), Sources};
}

Expected<VerifyRun>
verifyAndFix(const Project &Input, const VerifyOptions &Options,
             bool UnsafeFixes, function_ref<void(const FixOutcome &)> OnFixes) {
  Workspace Sources;
  Expected<VerifyRun> Before = verifyProject(Input, Options, Sources);
  if (!Before)
    return Before.takeError();

  // The verification's survey saw the architectures that were asked for, but a
  // fix must suit those that the project builds.
  FixPlan Plan =
      planFixes(survey(Input, checkTask(), Sources, Options.Run), Input,
                Sources, Options.Filter, {.Unsafe = UnsafeFixes}, Options.Run);
  FixOutcome Outcome{.Remarks = Plan.Remarks,
                     .FindingCount = Plan.Fixed.size(),
                     .FileCount = Plan.Sources.changes().size()};
  Error Failure = Plan.write();
  Outcome.Written = !Failure;
  OnFixes(Outcome);
  if (Failure)
    return Failure;

  // `Sources` goes on showing the disk as it was.
  Expected<VerifyRun> After =
      Outcome.FileCount ? verifyProject(Input, Options, Workspace()) : *Before;
  if (After)
    After->Unfixed = std::move(Before->Result);
  return After;
}

static bool failsTheRun(const Row &R, ArrayRef<Finding> Findings,
                        bool ForbidFp64) {
  if (R.Outcome == Verdict::Library || R.Outcome == Verdict::Folded)
    return false;
  if (R.Outcome == Verdict::Unexplained || (ForbidFp64 && !R.IsAboutMemory))
    return true;
  return any_of(R.Findings, [&](unsigned Index) {
    return Findings[Index].Level == Severity::Warning;
  });
}

ExitStatus exitStatusOf(const Verification &Result, bool ForbidFp64,
                        bool Strict) {
  bool Fails = any_of(Result.Rows, [&](const Row &R) {
    return failsTheRun(R, Result.Findings, ForbidFp64);
  });
  return std::max(exitStatusFor(Result.Files, {}, Strict),
                  Fails ? ExitStatus::Warnings : ExitStatus::Clean);
}

} // namespace floatclean::verify
