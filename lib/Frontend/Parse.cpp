#include "floatclean/Frontend/Parse.h"
#include "Invocation.h"
#include "PreambleCache.h"
#include "llvm/Support/Process.h"

namespace floatclean {

static ParseReport parseOnce(const Job &TheJob, const Workspace &Files,
                             const ParseOptions &Given,
                             const DoubleOperands &Narrowed,
                             llvm::function_ref<void(ParsedUnit &)> Analyse) {
  ParseOptions Options = Given;
  if (llvm::sys::Process::GetEnv("FLOATCLEAN_PARSE_ALL_BODIES"))
    Options.SkipLibraryBodies = false;
  ClangRun Run(TheJob.Source, Files, Options);
  Run.narrow(Narrowed);
  PreambleCache Headers(TheJob, Files, Options, Run.files());
  const std::string &File = TheJob.Source.File;
  if (auto Source = Run.files().getBufferForFile(File); !Source)
    Run.fail(Run.files().refusal().value_or(ParseProblem{
        {},
        "cannot read '" + File + "': " + Source.getError().message(),
        "check the path and its permissions"}));
  else if (auto Invocation = makeInvocation(TheJob); !Invocation)
    Run.fail({{}, toString(Invocation.takeError()), "correct the flags"});
  else
    Run.parse(*Invocation,
              Headers.prepare((*Source)->getBuffer(), **Invocation), Analyse);
  ParseReport Report = Run.report();
  Headers.describeIn(Report);
  for (const std::string &Unread : TheJob.Source.Flags.UnreadFiles) {
    Report.Status = std::max(Report.Status, ParseStatus::Partial);
    Report.HasOnlyHostErrors = false;
    // First, as it is the likely cause of the other problems.
    Report.Problems.insert(
        Report.Problems.begin(),
        {{},
         "the flags in '" + Unread + "' could not be read",
         "configure or build the project again, so that the file is written"});
  }
  return Report;
}

ParseReport parse(const Job &TheJob, const Workspace &Files,
                  const ParseOptions &Options,
                  llvm::function_ref<void(ParsedUnit &)> Analyse) {
  // Each round mends one more level of calls within calls.
  constexpr unsigned MostRounds = 8;
  DoubleOperands Narrowed;
  for (unsigned Round = 1;; ++Round) {
    size_t Known = Narrowed.size();
    DoubleOperands Next = Narrowed;
    ParseReport Report =
        parseOnce(TheJob, Files, Options, Narrowed, [&](ParsedUnit &Unit) {
          if (TheJob.Source.Flags.Lang == Language::OpenCl &&
              !Unit.Errors.empty() && Round < MostRounds)
            Next.merge(findDoubleOperands(Unit.AST));
          if (Next.size() == Known)
            Analyse(Unit);
        });
    if (Next.size() == Known)
      return Report;
    Narrowed = std::move(Next);
  }
}

} // namespace floatclean
