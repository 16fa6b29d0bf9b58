#include "Tuner.h"
#include "Finals.h"
#include "SearchSpace.h"
#include "llvm/Support/FormatVariadic.h"
#include <deque>

using namespace llvm;

namespace floatclean::tune {
namespace {

/// Builds and tests in all, and those of them that follow the search.
constexpr unsigned MostRuns = 120, RunsAfterSearch = 6;
/// What the first search leaves to a second, should the held-out input fail.
constexpr unsigned RunsForSecondSearch = 18;

class Tuner : public Tuning {
public:
  Tuner(const Tuning &Setup, TuneResult &Result)
      : Tuning(Setup), Result(Result), Tolerance(*Code.Options.Tolerance),
        SearchInputs(std::max<size_t>(1, Tester.inputs() - 1)),
        Order(arrangeGroups(Setup, SearchInputs, Result.Noise, Known.LeftOut)),
        Last(Setup, Order, Known, Result) {
    Known.Limit = Tolerance / 2;
  }

  Expected<bool> run() {
    Result.HeldOut =
        SearchInputs < Tester.inputs() ? Code.Options.Test.Runs.back() : "";
    Expected<bool> IsProved = false;
    if (Measured.rung(NumberFormat::Float).Passes && !Order.line().empty())
      IsProved = tryAllFloat();
    if (!IsProved || *IsProved || Tester.isStopped())
      return IsProved;

    Search Finder(
        Costs, Order,
        planSearch(*this, Order, Known.Limit, testsLeft(RunsForSecondSearch)));
    if (Error Failure = searchAndProve(Finder))
      return Failure;
    if (Result.Found == Conclusion::NoMixPays)
      Result.Clusters =
          describeMix(Code, Costs, Order, Known, Code.allDouble());
    return !RanOutOfTime;
  }

private:
  unsigned testsLeft(unsigned Reserved) const {
    return MostRuns -
           std::min(MostRuns, Tester.runs() + RunsAfterSearch + Reserved);
  }

  /// Builds the candidate of `Finder` beside those that may follow it.
  Error buildAhead(const Search &Finder, const Version &Now) {
    std::vector<Workspace> Texts{Now.Source.Texts};
    std::deque<Search> Open{Finder};
    for (; !Open.empty() && Texts.size() < Machine.width(); Open.pop_front())
      for (const Verdict &Guess :
           {Verdict{.Why = Verdict::Fault::Hangs}, Verdict{}}) {
        Search Later = Open.front();
        Later.record(Guess);
        std::optional<Mix> Next = Later.next();
        if (!Next || Texts.size() == Machine.width())
          continue;
        Expected<Version> Text = render(std::move(*Next));
        if (!Text)
          return Text.takeError();
        Texts.push_back(Text->Source.Texts);
        Open.push_back(std::move(Later));
      }
    Tester.buildAhead(Texts);
    return Error::success();
  }

  std::string labelOf(const Step &Tried) const {
    GroupList Groups = Tried.Groups;
    sort(Groups, [&](GroupId A, GroupId B) {
      return std::pair(-Costs.heat(A), A) < std::pair(-Costs.heat(B), B);
    });
    std::vector<std::string> Names;
    for (GroupId Id : Groups)
      Names.push_back(nameOfGroup(Code.Found.All[Id]));
    return (someOf(Names, 2) + " in " + nameOf(Tried.Format)).str();
  }

  Error search(Search &Finder) {
    std::optional<Mix> Next;
    // A candidate that needs repair takes two runs, which the search does not
    // see.
    while ((Next = Finder.next()) && testsLeft(0) > 0) {
      // The finalists and the proof take about this many builds and runs.
      Machine.Stop = Time.until(RunsAfterSearch * Tester.secondsForVersion());
      Expected<Version> Text = render(*Next);
      if (!Text)
        return Text.takeError();
      if (Tester.needsBuild(Text->Source.Texts))
        if (Error Failure = buildAhead(Finder, *Text))
          return Failure;
      Verdict Outcome = Tester.repairAndTest(*Text, SearchInputs, Known.Limit);
      RanOutOfTime = Tester.isStopped();
      if (RanOutOfTime)
        break;
      std::string Label = labelOf(Finder.current());
      Finder.record(Outcome);
      if (Outcome.Why == Verdict::Fault::OtherOutput &&
          Outcome.error() <= Known.Limit)
        Result.ChangedWords = Outcome.Detail;
      bool Passes = Outcome.passes(Known.Limit);
      Result.Attempts.push_back(
          {Label, Outcome.error(), Costs.gain(Text->Formats), Passes});
      show(
          formatv("run {0} {3}: {1} {2}; the best so far is {4:f2}x, predicted",
                  Tester.runs(), Label, Outcome.summary(Known.Limit),
                  Passes ? "passes" : "fails",
                  Costs.gain(Order.fastestAbove(Finder.accepted()))));
    }

    Machine.Stop = Time.until(0);
    Known.Refused = Finder.refused();
    Known.WasCutShort = Next || Finder.wasCutShort();
    return Error::success();
  }

  /// Returns whether that is the answer.
  Expected<bool> tryAllFloat() {
    Mix AllFloat =
        withFormat(Code.allDouble(), Order.line(), NumberFormat::Float);
    Expected<std::vector<Finalist>> Finalists =
        Last.qualify(AllFloat, Tester.inputs(), Tolerance);
    if (!Finalists)
      return Finalists.takeError();
    // Beside doubles that cannot change, some floats may only add conversions.
    if (Finalists->empty() || Costs.gain(Order.fastestAbove(AllFloat)) >
                                  GainOverSimpler * Costs.gain(AllFloat))
      return false;
    const Finalist *Winner = Last.pickWinner(*Finalists);
    if (!Winner)
      return false;
    Expected<Verdict> Outcome = Last.prove(*Winner);
    if (!Outcome)
      return Outcome.takeError();
    if (Outcome->passes(Tolerance))
      Result.Found = Conclusion::AllFloat;
    if (Outcome->passes(Tolerance) && Result.Error > Known.Limit)
      Result.Warnings.emplace_back("the error is over half the tolerance, so "
                                   "other inputs may well exceed it");
    return Outcome->passes(Tolerance);
  }

  Error searchAndProve(Search &Finder) {
    Result.Found = Conclusion::NoMixPays;
    while (true) {
      if (Error Failure = search(Finder); Failure || Tester.isStopped())
        return Failure;
      Result.Explanation =
          Known.WasCutShort
              ? "the search was cut short before it found a faster one"
              : "nothing that passes is predicted to be faster";
      Expected<std::vector<Finalist>> Finalists = Last.qualify(
          Last.shortlist(Finder.accepted()), SearchInputs, Known.Limit);
      if (!Finalists)
        return Finalists.takeError();
      const Finalist *Winner =
          Finalists->empty() ? nullptr : Last.pickWinner(*Finalists);
      if (!Winner)
        return Error::success();
      Expected<Verdict> Outcome = Last.prove(*Winner);
      if (!Outcome || Outcome->passes(Tolerance) || Tester.isStopped())
        return Outcome.takeError();
      Result.Explanation = "the best mix of the search fails its proof: it " +
                           Outcome->summary(Tolerance);
      if (SearchInputs == Tester.inputs())
        return Error::success();
      Result.Warnings.push_back(formatv(
          "the first answer {0} on the held-out '{1}', so the search was "
          "repeated with that input, and none "
          "is held out now\nhelp: the answer depends on the input; add a --run "
          "like those that you care about",
          Outcome->summary(Tolerance), std::exchange(Result.HeldOut, "")));
      SearchInputs = Tester.inputs();
      Finder.reopen(Winner->Text.Request.Wanted, *Outcome, testsLeft(0));
    }
  }

  TuneResult &Result;
  const double Tolerance;
  /// The search sees these first inputs.
  size_t SearchInputs;
  Evidence Known;
  const Hierarchy Order;
  Finals Last;
  bool RanOutOfTime = false;
};

} // namespace

Expected<bool> findAnswer(const Tuning &Setup, TuneResult &Result) {
  return Tuner(Setup, Result).run();
}

} // namespace floatclean::tune
