#include "floatclean/Frontend/Parse.h"
#include "Invocation.h"
#include "PreambleCache.h"

namespace floatclean {

ParseReport parse(const Job &Work, const ParseOptions &Options,
                  llvm::function_ref<void(ParsedUnit &)> Analyse) {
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
