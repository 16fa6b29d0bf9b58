#include "Tuner.h"
#include "Answer.h"
#include "Coordinates.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/FormatVariadic.h"
#include <deque>

using namespace llvm;

namespace floatclean::tune {
namespace {

/// Builds and tests in all, and those of them that follow the search.
constexpr unsigned MostRuns = 120, RunsAfterSearch = 6;
/// What the first search leaves to a second, should the held-out input fail.
constexpr unsigned RunsForSecondSearch = 18;
/// A smaller predicted gain is not worth a change of the source.
constexpr double SmallestGain = 1.02;
/// What double-single must add to be worth a third type.
constexpr double GainForThirdType = 1.1;
/// Measured times that differ by less are taken to be equal.
constexpr double TimingMargin = 1.05;

struct Finalist {
  Version Text;
  std::optional<double> Seconds;
};

class Tuner : Tuning {
public:
  Tuner(const Tuning &Setup, TuneResult &Result)
      : Tuning(Setup), Result(Result), Tolerance(*Code.Options.Tolerance),
        SearchInputs(std::max<size_t>(1, Tester.inputs() - 1)),
        Order(arrange(findSearchable())) {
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

    Search Finder(Costs, Order, plan());
    if (Error Failure = searchAndProve(Finder))
      return Failure;
    if (Result.Found == Conclusion::NoMixPays)
      Result.Clusters =
          describeMix(Code, Costs, Order, Known, Code.allDouble());
    return !RanOutOfTime;
  }

private:
  void show(const Twine &Line) const { Code.Options.ShowProgress(Line); }

  Hierarchy arrange(ArrayRef<GroupId> Groups) const {
    return {Costs, Groups, findCoordinates(Code.Found, Costs, Groups)};
  }

  /// Leaves out what never ran or does not compile, and what no result shows.
  GroupList findSearchable() {
    // The project's own typedef stays, and each use of it is a group.
    std::set<GroupId> Aliases;
    for (const typeflow::Declaration &Each : Code.Program.Declarations)
      if (Each.IsAlias)
        Aliases.insert(Code.Found.GroupOfSlot[Each.Type]);
    GroupList Groups;
    const Mix &InFloat = Measured.version(NumberFormat::Float).Formats;
    for (GroupId Id : Code.Tunable)
      if (InFloat[Id] != NumberFormat::Float)
        Known.LeftOut["it would not compile in float"].push_back(Id);
      else if (Costs.heat(Id) > 0)
        Groups.push_back(Id);
      else if (!Aliases.contains(Id))
        Known.LeftOut["no code that computes with it ran"].push_back(Id);
    for (const GroupList &Part : findUnseenParts(Groups)) {
      append_range(Known.LeftOut["no result of the test shows damage to it"],
                   Part);
      erase_if(Groups, [&](GroupId Id) { return is_contained(Part, Id); });
    }
    return Groups;
  }

  /// A test may show the results of one kernel, and not those of another.
  std::vector<GroupList> findUnseenParts(ArrayRef<GroupId> Groups) {
    constexpr size_t MostParts = 6;
    constexpr double SmallestShare = 0.02;
    std::multimap<double, GroupList, std::greater<>> ByShare;
    Hierarchy All(Costs, Groups);
    for (const GroupList &Part : All.components())
      if (Costs.heat(Part) >= SmallestShare)
        ByShare.emplace(Costs.heat(Part), Part);
    if (All.components().size() < 2)
      return {};
    std::vector<GroupList> Parts, Unseen;
    std::vector<Workspace> Wrecks;
    for (const GroupList &Part : make_second_range(ByShare))
      if (Workspace Wreck = wrecked(Code, Part);
          Parts.size() < MostParts &&
          digestOfOverlay(Wreck) != digestOfOverlay(Code.original())) {
        Parts.push_back(Part);
        Wrecks.push_back(std::move(Wreck));
      }
    show("seeing that the test notices damage to each separate part");
    Tester.buildAhead(Wrecks);
    for (auto [Part, Wreck] : zip(Parts, Wrecks))
      if (Tester
              .test({.Source = {.Texts = Wreck}}, SearchInputs,
                    2 * Result.Noise)
              .passes(2 * Result.Noise))
        Unseen.push_back(Part);
    return Unseen;
  }

  /// Sums are the likeliest to need their digits, and then arrays, which carry
  /// errors from step to step.
  SearchPlan plan() const {
    std::set<GroupId> Sums;
    for (const typeflow::Sum &Each : Code.Program.Sums)
      if (Each.What != typeflow::Sum::Kind::Element)
        Sums.insert(Code.Found.GroupOfSlot[Each.Total]);
    SearchPlan Made{.Pieces = {{}, {}, {}},
                    .Limit = Known.Limit,
                    .MostTests = testsLeft(RunsForSecondSearch)};
    for (GroupId Id : Order.line())
      Made.Pieces[Sums.contains(Id) ? 2 : Code.Found.All[Id].Traits.IsMemory]
          .push_back(Id);
    if (Measured.rung(NumberFormat::DoubleSingle).Outcome.Why !=
        Verdict::Fault::DoesNotBuild)
      Made.Paired =
          groupsIn(Measured.version(NumberFormat::DoubleSingle).Formats,
                   Order.line(), NumberFormat::DoubleSingle);
    if (Costs.gain(Order.fastestAbove(withFormat(Code.allDouble(), Made.Paired,
                                                 NumberFormat::DoubleSingle))) <
        SmallestGain)
      Made.Paired.clear();
    return Made;
  }

  unsigned testsLeft(unsigned Reserved) const {
    return MostRuns -
           std::min(MostRuns, Tester.runs() + RunsAfterSearch + Reserved);
  }

  Expected<Version> render(Mix Wanted) const {
    return renderMix(
        Code, {std::move(Wanted),
               Measured.version(NumberFormat::Float).Request.Avoided, Counts});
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
    while (std::optional<Mix> Next = Finder.next()) {
      // The finalists and the proof take about this many builds and runs.
      Machine.Stop = Time.until(RunsAfterSearch * Tester.secondsForVersion());
      Expected<Version> Text = render(std::move(*Next));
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
    Known.WasCutShort = RanOutOfTime || Finder.wasCutShort();
    return Error::success();
  }

  /// The mixes worth timing, the best by the model first.
  std::vector<Mix> shortlist(const Mix &Accepted) const {
    Mix Floats = Accepted;
    std::ranges::replace(Floats, NumberFormat::DoubleSingle,
                         NumberFormat::Double);
    Mix WithPairs = Order.fastestAbove(Accepted),
        Without = Order.fastestAbove(Floats);
    std::vector<Mix> Wanted;
    // Taking groups back can upset errors that cancelled, so the tested mix
    // stays in.
    if (Costs.gain(WithPairs) > GainForThirdType * Costs.gain(Without))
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

  /// Those of `Mixes` that pass; only the first, unless times decide.
  Expected<std::vector<Finalist>> qualify(ArrayRef<Mix> Mixes, size_t Inputs,
                                          double Limit) {
    std::vector<Finalist> Passed;
    for (const Mix &Wanted : Mixes) {
      Expected<Version> Text = render(Wanted);
      if (!Text)
        return Text.takeError();
      if (Tester.repairAndTest(*Text, Inputs, Limit).passes(Limit) &&
          Costs.gain(Text->Formats) >= SmallestGain)
        Passed.push_back({std::move(*Text)});
      if (!Passed.empty() && (!TimesDecide || RanOutOfTime))
        break;
    }
    return Passed;
  }

  /// Times the finalists beside the original, if the budget allows it.
  void time(MutableArrayRef<Finalist> Finalists) {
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

  /// Null if even the fastest is slower than the original.
  Finalist *pickWinner(MutableArrayRef<Finalist> Finalists) {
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

  /// Builds the final source, and makes it the answer if it passes on all
  /// inputs.
  Expected<Verdict> prove(const Finalist &Winner) {
    std::vector<Cluster> Clusters =
        describeMix(Code, Costs, Order, Known, Winner.Text.Formats);
    Expected<Version> Final = annotate(Code, Winner.Text, Known, Clusters);
    if (!Final)
      return Final.takeError();
    show("proving the final source on " + counted(Tester.inputs(), "input"));
    Verdict Outcome = Tester.prove(Final->Source.Texts);
    if (!Outcome.passes(Tolerance))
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

  Error proveRestoring(RenderRequest Request) {
    Request.IsRestored = true;
    Expected<Version> Restored = renderMix(Code, std::move(Request));
    if (!Restored)
      return Restored.takeError();
    double Limit = Measured.rung(NumberFormat::Double).Outcome.error() +
                   (10 * Result.Noise);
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

  /// Returns whether that is the answer.
  Expected<bool> tryAllFloat() {
    Mix AllFloat =
        withFormat(Code.allDouble(), Order.line(), NumberFormat::Float);
    Expected<std::vector<Finalist>> Finalists =
        qualify(AllFloat, Tester.inputs(), Tolerance);
    if (!Finalists)
      return Finalists.takeError();
    // Beside doubles that cannot change, some floats may only add conversions.
    if (Finalists->empty() || Costs.gain(Order.fastestAbove(AllFloat)) >
                                  GainForThirdType * Costs.gain(AllFloat))
      return false;
    const Finalist *Winner = pickWinner(*Finalists);
    if (!Winner)
      return false;
    Expected<Verdict> Outcome = prove(*Winner);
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
      if (Error Failure = search(Finder))
        return Failure;
      Result.Explanation =
          Known.WasCutShort
              ? "the search was cut short before it found a faster one"
              : "nothing that passes is predicted to be faster";
      Expected<std::vector<Finalist>> Finalists =
          qualify(shortlist(Finder.accepted()), SearchInputs, Known.Limit);
      if (!Finalists)
        return Finalists.takeError();
      const Finalist *Winner =
          Finalists->empty() ? nullptr : pickWinner(*Finalists);
      if (!Winner)
        return Error::success();
      Expected<Verdict> Outcome = prove(*Winner);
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
  bool RanOutOfTime = false;
};

} // namespace

Expected<bool> findAnswer(const Tuning &Setup, TuneResult &Result) {
  return Tuner(Setup, Result).run();
}

} // namespace floatclean::tune
