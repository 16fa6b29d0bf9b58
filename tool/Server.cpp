// floatclean server

#include "floatclean/Server/Server.h"
#include "CheckOptions.h"

using namespace llvm;

namespace floatclean {

Expected<ExitStatus> runServer(const CommandLine &Line) {
  CommonOptions Common;
  FilterOptions Choosing;
  // Some editors add it to every server's command.
  cl::opt<bool> Stdio("stdio", cl::Hidden);
  for (cl::Option *Unused :
       std::array<cl::Option *, 2>{&Common.Format, &Common.Strict})
    Unused->removeArgument();
  if (Error Invalid = Line.parse())
    return Invalid;
  if (!Common.Paths.empty())
    return createStringError(
        "the server takes no paths; it checks the files that the editor opens");
  Expected<FindingFilter> Filter = Choosing.filter();
  if (!Filter)
    return Filter.takeError();
  ServerOptions Options{Common.projectOptions(Line), Common.runOptions(),
                        std::move(*Filter), Choosing.BaselineFile,
                        programVersion().str()};
  // The protocol asks for status 1 after an exit without a shutdown.
  return serve(Options, stdin, outs()) ? ExitStatus::Clean
                                       : ExitStatus::Warnings;
}

} // namespace floatclean
