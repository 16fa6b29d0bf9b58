// floatclean check

#include "Command.h"
#include "floatclean/Driver/CheckProject.h"
#include "floatclean/Driver/CheckSelection.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Output/Text.h"

using namespace llvm;

namespace floatclean {
namespace {

struct CheckCommandOptions : CommonOptions {
  cl::opt<std::string> Checks{
      "checks", cl::value_desc("GLOBS"),
      cl::desc("Which checks to report, as in 'fp64-*,-fp64-promotion'")};
  cl::opt<bool> IgnoreFolded{
      "ignore-folded", cl::desc("Leave out FP64 that nvcc optimises away")};
};

} // namespace

Expected<ExitStatus> runCheck(const CommandLine &Line) {
  CheckCommandOptions Options;
  if (Error Invalid = Line.parse())
    return Invalid;
  if (Error Invalid = CheckSelection(Options.Checks).validate())
    return Invalid;
  Expected<Project> Input = openProject(Options.projectOptions(Line));
  if (!Input)
    return Input.takeError();

  SourceFiles Sources;
  CheckResult Result =
      checkProject(*Input, {Options.Checks, Options.IgnoreFolded},
                   Options.runOptions(), Sources);
  if (Options.Format == OutputFormat::Json)
    printJsonReport(outs(), Result.Files, Result.Findings, Sources);
  else
    for (const Finding &Found : Result.Findings)
      printFinding(outs(), Found, Sources);
  for (const std::string &Remark : Result.Remarks)
    printRemark(Remark);
  printFileProblems(Result.Files);
  return Options.exitStatus(Result.Files, Result.Findings);
}

} // namespace floatclean
