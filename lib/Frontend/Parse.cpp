#include "floatclean/Frontend/Parse.h"
#include "Invocation.h"
#include "PreambleCache.h"
#include "llvm/Support/Process.h"

namespace floatclean {

ParseReport parse(const Job &Work, const ParseOptions &Given,
                  llvm::function_ref<void(ParsedUnit &)> Analyse) {
  ParseOptions Options = Given;
  if (llvm::sys::Process::GetEnv("FLOATCLEAN_PARSE_ALL_BODIES"))
    Options.SkipLibraryBodies = false;
  Compilation Run(Work.Source, Options);
  PreambleCache Headers(Work, Options, Run.files());
  const std::string &File = Work.Source.File;
  if (auto Source = Run.files().getBufferForFile(File); !Source)
    Run.fail(Run.files().refusal().value_or(ParseProblem{
        {},
        "cannot read '" + File + "': " + Source.getError().message(),
        "check the path and its permissions"}));
  else if (auto Invocation = makeInvocation(Work); !Invocation)
    Run.fail({{}, toString(Invocation.takeError()), "correct the flags"});
  else
    Run.parse(*Invocation,
              Headers.prepare((*Source)->getBuffer(), **Invocation), Analyse);
  ParseReport Report = Run.report();
  Headers.describeIn(Report);
  return Report;
}

} // namespace floatclean
