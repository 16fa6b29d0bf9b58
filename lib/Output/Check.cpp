#include "floatclean/Output/Check.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Output/CodeHosts.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Output/Text.h"
#include "floatclean/Support/Diff.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {

static void printPatch(raw_ostream &OS, const CheckRun &Run) {
  printUnifiedDiff(OS, Run.Changes);
  remarkOnPatchFolder(Run.Changes);
}

static void writeFixFields(json::OStream &Out, const CheckRun &Run,
                           FixMode Fixing) {
  if (Fixing == FixMode::Preview) {
    std::string Patch;
    raw_string_ostream Stream(Patch);
    printPatch(Stream, Run);
    Out.attribute("diff", validUtf8(Patch));
  } else if (Fixing == FixMode::Write) {
    Out.attribute("fixed", Run.FixCount);
    writeChangedFiles(Out, Run.Changes);
  }
}

void printCheckResults(raw_ostream &OS, OutputFormat Format,
                       const CheckRun &Run, FixMode Fixing,
                       StringRef ProgramVersion) {
  const CheckResult &Result = Run.Result;
  switch (Format) {
  case OutputFormat::Text:
    if (Fixing == FixMode::Preview)
      return printPatch(OS, Run);
    for (const Finding &Found : Result.Findings)
      printFinding(OS, Found, Run.Sources);
    return;
  case OutputFormat::Json:
    return printJsonReport(
        OS, Result.Files, Result.Findings, Run.Sources,
        [&](json::OStream &Out) { writeFixFields(Out, Run, Fixing); });
  case OutputFormat::Sarif:
    return printSarif(OS, Result.Files, Result.Findings, Run.Sources,
                      allChecks(), ProgramVersion);
  case OutputFormat::GitHub:
    return printGitHubAnnotations(OS, Result.Files, Result.Findings,
                                  Run.Sources);
  case OutputFormat::GitLab:
    return printGitLabReport(OS, Result.Files, Result.Findings, Run.Sources);
  }
}

static void printFixesLeft(const FixesLeft &Left, const CheckRequest &Request) {
  bool Fixing = Request.Fixing != FixMode::None;
  if (Left.Safe && !Fixing)
    errs() << formatv("{0} can be fixed with --fix; --diff shows how.\n",
                      Left.Safe);
  if (Left.Unsafe && !(Fixing && Request.UnsafeFixes))
    errs() << formatv("{0}{1} can be fixed with --fix --unsafe-fixes.\n",
                      Left.Unsafe, Left.Safe ? " more" : "");
  if (Left.Elsewhere.empty())
    return;
  std::vector<std::string> Names;
  Names.reserve(Left.Elsewhere.size());
  for (const std::string &File : Left.Elsewhere)
    Names.push_back(printable(displayPath(File)));
  Names.erase(unique(Names), Names.end());
  errs() << formatv("--fix edits only the given paths. To fix {0}, add: {1}\n",
                    counted(Left.Elsewhere.size(), "finding in a header",
                            "findings in headers"),
                    join(Names, " "));
}

void printCheckSummary(const CheckRun &Run, const CheckRequest &Request) {
  const CheckResult &Result = Run.Result;
  for (const std::string &Remark : Result.Remarks)
    printRemark(Remark);
  printFileProblems(Result.Files);
  outs().flush();
  if (Run.FixCount)
    printFixCount(Run.FixCount, Run.Changes.size(),
                  /*Written=*/Request.Fixing == FixMode::Write);
  if (Result.Files.empty() && Request.Filter.Changed)
    errs() << "No GPU code has changed since "
           << printable(Request.Filter.Changed->revision()) << ".\n";
  else
    printTotals(Result.Files, Result.Findings, Result.Suppressed.size(),
                Result.InBaseline);
  printFixesLeft(Run.Left, Request);
}

} // namespace floatclean
