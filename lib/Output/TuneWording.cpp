#include "TuneWording.h"
#include "ReportWording.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace floatclean::tune;

namespace floatclean {

static std::string secondsText(std::optional<double> Seconds) {
  return Seconds ? roughly(*Seconds) + " s" : "-";
}

static std::string describeFault(const Rung &Each, size_t Groups) {
  const Verdict &Outcome = Each.Outcome;
  std::vector<std::string> Parts;
  if (const Difference *First = Outcome.firstBeyond(Each.Limit))
    Parts.push_back(First->Result +
                    (std::isinf(First->Error)
                         ? " is NaN or infinite"
                         : " is off by " + errorText(First->Error)));
  if (!Parts.empty() && Outcome.firstBeyond(Each.Limit)->Result !=
                            Outcome.Differences.back().Result)
    Parts.push_back("the worst is " + Outcome.Differences.back().Result);
  if (Outcome.Why == Verdict::Fault::OtherOutput)
    Parts.push_back(Outcome.Detail);
  else if (Outcome.Why != Verdict::Fault::None)
    Parts.push_back("it " + Outcome.summary(Infinity) + ": " + Outcome.Detail);
  std::string Text = Parts.empty() ? "none" : join(Parts, "; ");
  if (Each.Changed < Groups)
    Text += formatv(" ({0} of {1} cannot be {2})", Groups - Each.Changed,
                    counted(Groups, "group"), nameOf(Each.Format));
  return Text;
}

std::vector<std::vector<std::string>> ladderTable(const TuneResult &Result) {
  if (Result.Ladder.empty())
    return {};
  std::vector<std::vector<std::string>> Rows{
      {"Precision", "Error", "Time", "First result that goes wrong"},
      {"original", errorText(Result.Noise), secondsText(Result.OriginalSeconds),
       Result.Noise > 0 ? "(its runs differ by this)" : ""}};
  for (const Rung &Each : Result.Ladder)
    Rows.push_back(
        {nameOf(Each.Format).str(),
         Each.Seconds && Each.Changed ? errorText(Each.Outcome.error()) : "-",
         secondsText(Each.Seconds),
         describeFault(Each, Result.Ladder.front().Changed)});
  if (Result.Found == Conclusion::Mixed || Result.Found == Conclusion::AllFloat)
    Rows.push_back({"the answer", errorText(Result.Error),
                    secondsText(Result.Seconds), "none"});
  return Rows;
}

static std::string describeRetest(const Retest &Each,
                                  std::optional<double> Tolerance) {
  const Verdict &Outcome = Each.Outcome;
  std::string Text =
      "On '" + Each.Run + "' the mix " + Outcome.summary(Tolerance.value_or(1));
  if (!Outcome.Differences.empty())
    Text += ", at " + Outcome.Differences.back().Result;
  if (!Outcome.Detail.empty())
    Text += "; " + StringRef(Outcome.Detail).split('\n').first.str();
  return Text + (!Each.Passes ? ". It fails."
                 : Tolerance  ? ". It passes."
                              : ".");
}

std::vector<std::string> describeConclusion(const TuneResult &Result) {
  std::string Runs =
      counted(Result.Runs, "version") + " of the program were built and run.";
  std::string Tolerance = errorText(Result.Tolerance.value_or(0));
  std::vector<std::string> Lines;
  Lines.reserve(Result.Retests.size());
  for (const Retest &Each : Result.Retests)
    Lines.push_back(describeRetest(Each, Result.Tolerance));
  if (Result.Found == Conclusion::Retested)
    return Lines;
  if (Result.Found == Conclusion::LadderOnly)
    Lines = {"Give a --tolerance to search for the fastest mix within it."};
  else if (Result.Found == Conclusion::NoMixPays)
    Lines = {formatv("No mix pays on {0} at a tolerance of {1}: {2}. The "
                     "source stays as it is.",
                     Result.PredictedFor, Tolerance, Result.Explanation),
             Runs};
  else
    Lines = {formatv("{0} Its error is {1}, within the tolerance of {2}{3}.",
                     Result.Found == Conclusion::AllFloat
                         ? "All-float passes, so no search was needed."
                         : "A mix passes.",
                     errorText(Result.Error), Tolerance,
                     Result.HeldOut.empty()
                         ? ""
                         : ", also on the held-out '" + Result.HeldOut + "'"),
             formatv("Predicted gain of the tuned code on {0}: {1}.{2}",
                     Result.PredictedFor, gainText(Result.PredictedGain),
                     Result.Seconds
                         ? formatv(" Measured gain of the whole run on this "
                                   "machine: {0:f2}x.",
                                   Result.OriginalSeconds / *Result.Seconds)
                               .str()
                         : ""),
             "-D" + Result.RestoringMacro + " restores the original. " + Runs};
  if (!Result.ChangedWords.empty())
    Lines.push_back(
        "Some versions failed only by their words: " + Result.ChangedWords +
        ". If that is the program's own, stricter check, leave its lines out "
        "with --ignore.");
  return Lines;
}

} // namespace floatclean
