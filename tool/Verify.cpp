// floatclean verify

#include "floatclean/Output/Verify.h"
#include "CompileOptions.h"
#include "floatclean/Engine/Survey.h"
#include "floatclean/Lint/Fixes.h"
#include "floatclean/Output/Messages.h"

using namespace llvm;

namespace floatclean {
namespace {

struct VerifyCommandOptions : CompileOptions {
  cl::opt<bool> Fix{"fix", cl::desc("Apply the safe fixes, and count each "
                                    "kernel's FP64 before and after")};
  cl::opt<bool> UnsafeFixes{"unsafe-fixes",
                            cl::desc("With --fix, apply the unsafe fixes too")};
  cl::opt<bool> ForbidFp64{"forbid-fp64",
                           cl::desc("Fail on deliberate FP64 too")};
};

/// Returns whether any file changed.
Expected<bool> applyFixes(const Project &Input, const VerifyOptions &Options,
                          const Workspace &Sources, bool Unsafe) {
  FixPlan Plan =
      planFixes(survey(Input, checkTask(), Sources, Options.Run), Input,
                Sources, Options.Filter, {Unsafe}, Options.Run);
  for (const std::string &Remark : Plan.Remarks)
    printRemark(Remark);
  if (Error Failure = Plan.write())
    return Failure;
  size_t Changed = Plan.Sources.changes().size();
  printFixCount(Plan.Fixed.size(), Changed, /*Written=*/true);
  return Changed > 0;
}

bool failsTheRun(const sass::Row &R, const sass::Verification &Result,
                 bool ForbidFp64) {
  if (R.Outcome == sass::Verdict::Library || R.Outcome == sass::Verdict::Folded)
    return false;
  if (R.Outcome == sass::Verdict::Unexplained ||
      (ForbidFp64 && !R.IsAboutMemory))
    return true;
  return any_of(R.Findings, [&](unsigned Index) {
    return Result.Findings[Index].Level == Severity::Warning;
  });
}

} // namespace

Expected<ExitStatus> runVerify(const CommandLine &Line) {
  VerifyCommandOptions Flags;
  if (Error Invalid = Line.parse())
    return Invalid;
  if (Flags.UnsafeFixes && !Flags.Fix)
    return createStringError("--unsafe-fixes needs --fix");
  Expected<VerifyOptions> Options = Flags.verifyOptions();
  if (!Options)
    return Options.takeError();
  Expected<Project> Input = Flags.openProject(Line);
  if (!Input)
    return Input.takeError();

  Workspace Sources;
  Expected<sass::Verification> Result =
      verifyProject(*Input, *Options, Sources);
  if (!Result)
    return Result.takeError();
  std::optional<sass::Verification> Unfixed;
  if (Flags.Fix) {
    Unfixed = *Result;
    Expected<bool> Changed =
        applyFixes(*Input, *Options, Sources, Flags.UnsafeFixes);
    if (!Changed)
      return Changed.takeError();
    if (*Changed) {
      Sources = Workspace();
      Result = verifyProject(*Input, *Options, Sources);
      if (!Result)
        return Result.takeError();
    }
  }

  (Flags.Format == OutputFormat::Json ? printVerifyJson : printVerifyText)(
      outs(), *Result, Unfixed ? &*Unfixed : nullptr, Sources);
  printProblems(*Result);
  bool Fails = any_of(Result->Rows, [&](const sass::Row &R) {
    return failsTheRun(R, *Result, Flags.ForbidFp64);
  });
  return std::max(exitStatusFor(Result->Files, {}, Flags.Strict),
                  Fails ? ExitStatus::Warnings : ExitStatus::Clean);
}

} // namespace floatclean
