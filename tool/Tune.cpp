// floatclean tune

#include "floatclean/Output/Tune.h"
#include "Command.h"
#include "floatclean/Core/Gpu.h"
#include "floatclean/Output/Messages.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Wording.h"
#include "floatclean/Tune/RunTune.h"

using namespace llvm;
using namespace floatclean::tune;

namespace floatclean {
namespace {

struct TuneFlags : CommonOptions {
  cl::opt<std::string> Build{
      "build", cl::Required, cl::value_desc("COMMAND"),
      cl::desc("Builds the program, in a copy of the current folder")};
  cl::list<std::string> Runs{"run", cl::OneOrMore, cl::value_desc("COMMAND"),
                             cl::desc("Runs it on one input; the last of "
                                      "several is held out for the proof")};
  cl::opt<double> Tolerance{"tolerance", cl::value_desc("ERROR"),
                            cl::desc("The largest relative error; without it, "
                                     "only measure each precision")};
  cl::list<std::string> Compared{
      "compare", cl::value_desc("FILE"),
      cl::desc(
          "Also compare this file of results; FILE:float for binary floats")};
  cl::opt<std::string> Check{
      "check", cl::value_desc("COMMAND"),
      cl::desc("Must succeed after each run, whose output it gets on stdin")};
  cl::list<std::string> Ignored{
      "ignore", cl::value_desc("REGEX"),
      cl::desc("Do not compare the lines and buffers that match")};
  cl::opt<std::string> Architecture{
      "arch", cl::value_desc("sm_86"),
      cl::desc("The GPU to tune for (default: that of this machine)")};
  cl::opt<bool> Host{"host", cl::desc("Tune host code too")};
  cl::opt<unsigned> Budget{"budget", cl::value_desc("SECONDS"),
                           cl::desc("End within this time")};
  cl::opt<std::string> Html{"html", cl::value_desc("FILE"),
                            cl::desc("Also write the results as a web page")};
  cl::opt<bool> Write{"write", cl::desc("Change the files, and print no diff")};
  cl::opt<std::string> Name{
      "name", cl::init("FLOAT"), cl::value_desc("NAME"),
      cl::desc("What the new types' names start with (default: FLOAT)")};
  cl::list<std::string> Keep{
      "keep", cl::CommaSeparated, cl::value_desc("GLOB"),
      cl::desc("Leave these functions, variables, types or files as they are")};
  cl::opt<std::string> Root{
      "root", cl::value_desc("DIR"),
      cl::desc("The folder to copy (default: the repository, if it is small)")};
  cl::opt<bool> AllowDirty{
      "allow-dirty", cl::desc("Write although git has uncommitted changes")};

  Expected<TuneOptions> tuneOptions() const;
};

Expected<TuneOptions> TuneFlags::tuneOptions() const {
  TuneOptions Options{.Test = {Build,
                               {Runs.begin(), Runs.end()},
                               {Compared.begin(), Compared.end()},
                               Check,
                               {Ignored.begin(), Ignored.end()}},
                      .TunesHost = Host,
                      .BudgetSeconds = Budget,
                      .Name = Name,
                      .Keep = {Keep.begin(), Keep.end()},
                      .Root = Root,
                      .Run = runOptions(),
                      .ShowProgress = printRemark};
  if (Tolerance.getNumOccurrences())
    Options.Tolerance = Tolerance;
  if (Options.Tolerance && !(Tolerance > 0 && Tolerance < 1))
    return createStringError(
        "--tolerance is a relative error, and must lie between 0 and 1");
  if (Write && !Options.Tolerance)
    return createStringError(
        "--write needs a --tolerance; without one, tune only measures");
  if (std::set<std::string>(Runs.begin(), Runs.end()).size() < Runs.size())
    return createStringError(
        "two --run commands are the same, so neither would be held out");
  if (!Architecture.empty()) {
    if (Error Unknown = findGpu(Architecture).takeError())
      return Unknown;
    Options.Architecture = GpuArch::parse(Architecture);
  }
  return Options;
}

} // namespace

Expected<ExitStatus> runTune(const CommandLine &Line) {
  TuneFlags Flags;
  if (Error Invalid = Line.parse())
    return Invalid;
  Expected<TuneOptions> Options = Flags.tuneOptions();
  if (!Options)
    return Options.takeError();
  if (Error Refused = refuseSourceAsOutput(Flags.Html))
    return Refused;
  ProjectOptions Wanted = Flags.projectOptions(Line);
  Wanted.WithHostUnits = true;
  Expected<Project> Input = openProject(Wanted);
  if (!Input)
    return Input.takeError();

  for (const Unit &Source : Input->Units)
    if (Source.Flags.Lang == Language::Hip || Source.Flags.isHipOnNvidia())
      return createStringError(
          "'" + displayPath(Source.File) +
          "' is HIP, and tune measures only "
          "CUDA and host code\nhelp: 'floatclean migrate' takes HIP");

  TuneResult Result;
  if (Error Failure = tuneProject(*Input, *Options, Result)) {
    if (!Result.Source.isComplete())
      printFileProblems(Result.Source.Files);
    for_each(Result.Warnings, printWarning);
    return Failure;
  }
  // What took long to find is shown even if it cannot be written.
  Error Failure = Flags.Write
                      ? writeMigration(Result.Source, *Input, Flags.AllowDirty)
                      : Error::success();
  bool Written = !Failure && Flags.Write;
  if (Flags.Format == OutputFormat::Json)
    printTuneJson(outs(), Result, Written);
  else
    printTuneText(outs(), Result, Written);
  outs().flush();
  for_each(Result.Warnings, printWarning);
  for (const std::string &Sentence : Result.Source.Summary)
    printRemark(Sentence);
  if (size_t Changed = Result.Source.Texts.changes().size();
      Changed && !Failure)
    errs() << (Written ? "Wrote " : "Would write ") << counted(Changed, "file")
           << (Written ? ".\n" : ". Add --write to apply this.\n");
  if (!Flags.Html.empty())
    Failure = joinErrors(std::move(Failure),
                         writeReport(Flags.Html, [&](raw_ostream &OS) {
                           printTuneHtml(OS, Result);
                         }));
  if (Failure)
    return Failure;
  return all_of(Result.Retests, std::mem_fn(&Retest::Passes))
             ? ExitStatus::Clean
             : ExitStatus::Warnings;
}

} // namespace floatclean
