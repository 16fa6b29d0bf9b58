// floatclean report

#include "floatclean/Output/Report.h"
#include "CompileOptions.h"
#include "floatclean/Output/Verify.h"
#include "floatclean/Verify/KernelChoice.h"
#include "floatclean/Verify/RunReport.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace floatclean::verify;

namespace floatclean {
namespace {

struct ReportCommandOptions : CompileOptions {
  cl::opt<std::string> Html{"html", cl::value_desc("FILE"),
                            cl::desc("Also write the report as a web page")};
  cl::opt<unsigned> Top{
      "top", cl::value_desc("N"),
      cl::desc("Show only the first N kernels of each architecture")};
  cl::opt<KernelOrder> Sort{
      "sort",
      cl::desc("The order of the kernels (default: gain; for JSON, time)"),
      cl::values(
          clEnumValN(KernelOrder::Gain, "gain",
                     "By what mending their findings gains"),
          clEnumValN(KernelOrder::Time, "time", "By their estimated time"))};
  cl::list<std::string> Kernels{
      "kernel", cl::value_desc("GLOB"),
      cl::desc("Show only the kernels of this name; may be repeated")};
  cl::opt<unsigned> TripCount{
      "trip-count", cl::value_desc("N"), cl::init(Assumptions().TripCount),
      cl::desc("Iterations of a loop of unknown length (default: 100)")};
  cl::opt<DataPlace> Data{
      "data", cl::desc("Where each thread's own data is"),
      cl::init(Assumptions().Data),
      cl::values(clEnumValN(DataPlace::Dram, "dram", "In DRAM (default)"),
                 clEnumValN(DataPlace::Cache, "cache", "In the L2 cache"))};

  Expected<KernelChoice> choice() const {
    KernelChoice Choice{.Order = Sort.getNumOccurrences() ? Sort.getValue()
                                                          : KernelOrder::Gain,
                        .Top = Top};
    for (const std::string &Name : Kernels)
      if (Error Invalid =
              GlobPattern::create(Name).moveInto(Choice.Names.emplace_back()))
        return createStringError("--kernel: '" + Name +
                                 "': " + toString(std::move(Invalid)));
    return Choice;
  }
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
  Expected<KernelChoice> Choice = Flags.choice();
  if (!Choice)
    return Choice.takeError();
  Expected<CompileSetup> Setup = Flags.setUp(Line);
  if (!Setup)
    return Setup.takeError();

  Workspace Sources;
  Expected<Report> Result = reportOnProject(
      Setup->Input, Setup->Options, {Flags.TripCount, Flags.Data}, Sources);
  if (!Result)
    return Result.takeError();
  Report Shown = chooseKernels(*Result, *Choice);
  if (Shown.Kernels.empty() && Shown.IsFiltered) {
    printVerifyProblems(Result->Verified);
    return createStringError("--kernel: no kernel is named '" +
                             join(Flags.Kernels, "' or '") + "'");
  }
  if (Flags.Format == OutputFormat::Json) {
    // Scripts count on the hottest kernels coming first.
    if (!Flags.Sort.getNumOccurrences())
      Choice->Order = KernelOrder::Time;
    printReportJson(outs(), chooseKernels(*Result, *Choice), Sources);
  } else {
    printReportText(outs(), Shown);
  }
  printVerifyProblems(Result->Verified);
  if (!Flags.Html.empty())
    if (Error Failure = writeReport(Flags.Html, [&](raw_ostream &OS) {
          printReportHtml(OS, Shown, Sources);
        }))
      return Failure;
  return exitStatusFor(Result->Verified.Files, {}, Flags.Strict);
}

} // namespace floatclean
