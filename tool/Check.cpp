// floatclean check

#include "floatclean/Output/Check.h"
#include "CheckOptions.h"
#include "floatclean/Output/CodeHosts.h"
#include "floatclean/Output/Messages.h"

using namespace llvm;

namespace floatclean {

static Expected<CheckRequest> requestFrom(const CheckCommandOptions &Options) {
  CheckRequest Request{.UnsafeFixes = Options.UnsafeFixes,
                       .ExportFixes = !Options.ExportFixes.empty(),
                       .WriteBaseline = Options.WriteBaseline};
  if (Error Invalid = Options.filter().moveInto(Request.Filter))
    return Invalid;
  if (Options.Diff)
    Request.Fixing = FixMode::Preview;
  else if (Options.Fix)
    Request.Fixing = FixMode::Write;
  if (!Options.ShardText.empty())
    if (Error Invalid = Shard::parse(Options.ShardText).moveInto(Request.Part))
      return Invalid;
  if (!Options.BaselineFile.empty() && Options.WriteBaseline.empty())
    if (Error Broken =
            Baseline::read(Options.BaselineFile).moveInto(Request.Filter.Known))
      return Broken;
  return Request;
}

/// Sends each result where the options say, even if another cannot be written.
static Error deliver(const CheckRun &Run, const CheckRequest &Request,
                     const CheckCommandOptions &Options) {
  Error Failures = Error::success();
  auto Note = [&](Error Failure) {
    Failures = joinErrors(std::move(Failures), std::move(Failure));
  };
  auto Print = [&](raw_ostream &OS, OutputFormat Format) {
    printCheckResults(OS, Format, Run, Request.Fixing, programVersion());
  };
  for (const std::string &Failure : Run.Failures)
    Note(createStringError(Failure));
  for (const std::string &Remark : Run.FixRemarks)
    printRemark(Remark);
  if (Request.ExportFixes)
    Note(writeReport(Options.ExportFixes, [&](raw_ostream &OS) {
      printReplacements(OS, Run.Exported, Run.Sources);
    }));
  outs() << Run.BaselineText;
  if (!Options.Output.empty())
    Note(writeReport(Options.Output,
                     [&](raw_ostream &OS) { Print(OS, Options.Format); }));
  Print(outs(), Options.Output.empty() ? Options.Format : OutputFormat::Text);
  printCheckSummary(Run, Request);
  return Failures;
}

Expected<ExitStatus> runCheck(const CommandLine &Line) {
  CheckCommandOptions Options;
  if (Error Invalid = Options.read(Line))
    return Invalid;
  Expected<CheckRequest> Request = requestFrom(Options);
  if (!Request)
    return Request.takeError();
  Expected<Project> Input = openProject(Options.projectOptions(Line));
  if (!Input)
    return Input.takeError();
  if (!Options.ChangedSince.empty())
    if (Error Failure = ChangedLines::narrow(*Input, Options.ChangedSince)
                            .moveInto(Request->Filter.Changed))
      return Failure;

  CheckRun Run =
      checkProject(std::move(*Input), *Request, Options.runOptions());
  if (Error Failures = deliver(Run, *Request, Options))
    return Failures;
  return exitStatusFor(Run.Result.Files, Run.Result.Findings, Options.Strict);
}

} // namespace floatclean
