// floatclean verify

#include "floatclean/Output/Verify.h"
#include "CompileOptions.h"

using namespace llvm;
using namespace floatclean::verify;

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

} // namespace

Expected<ExitStatus> runVerify(const CommandLine &Line) {
  VerifyCommandOptions Flags;
  if (Error Invalid = Line.parse())
    return Invalid;
  if (Flags.UnsafeFixes && !Flags.Fix)
    return createStringError("--unsafe-fixes needs --fix");
  Expected<CompileSetup> Setup = Flags.setUp(Line);
  if (!Setup)
    return Setup.takeError();

  Expected<VerifyRun> Run =
      Flags.Fix ? verifyAndFix(Setup->Input, Setup->Options, Flags.UnsafeFixes,
                               printFixOutcome)
                : verifyProject(Setup->Input, Setup->Options, Workspace());
  if (!Run)
    return Run.takeError();
  if (Flags.Format == OutputFormat::Json)
    printVerifyJson(outs(), *Run);
  else
    printVerifyText(outs(), *Run);
  printVerifyProblems(Run->Result);
  return exitStatusOf(Run->Result, Flags.ForbidFp64, Flags.Strict);
}

} // namespace floatclean
