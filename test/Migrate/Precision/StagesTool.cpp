// Drives the stages of a precision migration on the current folder, as a search
// for a mixed precision would.
//
//   stages-tool time
//       prints the processor time of a first run, without the cache, and of a
//       second solve and render
//   stages-tool mix NAME=BITS[+]:GLOB,... ...
//       gives the type NAME to the groups with a member that a glob matches,
//       and the last type to the rest, and writes the result; `+` lets a type
//       be set to 48 whatever its default

#include "floatclean/Checks/Checks.h"
#include "floatclean/Frontend/Parse.h"
#include "floatclean/Migrate/Render.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GlobPattern.h"
#include <sys/resource.h>

using namespace floatclean;
using namespace floatclean::typeflow;
using namespace llvm;

namespace {

const ExitOnError Must("stages-tool: ", 2);

/// With that of the workers that have ended.
double processorSeconds() {
  double Seconds = 0;
  for (auto Who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage Usage{};
    getrusage(Who, &Usage);
    for (timeval Time : {Usage.ru_utime, Usage.ru_stime})
      Seconds += Time.tv_sec + Time.tv_usec * 1e-6;
  }
  return Seconds;
}

Project loadCurrentFolder(const std::string &CudaPath) {
  ProjectOptions Options{.CudaPath = CudaPath,
                         .WithHostUnits = true,
                         .BuiltinHeaders = builtinHeaderNames()};
  for (const CheckInfo *Check : allChecks())
    Options.CheckNames.push_back(Check->Name.str());
  return Must(loadProject(Options));
}

Survey surveyAll(const Project &Input, MigrationResult &Result) {
  Survey Surveyed =
      surveyProgram(Input, extractionTask(), {.Workers = 1}, Result);
  if (!Result.isComplete())
    Must(createStringError("a unit does not parse"));
  return Surveyed;
}

void printTimes(const Project &Input) {
  double Start = processorSeconds();
  MigrationResult Result;
  Survey Surveyed = surveyAll(Input, Result);
  Precision Source = mostUsedPrecision(Surveyed);
  const LinkedProgram Program =
      linkProgram(Surveyed, {Source, /*WithDoubleSingle=*/true});
  const Groups Found = findGroups(Program);
  Must(render(Program, Found,
              solve(Found, select(Program, Found, {{"FIRST_TYPE"}}))));
  double First = processorSeconds() - Start;

  // The second answer is another one, with casts at many borders.
  Start = processorSeconds();
  Selection Asked = select(Program, Found,
                           {{"NARROW_TYPE", NumberFormat::Float},
                            {"PAIR_TYPE", NumberFormat::DoubleSingle},
                            {"WIDE_TYPE", NumberFormat::Double}});
  for (GroupId Id = 1; Id < Found.All.size(); ++Id)
    if (Found.All[Id].Traits.IsWritten)
      Asked.choose(Id, 1 + Id % Asked.Types.size());
  Assignment Solved = solve(Found, Asked);
  double Solving = processorSeconds() - Start;
  size_t Edits = Must(render(Program, Found, Solved)).Plan.Edits.size();
  double Second = processorSeconds() - Start;

  size_t Lines = 0;
  for (const ProgramFile &File : Program.Contents)
    Lines += File.IsSelected ? File.Source->lineCount() : 0;
  outs() << formatv("{0} lines, {1} groups, {2} edits\n"
                    "first run: {3:f3} s\n"
                    "second run: {4:f3} s, of which select and solve {5:f3} s\n"
                    "share: {6:f1}%\n",
                    Lines, Found.All.size() - 1, Edits, First, Second, Solving,
                    100 * Second / First);
}

NamedType parseType(StringRef Word) {
  auto [Name, Bits] = Word.split(':').first.split('=');
  bool WithDoubleSingle = Bits.consume_back("+");
  for (NumberFormat Format :
       {NumberFormat::Float, NumberFormat::DoubleSingle, NumberFormat::Double})
    if (Bits == std::to_string(bitsOf(Format)))
      return {Name.str(), Format, WithDoubleSingle};
  Must(createStringError("'" + Word + "' has no precision"));
  return {};
}

void writeMix(const Project &Input, ArrayRef<std::string> Words) {
  MigrationResult Result;
  Survey Surveyed = surveyAll(Input, Result);
  const LinkedProgram Program =
      linkProgram(Surveyed, {Precision::Double, /*WithDoubleSingle=*/true});
  const Groups Found = findGroups(Program);
  std::vector<NamedType> Types;
  transform(Words, std::back_inserter(Types), parseType);
  Selection Asked = select(Program, Found, Types);
  for (auto [Index, Word] : enumerate(Words))
    for (StringRef Glob : split(StringRef(Word).split(':').second, ',')) {
      GlobPattern Pattern = Must(GlobPattern::create(Glob));
      for (auto [Id, Each] : enumerate(Found.All))
        if (any_of(Each.Members,
                   [&](StringRef Member) { return Pattern.match(Member); }))
          Asked.choose(Id, Index + 1);
    }
  Rendering Rendered = Must(render(Program, Found, solve(Found, Asked)));
  Must(applyPlan(std::move(Rendered.Plan), Surveyed, Result));
  Must(writeMigration(Result, Input, /*AllowDirty=*/true));
  for (const ReviewItem &Item : Result.Review)
    outs() << Item.Line << ": " << Item.text() << '\n';
}

} // namespace

int main(int Count, char **Arguments) {
  serveJobIfWorker(ArrayRef<const char *>(Arguments, Count));
  cl::opt<std::string> Command(cl::Positional, cl::Required,
                               cl::desc("time|mix"));
  cl::list<std::string> Words(cl::Positional, cl::desc("TYPE..."));
  cl::opt<std::string> CudaPath("cuda-path", cl::desc("As for floatclean"));
  cl::ParseCommandLineOptions(Count, Arguments);
  if (Command == "time")
    printTimes(loadCurrentFolder(CudaPath));
  else if (Command == "mix" && !Words.empty())
    writeMix(loadCurrentFolder(CudaPath), Words);
  else
    Must(createStringError("expected 'time' or 'mix TYPE...'"));
}
