#include "Retest.h"
#include "Answer.h"
#include "Fitness.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::tune {

/// A formatter may have wrapped a comment's lines.
static std::string withoutLayout(StringRef Comment) {
  std::string Text = Comment.str();
  std::erase_if(Text,
                [](char Letter) { return isSpace(Letter) || Letter == '*'; });
  return Text;
}

Error retestMix(const Subject &Code, Judge &Tester, TuneResult &Result) {
  if (Error Noisy = refuseNoise(Code, Tester))
    return Noisy;
  Code.Options.ShowProgress("the project is tuned already, so its mix is only "
                            "tested; to search anew, undo that change");
  Result.Found = Conclusion::Retested;
  std::string Header =
      withoutLayout(Code.Program.Texts.get(Code.EarlierMix).text());
  for (auto [Input, Command] : enumerate(Code.Options.Test.Runs)) {
    Observation Run = Tester.observeInput(Code.Program.Texts, Input);
    Reference &Expected = Tester.References[Input];
    Expected.recallResidues([&](StringRef Name) {
      return StringRef(Header).contains(withoutLayout(residueNote(Name)));
    });
    // With no rungs to go by, the mix stands for both.
    Expected.dropSizes(Run.results());
    Expected.findRoundingResidues(Run.results(), Run.results());
    Verdict Outcome = Tester.compare(Run, Input);
    if (Outcome.passes(0) && !Expected.hasNumbers() &&
        Code.Options.Test.Check.empty())
      return createStringError("the test cannot see damage: '" + Command +
                               "' shows no number");
    if (Outcome.passes(0))
      Result.Warnings.push_back(
          "'" + Command +
          "' shows no difference at all, so it may not show the results");
    Result.Error = std::max(Result.Error, Outcome.error());
    Result.Retests.push_back(
        {Command, Outcome, Outcome.passes(Result.Tolerance.value_or(1))});
  }
  describeMasks(Code, Tester, Result.Warnings);
  Result.Runs = Tester.runs();
  return Error::success();
}

} // namespace floatclean::tune
