#include "Fitness.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::tune {

using Fault = Verdict::Fault;

Error refuseNoise(const Subject &Code, const Judge &Tester) {
  for (auto [Run, Expected] : zip(Code.Options.Test.Runs, Tester.References))
    if (const Difference &Noise = Expected.Noise;
        Code.Options.Tolerance && Noise.Error > *Code.Options.Tolerance / 2)
      return createStringError(formatv(
          "the tolerance is below the noise: between runs of the original with "
          "'{0}', {1} differs by {2}\n"
          "help: atomics and races make results vary; give a --tolerance of "
          "{3} or more, "
          "fix the program's seed, or leave that result out with --ignore",
          Run, Noise.Result, errorText(Noise.Error),
          errorText(10 * Noise.Error)));
  return Error::success();
}

Error refuseWrongDouble(const Subject &Code, const Rung &InDouble,
                        std::vector<std::string> &Warnings) {
  const Verdict &Outcome = InDouble.Outcome;
  // The search can do without the groups that do not build.
  if (InDouble.Passes || Outcome.Why == Fault::DoesNotBuild)
    return Error::success();
  std::string Message =
      formatv("the rewritten program differs from the original even in double: "
              "it {0} ({1})\n"
              "help: if that is a time, or varies for another reason, leave "
              "its line out with --ignore",
              Outcome.summary(InDouble.Limit),
              Outcome.Detail.empty() ? Outcome.Differences.back().Result
                                     : Outcome.Detail);
  if (Code.Options.Tolerance)
    return createStringError(Message);
  Warnings.push_back(std::move(Message));
  return Error::success();
}

void describeMasks(const Subject &Code, const Judge &Tester,
                   std::vector<std::string> &Warnings) {
  auto Collect = [&](std::vector<std::string> Reference::*List) {
    SetVector<StringRef> Names;
    for (const Reference &Each : Tester.References)
      Names.insert_range(Each.*List);
    return someOf(std::vector<std::string>(Names.begin(), Names.end()), 4);
  };
  if (std::string Names = Collect(&Reference::Times); !Names.empty())
    Code.Options.ShowProgress("taken for times or sizes, and not compared: " +
                              Names);
  if (std::string Names = Collect(&Reference::Residues); !Names.empty())
    Warnings.push_back("compared by their absolute difference, since they are "
                       "only rounding: " +
                       Names);
  if (std::string Names = Collect(&Reference::Unsteady); !Names.empty())
    Warnings.push_back(
        "not compared, since they vary between runs of the original: " + Names);
}

Error refuseBlindTest(const Subject &Code, const Judge &Tester, size_t Input,
                      ArrayRef<const Observation *> Damaged,
                      std::vector<std::string> &Warnings) {
  const Reference &Expected = Tester.References[Input];
  const TuneOptions &Options = Code.Options;
  const std::string &Run = Options.Test.Runs[Input];
  bool HasCheck = !Options.Test.Check.empty(), IsSeen = false, HasEnded = false;
  double Finest = Infinity, Largest = 0;
  for (const Observation *Each : Damaged) {
    // A crash shows that the program ran, but not that the test reads its
    // results.
    if (!Each->ranToEnd()) {
      IsSeen |= Each->Ending.Why != Fault::DoesNotBuild &&
                (Expected.hasNumbers() || HasCheck);
      continue;
    }
    HasEnded = true;
    Verdict Outcome = Tester.compare(*Each, Input);
    IsSeen |=
        !Outcome.passes(Options.Tolerance.value_or(10 * Expected.Noise.Error));
    Largest = std::max(Largest, Outcome.error());
    Finest = std::min(Finest,
                      Expected.resolution(Each->results()).value_or(Infinity));
  }
  constexpr StringRef Help =
      "\nhelp: print the results with all their digits, name a file of results "
      "with --compare, or give a --check";
  if (!IsSeen && Options.Tolerance && Largest > 10 * Expected.Noise.Error)
    return createStringError("the test cannot see damage: wrecking the "
                             "program's arithmetic changes the results of '" +
                             Run + "' by only " + errorText(Largest) +
                             ", which is within the tolerance\n"
                             "help: give a smaller --tolerance, or an input on "
                             "which the arithmetic matters more");
  if (!IsSeen)
    return createStringError(
        "the test cannot see damage: '" + Run +
        "' passes even with the program's arithmetic wrecked" + Help +
        "; and see that --build compiles the sources that it finds in its "
        "folder");
  if (HasCheck || !HasEnded || Finest <= Options.Tolerance.value_or(1))
    return Error::success();
  if (std::isinf(Finest)) {
    Warnings.push_back(
        "'" + Run +
        "' shows damage only in its words, or in numbers that are 0 in the "
        "original, so the errors below are not those of its results");
    return Error::success();
  }
  std::string Coarse = formatv("'{0}' shows its results with so few digits "
                               "that it cannot see an error below {1}",
                               Run, errorText(Finest));
  if (Finest > 10 * Options.Tolerance.value_or(1))
    return createStringError(
        "the test cannot see damage as small as the tolerance: " + Coarse +
        Help);
  Warnings.push_back(std::move(Coarse));
  return Error::success();
}

} // namespace floatclean::tune
