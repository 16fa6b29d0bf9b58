#include "floatclean/Migrate/Breakage.h"
#include "floatclean/Engine/Validator.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::typeflow {

static std::string describeBreakage(const JobResult &Broken, StringRef Setting,
                                    const Workspace &Texts) {
  std::string Message =
      formatv("nothing was written, because the migrated {0} would not compile "
              "with -D{1}",
              displayPath(Broken.file()), Setting);
  for (const ParseProblem &Problem :
       ArrayRef(Broken.Parse.Problems).take_front(5)) {
    const Place &Where = Problem.Where;
    Message += formatv("\n{0}:{1}: {2}", displayPath(Where.File), Where.Line,
                       Problem.Cause);
    if (Texts.isOverlaid(Where.File))
      Message += "\n  " + Texts.get(Where.File).line(Where.Line).trim().str();
  }
  return Message + "\nhelp: leave that code out with --keep, or with a "
                   "'// floatclean: keep' comment";
}

std::optional<Breakage> findBreakage(const Survey &Surveyed,
                                     const Workspace &Texts,
                                     ArrayRef<std::string> Settings,
                                     const RunOptions &Run) {
  for (const std::string &Setting : Settings) {
    std::vector<Trial> Trials =
        Validator(Surveyed.Results, Texts.withoutOverlay(),
                  {.Settings = {Setting}, .ChecksOpenMp = true}, Run)
            .validate(Texts);
    auto Broken = find_if(Trials, std::mem_fn(&Trial::IsWorse));
    if (Broken == Trials.end())
      continue;
    Breakage Found{describeBreakage(Broken->Result, Setting, Texts)};
    for (const Trial &Each : Trials)
      append_range(Found.Errors, Each.Result.Parse.Problems);
    for (ParseProblem &Error : Found.Errors)
      for (Place &Where :
           concat<Place>(MutableArrayRef(Error.Where), Error.Via))
        Where.Line = Texts.lineBeforeEdits(Where.File, Where.Line);
    return Found;
  }
  return std::nullopt;
}

} // namespace floatclean::typeflow
