// floatclean report

#include "floatclean/Output/Report.h"
#include "CompileOptions.h"

using namespace llvm;

namespace floatclean {
namespace {

struct ReportCommandOptions : CompileOptions {
  cl::opt<std::string> Html{"html", cl::value_desc("FILE"),
                            cl::desc("Also write the report as a web page")};
  cl::opt<unsigned> Top{
      "top", cl::value_desc("N"),
      cl::desc("Show only the N hottest kernels of each architecture")};
  cl::opt<unsigned> TripCount{
      "trip-count", cl::value_desc("N"),
      cl::init(sass::Assumptions().TripCount),
      cl::desc("Iterations of a loop of unknown length (default: 100)")};
  cl::opt<sass::DataPlace> Data{
      "data", cl::desc("Where each thread's own data is"),
      cl::init(sass::Assumptions().Data),
      cl::values(
          clEnumValN(sass::DataPlace::Dram, "dram", "In DRAM (default)"),
          clEnumValN(sass::DataPlace::Cache, "cache", "In the L2 cache"))};
};

} // namespace

Expected<ExitStatus> runReport(const CommandLine &Line) {
  ReportCommandOptions Flags;
  if (Error Invalid = Line.parse())
    return Invalid;
  if (Flags.TripCount == 0)
    return createStringError("--trip-count must be at least 1");
  if (Error Refused = refuseSourceAsOutput(Flags.Html))
    return Refused;
  for (const std::string &Architecture : Flags.Architectures)
    if (Error Unknown = findGpu(Architecture).takeError())
      return Unknown;
  Expected<VerifyOptions> Options = Flags.verifyOptions();
  if (!Options)
    return Options.takeError();
  Expected<Project> Input = Flags.openProject(Line);
  if (!Input)
    return Input.takeError();

  Workspace Sources;
  Expected<sass::Report> Result =
      reportOnProject(*Input, *Options, {Flags.TripCount, Flags.Data}, Sources);
  if (!Result)
    return Result.takeError();
  std::map<std::string, unsigned> Shown;
  erase_if(Result->Kernels, [&](const sass::KernelEstimate &Kernel) {
    return Flags.Top && ++Shown[Kernel.Key.Architecture] > Flags.Top;
  });

  if (Flags.Format == OutputFormat::Json)
    printReportJson(outs(), *Result, Sources);
  else
    printReportText(outs(), *Result);
  printProblems(Result->Verified);
  if (!Flags.Html.empty())
    if (Error Failure = writeReport(Flags.Html, [&](raw_ostream &OS) {
          printReportHtml(OS, *Result, Sources);
        }))
      return Failure;
  return exitStatusFor(Result->Verified.Files, {}, Flags.Strict);
}

} // namespace floatclean
