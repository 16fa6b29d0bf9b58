#include "Ladder.h"
#include "Fitness.h"
#include "Model.h"
#include "Probes.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

using Fault = Verdict::Fault;

Expected<Version> renderRung(const Subject &Code, NumberFormat Format) {
  // The rung of double has the text of float's, and so shows that the text
  // itself changes nothing.
  bool IsDouble = Format == NumberFormat::Double;
  return renderMix(
      Code,
      {.Wanted = withFormat(Code.allDouble(), Code.Changeable,
                            IsDouble ? NumberFormat::Float : Format),
       .Waived = {typeflow::Concern::HostSum, typeflow::Concern::WholeNumber},
       .IsRestored = IsDouble});
}

/// Without a tolerance: a hundred roundings.
double defaultLimit(NumberFormat Format) {
  return Format == NumberFormat::Float ? 100 * 0x1p-24 : 100 * 0x1p-46;
}

std::vector<Observation> observeRung(const Subject &Code, Judge &Tester,
                                     Version &Text, NumberFormat Format) {
  Code.Options.ShowProgress("running it in " + nameOf(Format));
  auto Observe = [&] {
    return Tester.observe(Text.Source.Texts, Tester.inputs(),
                          Format == NumberFormat::DoubleSingle);
  };
  std::vector<Observation> Runs = Observe();
  if (Runs.back().Ending.Why != Fault::DoesNotBuild || Tester.isStopped())
    return Runs;
  std::optional<Version> Repaired = avoidObstacles(Code, Text);
  if (!Repaired)
    return Runs;
  Text = std::move(*Repaired);
  return Observe();
}

Rung judgeRung(const Subject &Code, const Judge &Tester, const Version &Text,
               NumberFormat Format, ArrayRef<Observation> Runs) {
  Rung Made{Format, Tester.compare(Runs)};
  Made.Limit = Code.Options.Tolerance.value_or(defaultLimit(Format));
  for (const Reference &Each : Tester.References)
    Made.Limit = std::max(Made.Limit, 2 * Each.Noise.Error);
  Made.Passes = Made.Outcome.passes(Made.Limit);
  Made.Changed = Format == NumberFormat::Double
                     ? Code.Changeable.size()
                     : groupsIn(Text.Formats, Code.Changeable, Format).size();
  if (Runs.back().ranToEnd())
    for (const Observation &Run : Runs)
      Made.Seconds = Made.Seconds.value_or(0) + Run.Seconds;
  return Made;
}

} // namespace

size_t Ladder::indexOf(NumberFormat Format) const {
  return find(reverse(AllFormats), Format) - AllFormats.rbegin();
}

Workspace wrecked(const Subject &Code, ArrayRef<GroupId> Groups) {
  return wreckArithmetic(
      Code, Groups,
      std::clamp(100 * Code.Options.Tolerance.value_or(0), 0.01, 0.5));
}

Expected<Ladder> measureLadder(const Subject &Code, Judge &Tester,
                               ArrayRef<Workspace> AlsoBuild,
                               std::vector<std::string> &Warnings) {
  if (Error Noisy = refuseNoise(Code, Tester))
    return Noisy;
  Ladder Made;
  std::vector<Workspace> Texts;
  for (NumberFormat Format : reverse(AllFormats)) {
    if (Error Clash =
            renderRung(Code, Format).moveInto(Made.Versions.emplace_back()))
      return Clash;
    Texts.push_back(Made.Versions.back().Source.Texts);
  }
  Workspace Wreck = wrecked(Code, Code.Tunable);
  Texts.push_back(Wreck);
  append_range(Texts, AlsoBuild);
  Code.Options.ShowProgress("building it in double, double-single and float");
  Tester.buildAhead(Texts);

  std::map<NumberFormat, std::vector<Observation>> Runs;
  for (auto [Format, Text] : zip(reverse(AllFormats), Made.Versions))
    Runs[Format] = observeRung(Code, Tester, Text, Format);
  Code.Options.ShowProgress(
      "running it with its arithmetic wrecked, to see that the test notices");
  std::vector<Observation> WreckRuns =
      Tester.observe(Wreck, Tester.inputs(), /*IsSlow=*/false);

  // After a crash the later inputs are not run.
  auto RunOn = [](const std::vector<Observation> &All, size_t Input) {
    return &All[std::min(Input, All.size() - 1)];
  };
  for (auto [Input, Expected] : enumerate(Tester.References)) {
    const Observation *InFloat = RunOn(Runs[NumberFormat::Float], Input);
    Expected.dropSizes(InFloat->results());
    Expected.findRoundingResidues(
        InFloat->results(),
        RunOn(Runs[NumberFormat::DoubleSingle], Input)->results());
    if (Error Blind = refuseBlindTest(
            Code, Tester, Input, {RunOn(WreckRuns, Input), InFloat}, Warnings))
      return Blind;
  }
  describeMasks(Code, Tester, Warnings);
  for (auto [Format, Text] : zip(reverse(AllFormats), Made.Versions))
    Made.Rungs.push_back(judgeRung(Code, Tester, Text, Format, Runs[Format]));
  // Say it before the search, which such a number can fail as a whole.
  const Rung &InFloat = Made.rung(NumberFormat::Float);
  if (const Difference *Wrong = InFloat.Outcome.firstBeyond(InFloat.Limit);
      Wrong && any_of(Tester.References, [&](const Reference &Each) {
        return is_contained(Each.Residues, Wrong->Result);
      }))
    Code.Options.ShowProgress("float fails at " + Wrong->Result +
                              ", which is only rounding in the original; if "
                              "you do not need it, leave it out with --ignore");
  if (Error Wrong =
          refuseWrongDouble(Code, Made.rung(NumberFormat::Double), Warnings))
    return Wrong;
  return Made;
}

} // namespace floatclean::tune
