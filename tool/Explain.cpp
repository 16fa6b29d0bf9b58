// floatclean explain

#include "floatclean/Output/Explain.h"
#include "Command.h"
#include "floatclean/Checks/Checks.h"
#include "floatclean/Lint/CheckSelection.h"

using namespace llvm;

namespace floatclean {
namespace {

struct ExplainOptions : CommonOptions {
  ExplainOptions() {
    Paths.setDescription("[CHECK...]");
    // The common options are accepted, but only --format has an effect.
    Format.Categories = {&Visible};
    cl::HideUnrelatedOptions(Visible);
  }

  cl::OptionCategory Visible{"Options"};
  cl::opt<bool> Markdown{"markdown", cl::cat(Visible),
                         cl::desc("Print the checks as a page of the manual")};
};

} // namespace

Expected<ExitStatus> runExplain(const CommandLine &Line) {
  ExplainOptions Options;
  if (Error Invalid = Line.parse())
    return Invalid;
  CheckSelection Named(join(Options.Paths, ","));
  if (Error Invalid = Named.validate())
    return Invalid;
  std::vector<const CheckInfo *> Checks;
  copy_if(allChecks(), std::back_inserter(Checks),
          [&](const CheckInfo *Check) { return Named.contains(Check->Name); });

  if (Options.Format == OutputFormat::Json)
    printChecksAsJson(outs(), Checks);
  else if (Options.Markdown)
    printChecksAsMarkdown(outs(), Checks);
  else if (Options.Paths.empty())
    printCheckList(outs(), Checks);
  else
    printExplanations(outs(), Checks);
  return ExitStatus::Clean;
}

} // namespace floatclean
