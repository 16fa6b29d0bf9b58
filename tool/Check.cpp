// floatclean check

#include "CheckOptions.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Core/Wording.h"
#include "floatclean/Driver/Fixes.h"
#include "floatclean/Driver/Shard.h"
#include "floatclean/Output/CodeHosts.h"
#include "floatclean/Output/Json.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Output/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {
namespace {

class CheckCommand {
public:
  Expected<ExitStatus> run(const CommandLine &Line);

private:
  Error prepare(const CommandLine &Line);
  Error fix();
  Error exportFixes();
  Error writeBaseline();
  void print(raw_ostream &OS, OutputFormat Format);
  void printPatch(raw_ostream &OS) const;
  void printSummary() const;

  CheckCommandOptions Options;
  RunOptions Run;
  Project Input;
  FindingFilter Filter;
  std::optional<Shard> Part;
  std::vector<CheckedJob> Jobs;
  SourceFiles Sources;
  /// What --fix wrote, or what --diff shows.
  std::vector<FileChange> Changes;
  size_t FixCount = 0;
  CheckResult Result;
};

Error CheckCommand::prepare(const CommandLine &Line) {
  if (Error Invalid = Options.read(Line))
    return Invalid;
  Filter = {join(Options.Checks, ","), Options.IgnoreFolded};
  if (!Options.ShardText.empty())
    if (Error Invalid = Shard::parse(Options.ShardText).moveInto(Part))
      return Invalid;
  if (!Options.BaselineFile.empty() && Options.WriteBaseline.empty())
    if (Error Broken =
            Baseline::read(Options.BaselineFile).moveInto(Filter.Known))
      return Broken;
  if (Error Broken = openProject(Options.projectOptions(Line)).moveInto(Input))
    return Broken;
  Run = Options.runOptions();
  if (Options.ChangedSince.empty())
    return Error::success();
  return ChangedLines::narrow(Input, Options.ChangedSince)
      .moveInto(Filter.Changed);
}

Error CheckCommand::fix() {
  FixPlan Plan = planFixes(Jobs, Input, Filter, {Options.UnsafeFixes}, Run);
  for (const std::string &Remark : Plan.Remarks)
    printRemark(Remark);
  if (!Options.Diff) {
    if (Error Failure = writeChanges(Plan.Changes))
      return createStringError(toString(std::move(Failure)) +
                               "; the fixes were not applied");
    Jobs = std::move(Plan.Jobs);
    Sources = std::move(Plan.Sources);
  }
  Changes = std::move(Plan.Changes);
  FixCount = Plan.Fixed.size();
  return Error::success();
}

/// Lists every finding, but gives only the fixes that --fix would apply first.
Error CheckCommand::exportFixes() {
  FixPlan Plan = planFixes(Jobs, Input, Filter,
                           {Options.UnsafeFixes, /*OneRound=*/true}, Run);
  for (const std::string &Remark : Plan.Remarks)
    printRemark(Remark);
  std::set<std::pair<Place, std::string>> Taken;
  for (const Finding &Found : Plan.Fixed)
    Taken.emplace(Found.Where, Found.Check);
  std::vector<Finding> Exported = Result.Findings;
  for (Finding &Found : Exported)
    if (!Taken.contains({Found.Where, Found.Check}))
      Found.Remedy.reset();
  return writeReport(Options.ExportFixes, [&](raw_ostream &OS) {
    printReplacements(OS, Exported, Sources);
  });
}

/// The findings are accepted from then on, so they are no longer reported.
Error CheckCommand::writeBaseline() {
  Baseline Known = expectedToOptional(Baseline::read(Options.WriteBaseline))
                       .value_or(Baseline(Options.WriteBaseline));
  Known.update(Result.Files, Result.Findings, Sources);
  Result.InBaseline = std::exchange(Result.Findings, {}).size();
  if (Options.WriteBaseline != "-")
    return Known.write();
  outs() << Known.text();
  return Error::success();
}

void CheckCommand::printPatch(raw_ostream &OS) const {
  for (const FileChange &Change : Changes)
    printUnifiedDiff(OS, Change);
}

void CheckCommand::print(raw_ostream &OS, OutputFormat Format) {
  switch (Format) {
  case OutputFormat::Text:
    if (Options.Diff)
      return printPatch(OS);
    for (const Finding &Found : Result.Findings)
      printFinding(OS, Found, Sources);
    return;
  case OutputFormat::Json:
    return printJsonReport(OS, Result.Files, Result.Findings, Sources,
                           [&](json::OStream &Out) {
                             if (Options.Diff) {
                               std::string Patch;
                               raw_string_ostream Stream(Patch);
                               printPatch(Stream);
                               Out.attribute("diff", validUtf8(Patch));
                             } else if (Options.Fix) {
                               Out.attribute("fixed", FixCount);
                               Out.attributeArray("changed", [&] {
                                 for (const FileChange &Change : Changes)
                                   Out.value(jsonPath(Change.File));
                               });
                             }
                           });
  case OutputFormat::Sarif:
    return printSarif(OS, Result.Files, Result.Findings, Sources, allChecks(),
                      programVersion());
  case OutputFormat::GitHub:
    return printGitHubAnnotations(OS, Result.Files, Result.Findings);
  case OutputFormat::GitLab:
    return printGitLabReport(OS, Result.Files, Result.Findings, Sources);
  }
}

void CheckCommand::printSummary() const {
  outs().flush();
  if (FixCount)
    errs() << formatv("{0} {1} in {2}.\n", Options.Diff ? "Would fix" : "Fixed",
                      counted(FixCount, "finding"),
                      counted(Changes.size(), "file"));
  if (Result.Files.empty() && Filter.Changed)
    errs() << "No CUDA code has changed since "
           << printable(Options.ChangedSince) << ".\n";
  else
    printTotals(Result.Files, Result.Findings, Result.Suppressed.size(),
                Result.InBaseline);

  size_t Safe = 0;
  size_t Unsafe = 0;
  std::vector<std::string> Unnamed;
  for (const Finding &Found : Result.Findings)
    if (Found.Remedy && Input.selects(Found.Where.File))
      ++(Found.Remedy->isSafe() ? Safe : Unsafe);
    else if (Found.Remedy && (Found.Remedy->isSafe() || Options.UnsafeFixes))
      Unnamed.push_back(printable(displayPath(Found.Where.File)));
  bool Fixing = Options.Fix || Options.Diff;
  if (Safe && !Fixing)
    errs() << formatv("{0} can be fixed with --fix; --diff shows how.\n", Safe);
  if (Unsafe && !(Fixing && Options.UnsafeFixes))
    errs() << formatv("{0}{1} can be fixed with --fix --unsafe-fixes.\n",
                      Unsafe, Safe ? " more" : "");
  if (size_t Count = Unnamed.size()) {
    Unnamed.erase(unique(Unnamed), Unnamed.end());
    errs() << formatv(
        "--fix edits only the given paths. To fix {0}, add: {1}\n",
        counted(Count, "finding in a header", "findings in headers"),
        join(Unnamed, " "));
  }
}

Expected<ExitStatus> CheckCommand::run(const CommandLine &Line) {
  if (Error Failure = prepare(Line))
    return Failure;
  Jobs = Part ? checkShard(Input, *Part, Run) : checkAllUnits(Input, Run);

  // What was found is reported even if something cannot be written.
  Error Failures = Options.Fix || Options.Diff ? fix() : Error::success();
  auto Note = [&](Error Failure) {
    Failures = joinErrors(std::move(Failures), std::move(Failure));
  };
  Result = summarize(Jobs, Input, Filter, Sources);
  if (!Options.ExportFixes.empty())
    Note(exportFixes());
  if (!Options.WriteBaseline.empty())
    Note(writeBaseline());
  if (!Options.Output.empty())
    Note(writeReport(Options.Output,
                     [&](raw_ostream &OS) { print(OS, Options.Format); }));
  print(outs(), Options.Output.empty() ? Options.Format : OutputFormat::Text);

  for (const std::string &Remark : Result.Remarks)
    printRemark(Remark);
  printFileProblems(Result.Files);
  printSummary();
  if (Failures)
    return Failures;
  return Options.exitStatus(Result.Files, Result.Findings);
}

} // namespace

Expected<ExitStatus> runCheck(const CommandLine &Line) {
  return CheckCommand().run(Line);
}

} // namespace floatclean
