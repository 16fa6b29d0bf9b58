#include "Finals.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::tune {

/// Measured times that differ by less are taken to be equal.
constexpr double TimingMargin = 1.05;

std::vector<Mix> Finals::shortlist(const Mix &Accepted) const {
  Mix Floats = Accepted;
  std::ranges::replace(Floats, NumberFormat::DoubleSingle,
                       NumberFormat::Double);
  Mix WithPairs = Order.fastestAbove(Accepted),
      Without = Order.fastestAbove(Floats);
  std::vector<Mix> Wanted;
  // Taking groups back can upset errors that cancelled, so the tested mix
  // stays in.
  if (Costs.gain(WithPairs) > GainOverSimpler * Costs.gain(Without))
    Wanted = {WithPairs, Without, Accepted};
  else
    Wanted = {Without, Floats};
  erase_if(Wanted,
           [&](const Mix &Each) { return Costs.gain(Each) < SmallestGain; });
  std::vector<Mix> Distinct;
  for (Mix &Each : Wanted)
    if (!is_contained(Distinct, Each))
      Distinct.insert(find_if(Distinct,
                              [&](const Mix &Other) {
                                return Costs.cost(Each) < Costs.cost(Other);
                              }),
                      std::move(Each));
  return Distinct;
}

Expected<std::vector<Finalist>> Finals::qualify(ArrayRef<Mix> Mixes,
                                                size_t Inputs, double Limit) {
  std::vector<Finalist> Passed;
  for (const Mix &Wanted : Mixes) {
    Expected<Version> Text = render(Wanted);
    if (!Text)
      return Text.takeError();
    if (Tester.repairAndTest(*Text, Inputs, Limit).passes(Limit) &&
        Costs.gain(Text->Formats) >= SmallestGain)
      Passed.push_back({std::move(*Text)});
    if (!Passed.empty() && (!TimesDecide || Known.WasCutShort))
      break;
  }
  return Passed;
}

void Finals::time(MutableArrayRef<Finalist> Finalists) {
  show("timing " + counted(Finalists.size(), "finalist"));
  std::vector<Workspace> Texts{Tester.original()};
  for (const Finalist &Each : Finalists)
    Texts.push_back(Each.Text.Source.Texts);
  Machine.Stop = Time.until(4 * Tester.secondsForVersion());
  std::vector<std::optional<double>> Seconds = Tester.time(Texts);
  Machine.Stop = Time.until(0);
  Result.OriginalSeconds = Seconds.front().value_or(Result.OriginalSeconds);
  for (auto [Each, Taken] : zip(Finalists, drop_begin(Seconds)))
    Each.Seconds = Taken;
}

Finalist *Finals::pickWinner(MutableArrayRef<Finalist> Finalists) {
  // A busy machine can upset a timing or two.
  for (unsigned Attempt = 0; Attempt < 3; ++Attempt) {
    time(Finalists);
    Finalist *Best = &Finalists.front();
    if (!TimesDecide || !Best->Seconds)
      return Best;
    for (Finalist &Each : Finalists)
      if (Each.Seconds.value_or(Infinity) * TimingMargin <
          Best->Seconds.value_or(0))
        Best = &Each;
    double Seconds = Best->Seconds.value_or(0);
    if (Seconds <= TimingMargin * Result.OriginalSeconds)
      return Best;
    Result.Explanation = formatv("the fastest mix that passes takes {0:f3} "
                                 "s, and the original {1:f3} s",
                                 Seconds, Result.OriginalSeconds);
  }
  return nullptr;
}

Expected<Verdict> Finals::prove(const Finalist &Winner) {
  std::vector<Cluster> Clusters =
      describeMix(Code, Costs, Order, Known, Winner.Text.Formats);
  std::set<std::string> Residues;
  for (const Reference &Each : Tester.References)
    Residues.insert(Each.Residues.begin(), Each.Residues.end());
  Expected<Version> Final =
      annotate(Code, Winner.Text, Known, Clusters, Residues);
  if (!Final)
    return Final.takeError();
  show("proving the final source on " + counted(Tester.inputs(), "input"));
  Verdict Outcome = Tester.prove(Final->Source.Texts);
  if (!Outcome.passes(*Code.Options.Tolerance))
    return Outcome;
  if (Error Failure = proveRestoring(Final->Request))
    return Failure;
  Result.Found = Conclusion::Mixed;
  Result.Source.Texts = std::move(Final->Source.Texts);
  append_range(Result.Source.Causes, Final->Source.Causes);
  Result.Clusters = std::move(Clusters);
  Result.Error = Outcome.error();
  Result.Seconds = Winner.Seconds;
  Result.PredictedGain = Costs.gain(Final->Formats);
  Result.RestoringMacro = restoringMacro(Code.Options.Name);
  Result.Attempts.push_back({"the answer", Result.Error, Result.PredictedGain,
                             true, /*IsAnswer=*/true});
  if (TimesDecide && Winner.Seconds &&
      *Winner.Seconds * SmallestGain > Result.OriginalSeconds)
    Result.Warnings.emplace_back(
        "the whole run is not measurably faster on these inputs");
  return Outcome;
}

Error Finals::proveRestoring(RenderRequest Request) {
  Request.IsRestored = true;
  Expected<Version> Restored = renderMix(Code, std::move(Request));
  if (!Restored)
    return Restored.takeError();
  double Limit =
      Measured.rung(NumberFormat::Double).Outcome.error() + (10 * Result.Noise);
  // The answer is proved by now, and must not be lost to the budget.
  Machine.Stop = Time.until(1);
  Verdict Outcome = Tester.test(*Restored, Tester.inputs(), Limit);
  bool WasStopped = Tester.isStopped();
  Machine.Stop = {};
  if (WasStopped)
    Result.Warnings.emplace_back(
        "the budget left no time to test the restoring macro");
  else if (!Outcome.passes(Limit))
    Result.Warnings.push_back(
        formatv("-D{0} does not quite restore the original: it {1}",
                restoringMacro(Code.Options.Name), Outcome.summary(Limit)));
  return Error::success();
}

} // namespace floatclean::tune
