// floatclean report

#include "floatclean/Output/Report.h"
#include "CompileOptions.h"
#include "floatclean/Output/Verify.h"
#include "floatclean/Verify/RunReport.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {
namespace {

struct ReportCommandOptions : CompileOptions {
  cl::opt<std::string> Html{"html", cl::value_desc("FILE"),
                            cl::desc("Also write the report as a web page")};
  cl::opt<unsigned> Top{
      "top", cl::value_desc("N"),
      cl::desc("Show only the N hottest kernels of each architecture")};
  cl::opt<unsigned> TripCount{
      "trip-count", cl::value_desc("N"), cl::init(Assumptions().TripCount),
      cl::desc("Iterations of a loop of unknown length (default: 100)")};
  cl::opt<DataPlace> Data{
      "data", cl::desc("Where each thread's own data is"),
      cl::init(Assumptions().Data),
      cl::values(clEnumValN(DataPlace::Dram, "dram", "In DRAM (default)"),
                 clEnumValN(DataPlace::Cache, "cache", "In the L2 cache"))};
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
  Expected<CompileSetup> Setup = Flags.setUp(Line);
  if (!Setup)
    return Setup.takeError();

  Workspace Sources;
  Expected<Report> Result = reportOnProject(
      Setup->Input, Setup->Options,
      {.Assumed = {Flags.TripCount, Flags.Data}, .Top = Flags.Top}, Sources);
  if (!Result)
    return Result.takeError();
  if (Flags.Format == OutputFormat::Json)
    printReportJson(outs(), *Result, Sources);
  else
    printReportText(outs(), *Result);
  printVerifyProblems(Result->Verified);
  if (!Flags.Html.empty())
    if (Error Failure = writeReport(Flags.Html, [&](raw_ostream &OS) {
          printReportHtml(OS, *Result, Sources);
        }))
      return Failure;
  return exitStatusFor(Result->Verified.Files, {}, Flags.Strict);
}

} // namespace floatclean
