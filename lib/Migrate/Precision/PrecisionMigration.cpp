#include "floatclean/Migrate/PrecisionMigration.h"
#include "floatclean/Core/Gpu.h"
#include "floatclean/Migrate/Breakage.h"
#include "floatclean/Migrate/Choices.h"
#include "floatclean/Migrate/EarlierHeaders.h"
#include "floatclean/Migrate/Render.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace floatclean {
namespace {

using namespace typeflow;
using Origin = PrecisionOptions::Origin;

/// What the attempts to migrate one source precision share.
struct Analysis {
  Survey Surveyed;
  LinkedProgram Program;
  Groups Found;
  Selection Asked;
};

/// Analyses the text that `Result` has so far. Without a `Source`, takes the
/// most used one. Gives nothing if a unit does not parse.
std::optional<Analysis> analyse(const Project &Input,
                                const PrecisionOptions &Options,
                                const std::optional<PrecisionHeader> &Earlier,
                                std::optional<Precision> Source,
                                const RunOptions &Run,
                                MigrationResult &Result) {
  if (!Source && Earlier)
    Source = Earlier->Origin;
  std::vector<std::string> OtherHeaders =
      findOtherHeaders(Options.Name, Input, Result.Texts);
  Survey Surveyed =
      surveyProgram(Input,
                    extractionTask(Earlier, Source.value_or(Precision::Double),
                                   OtherHeaders, Result.Texts),
                    Run, Result);
  if (!Result.isComplete())
    return std::nullopt;
  if (!Source)
    Source = mostUsedPrecision(Surveyed);

  NamedType Type{Options.Name, formatOf(*Source)};
  if (Earlier)
    Type = {Options.Name, Earlier->Default, Earlier->WithDoubleSingle};
  if (Options.DoubleSingle && !Type.WithDoubleSingle)
    Type.Default = NumberFormat::DoubleSingle;
  Type.Choices = choicesOf(Options.Globs);

  LinkedProgram Program =
      linkProgram(Surveyed, {.Source = *Source,
                             .WithDoubleSingle = Type.mayBeClass(),
                             .Calls = Type.mayBeClass() ? CallRule::Convert
                                                        : CallRule::Follow,
                             .Earlier = Earlier,
                             .OtherHeaders = std::move(OtherHeaders)});
  // The rest needs only to know what each job read.
  for (JobResult &Done : Surveyed.Results)
    std::string().swap(Done.Facts);
  Groups Found = findGroups(Program);
  Selection Asked = select(Program, Found, {Type}, Options.Globs);
  return Analysis{std::move(Surveyed), std::move(Program), std::move(Found),
                  std::move(Asked)};
}

/// Renders `Solved` into the text of `Result`, and returns the type's header.
Expected<PrecisionHeader> apply(const Analysis &Analysed,
                                const Assignment &Solved,
                                MigrationResult &Result) {
  Expected<Rendering> Rendered =
      render(Analysed.Program, Analysed.Found, Solved);
  if (!Rendered)
    return Rendered.takeError();
  if (Error Failure =
          applyPlan(std::move(Rendered->Plan), Analysed.Surveyed, Result))
    return Failure;
  return std::move(Rendered->Headers.front());
}

void addAdvice(const PrecisionHeader &Header, const Survey &Surveyed,
               MigrationResult &Result) {
  if (!Header.Path.empty())
    Result.Summary.push_back(formatv(
        "Select the precision with -D{0}{1} or =64; the default is {2}.",
        Header.setting(NumberFormat::Float),
        Header.WithDoubleSingle ? ", =48" : "", bitsOf(Header.Default)));
  if (!Header.WithDoubleSingle)
    return;
  std::set<std::string> Fast;
  for (const JobResult &Done : Surveyed.Results)
    for (const GpuArch &Architecture : Done.Input.Source.Flags.Architectures)
      if (Expected<const Gpu &> Card = findGpu(Architecture); !Card)
        consumeError(Card.takeError());
      else if (Card->hasFastFp64())
        Fast.insert(Architecture.name());
  if (!Fast.empty())
    Result.Warnings.push_back("FP64 is fast on " + join(Fast, ", ") +
                              ", where double-single is slower than double");
}

/// The edits of a change of type work only together, so they cannot be
/// bisected. Instead, the lines that fail keep their types in the next attempt.
Expected<MigrationResult> solveUntilValid(const Analysis &Analysed,
                                          const MigrationResult &Before,
                                          unsigned MaxAttempts,
                                          const RunOptions &Run) {
  Obstacles Avoided;
  for (unsigned Attempt = 1;; ++Attempt) {
    Assignment Solved = solve(Analysed.Found, Analysed.Asked, Avoided);
    MigrationResult Result = Before;
    Expected<PrecisionHeader> Header = apply(Analysed, Solved, Result);
    if (!Header)
      return Header.takeError();
    std::optional<Breakage> Broken =
        findBreakage(Analysed.Surveyed, Result.Texts, Header->settings(), Run);
    if (!Broken) {
      addAdvice(*Header, Analysed.Surveyed, Result);
      return Result;
    }
    std::optional<Obstacles> More;
    if (Attempt < MaxAttempts)
      More = addObstacles(Analysed.Program, Analysed.Found, Solved,
                          Broken->Errors, Avoided);
    if (!More)
      return createStringError(Broken->Message);
    Avoided = std::move(*More);
  }
}

} // namespace

Expected<MigrationResult> migratePrecision(const Project &Input,
                                           const PrecisionOptions &Given,
                                           const RunOptions &Run) {
  PrecisionOptions Options = Given;
  MigrationResult Result;
  std::optional<PrecisionHeader> Earlier;
  if (Error Unusable = findEarlierHeader(Options.Name, Input, Result.Texts)
                           .moveInto(Earlier))
    return Unusable;

  if (Earlier)
    if (Error Unknown = recallChoices(Given.Globs, Earlier->Choices)
                            .moveInto(Options.Globs))
      return Unknown;
  if (Error Invalid = checkGlobs(Options.Globs))
    return Invalid;
  // What a remembered glob named may be gone by now.
  std::vector<std::string> Remembered =
      Earlier ? Earlier->Choices : std::vector<std::string>();

  std::optional<Precision> Source;
  if (Options.From == Origin::Float || Options.From == Origin::Double)
    Source =
        Options.From == Origin::Float ? Precision::Float : Precision::Double;

  // With --from=both, a first pass becomes the earlier run of the second.
  std::optional<std::vector<std::string>> UnmatchedInFirstPass;
  if (Options.From == Origin::Both) {
    std::optional<Analysis> First =
        analyse(Input, Options, Earlier, Source, Run, Result);
    if (!First)
      return Result;
    Expected<PrecisionHeader> Header =
        apply(*First, solve(First->Found, First->Asked), Result);
    if (!Header)
      return Header.takeError();
    if (!Header->Path.empty())
      Earlier = std::move(*Header);
    Source = otherThan(First->Found.Source);
    UnmatchedInFirstPass = First->Asked.UnmatchedGlobs;
  }

  std::optional<Analysis> Last =
      analyse(Input, Options, Earlier, Source, Run, Result);
  if (!Last)
    return Result;
  for (const std::string &Option : Last->Asked.UnmatchedGlobs)
    if (!is_contained(Remembered, Option) &&
        (!UnmatchedInFirstPass || is_contained(*UnmatchedInFirstPass, Option)))
      return createStringError(Option + " matches no function, type or file, "
                                        "and no variable that could change");
  // Each attempt sees only a few errors of each unit. A second pass gets one
  // attempt, since its lines are not those of the files.
  return solveUntilValid(*Last, Result, Options.From == Origin::Both ? 1 : 10,
                         Run);
}

} // namespace floatclean
