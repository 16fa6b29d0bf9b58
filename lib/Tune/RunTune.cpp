#include "floatclean/Tune/RunTune.h"
#include "Card.h"
#include "Probes.h"
#include "ReadModel.h"
#include "Retest.h"
#include "Tuner.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

/// What the search optimises for.
struct Goal {
  /// Null for a program that runs on the host alone.
  const Gpu *Card = nullptr;
  std::string Name = "the host";
  bool IsThisMachine = true;
};

Expected<Goal> chooseGoal(const Subject &Code, const Profile &Ran) {
  const TuneOptions &Options = Code.Options;
  bool UsesDevice =
      Ran.Counts.empty() ? !Code.Program.KernelArrays.empty() : Ran.UsesDevice;
  if (Options.TunesHost && !UsesDevice)
    return Goal();
  std::optional<GpuArch> Installed = findInstalledCard();
  GpuArch Architecture =
      Options.Architecture.value_or(Installed.value_or(GpuArch()));
  if (!Options.Architecture && !Installed)
    Options.ShowProgress("no GPU was found, so the search is for " +
                         Architecture.name() + "; --arch names another");
  Expected<const Gpu &> Card = findGpu(Architecture);
  if (!Card)
    return createStringError(toString(Card.takeError()) +
                             "; choose one with --arch");
  return Goal{&*Card, Architecture.name(),
              Installed && Installed->Number == Architecture.Number};
}

/// The held-out input must not tell which code runs.
Profile countRuns(const Subject &Code, Judge &Tester, const Workspace &Counting,
                  TuneResult &Result) {
  Code.Options.ShowProgress("counting how often each computation runs");
  std::vector<Observation> Runs = Tester.observe(
      Counting, std::max<size_t>(1, Tester.inputs() - 1), /*IsSlow=*/true);
  std::string Written;
  for (const Observation &Run : Runs)
    Written += Run.Counts;
  // Counters take registers, so a kernel may have failed to start.
  Verdict Outcome = Tester.compare(Runs);
  bool IsSound =
      Runs.back().ranToEnd() && Outcome.error() < 0.01 + (10 * Result.Noise);
  Profile Ran = readCounts(Code, IsSound ? Written : "");
  if (Ran.Counts.empty())
    Result.Warnings.push_back(
        "the program could not be profiled, so code that never ran may change, "
        "and the predicted gain counts each line once" +
        (IsSound ? ""
                 : "; with counters it " + Outcome.summary(0) +
                       (Outcome.Detail.empty() ? "" : ": ") + Outcome.Detail));
  return Ran;
}

/// Replaces the times of single runs, as far as the budget allows.
void timeLadder(const Subject &Code, Judge &Tester, const Ladder &Measured,
                TuneResult &Result) {
  constexpr double LongRun = 20;
  Code.Options.ShowProgress("timing each precision");
  std::vector<Workspace> Texts{Tester.original()};
  std::vector<Rung *> Timed;
  for (Rung &Each : Result.Ladder)
    if (Each.Seconds.value_or(Infinity) < LongRun) {
      Texts.push_back(Measured.version(Each.Format).Source.Texts);
      Timed.push_back(&Each);
    }
  std::vector<std::optional<double>> Seconds =
      Tester.time(Texts, /*IsRough=*/Result.Tolerance.has_value());
  Result.OriginalSeconds = Seconds.front().value_or(Tester.originalSeconds());
  for (auto [Each, Taken] : zip(Timed, drop_begin(Seconds)))
    Each->Seconds = Taken ? Taken : Each->Seconds;
}

Error measureAndSearch(const Subject &Code, Bench &Machine, Budget &Time,
                       TuneResult &Result) {
  const TuneOptions &Options = Code.Options;
  Judge Tester(Code, Machine);
  Options.ShowProgress("building the original, and running it three times");
  if (Error Broken = Tester.measureOriginal(Result.Warnings))
    return Broken;
  for (const Reference &Each : Tester.References)
    Result.Noise = std::max(Result.Noise, Each.Noise.Error);
  if (!Code.EarlierMix.empty())
    return retestMix(Code, Tester, Result);

  std::vector<Workspace> Counting;
  if (Options.Tolerance)
    Counting.push_back(countComputations(Code));
  Expected<Ladder> Measured =
      measureLadder(Code, Tester, Counting, Result.Warnings);
  if (!Measured || Machine.isStopped())
    return Measured.takeError();
  Result.Ladder = Measured->Rungs;
  // Most of a budget belongs to the search.
  Machine.Stop =
      Time.until(Time.secondsLeft() * (Options.Tolerance ? 0.9 : 0.1));
  timeLadder(Code, Tester, *Measured, Result);
  Machine.Stop = Time.until(0);
  Result.Runs = Tester.runs();
  if (!Options.Tolerance)
    return Error::success();

  Profile Ran = countRuns(Code, Tester, Counting.front(), Result);
  Expected<Goal> Aim = chooseGoal(Code, Ran);
  if (!Aim || Machine.isStopped())
    return Aim.takeError();
  Result.PredictedFor = Aim->Name;
  Model Costs = readModel(Code, Ran.Counts, Aim->Card);
  for (Rung &Each : drop_begin(Result.Ladder))
    Each.PredictedGain = Costs.gain(Measured->version(Each.Format).Formats);
  Expected<bool> IsFinished =
      findAnswer({Code, Machine, Tester, Time, *Measured, Costs, Ran.Counts,
                  Aim->IsThisMachine},
                 Result);
  if (!IsFinished)
    return IsFinished.takeError();
  Result.Runs = Tester.runs();
  if (!*IsFinished)
    Result.Warnings.emplace_back("the search had to end to keep a proof within "
                                 "the budget, so a faster mix "
                                 "may exist; the same command goes on with it");
  if (Tester.inputs() == 1 && Result.Found != Conclusion::NoMixPays)
    Result.Warnings.emplace_back(
        "there was only one input, and an answer often fails on others\nhelp: "
        "give --run several times; the last is held out for the proof");
  return Error::success();
}

} // namespace

Error tuneProject(const Project &Input, const TuneOptions &Given,
                  TuneResult &Result) {
  Budget Time(Given.BudgetSeconds);
  TuneOptions Options = Given;
  Options.Run.Stop = Time.until(0);
  Result.Tolerance = Options.Tolerance;
  auto OutOfTime = [&] {
    return createStringError(
        formatv("the budget of {0} s ended before there was a proved "
                "answer\nhelp: raise --budget; what was measured is kept",
                Options.BudgetSeconds));
  };
  Expected<Subject> Code = Subject::analyse(Input, Options, Result.Source);
  if (!Code && Options.Run.Stop.stop_requested()) {
    consumeError(Code.takeError());
    Result.Source.Files.clear();
    return OutOfTime();
  }
  if (!Code)
    return Code.takeError();

  // This ends after the bench, which removes the copies.
  DeferredInterrupt CleanUpFirst;
  Expected<Bench> Machine = Bench::create(Options, Code->Sources);
  if (!Machine)
    return Machine.takeError();
  Machine->Stop = Options.Run.Stop;
  Error Failure = measureAndSearch(*Code, *Machine, Time, Result);
  pruneCache(Options.Run.CacheDir);
  if (!Machine->isStopped())
    return Failure;
  // It only says that a command was cancelled.
  consumeError(std::move(Failure));
  if (DeferredInterrupt::isPending())
    Options.ShowProgress("interrupted; the same command goes on from here");
  return Machine->Failure.empty() ? OutOfTime()
                                  : createStringError(Machine->Failure);
}

} // namespace floatclean::tune
