#include "Judge.h"
#include "Probes.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>
#include <numeric>

using namespace llvm;

namespace floatclean::tune {

using Fault = Verdict::Fault;

constexpr unsigned RunsOfOriginal = 3;

Judge::Judge(const Subject &Code, Bench &Machine)
    : Code(Code), Machine(Machine), Log(Code.Options, Machine.tree()),
      Original(Code.inDouble(Code.Program.Texts.withoutOverlay())) {}

Workspace Judge::withProbes(const Workspace &Texts) const {
  return RecordsCopies ? recordCopies(Code, Texts) : Texts;
}

RunRequest Judge::requestFor(size_t Input, bool IsSlow) const {
  double Limit = (IsSlow ? 100 : 10) * Seconds[Input];
  return {Input, static_cast<unsigned>(Limit) + 5};
}

double Judge::originalSeconds() const {
  return std::accumulate(Seconds.begin(), Seconds.end(), 0.0);
}

double Judge::secondsForVersion() const {
  return Machine.buildSeconds() + (Slowdown * originalSeconds());
}

void Judge::markTested(const Workspace &Probed, size_t Inputs) {
  if (!Machine.isStopped() &&
      Tested.emplace(digestOfOverlay(Probed), Inputs).second)
    Log.add(digestOfOverlay(Probed), true);
}

Observation Judge::observeOnce(const Workspace &Probed,
                               const RunRequest &Request, unsigned Repeat) {
  std::string Key =
      serialize(digestOfOverlay(Probed), std::string("observation"),
                Request.Input, Request.OnlyTimes, Repeat);
  if (std::optional<Observation> Known = Log.find<Observation>(Key))
    return std::move(*Known);
  Observation Seen = Machine.run(Probed, Request);
  // A build may have failed for lack of memory or disk.
  if (!Machine.isStopped() && Seen.Ending.Why != Fault::DoesNotBuild)
    Log.add(Key, Seen);
  return Seen;
}

Error Judge::describeFailure(const Observation &Failed, size_t Input) const {
  const TestCommands &Test = Code.Options.Test;
  const TreeListing &Tree = Machine.tree();
  std::string Message =
      Failed.Ending.Why == Fault::DoesNotBuild
          ? "the original does not build with '" + Test.Build
      : Failed.Ending.Why == Fault::FailsCheck
          ? "the original fails the check '" + Test.Check
          : "the original does not run with '" + Test.Runs[Input];
  Message += formatv("': {0}\nhelp: the commands run in a copy of {1}; --root "
                     "names a larger folder",
                     Failed.Ending.Detail, Tree.Root);
  if (Tree.LacksBuildFolder)
    Message +=
        "\nhelp: the copy has no configured build folder, so let --build "
        "configure one, as in 'cmake -B build && cmake --build build'";
  return createStringError(Message);
}

Error Judge::runOriginal() {
  References.clear();
  Seconds.clear();
  Workspace Probed = withProbes(Original);
  std::map<std::string, size_t> TimesMissing;
  for (size_t Input = 0; Input < inputs(); ++Input) {
    std::vector<Tables> Runs;
    Seconds.push_back(0);
    for (unsigned Repeat = 0; Repeat < RunsOfOriginal; ++Repeat) {
      Observation Seen = observeOnce(Probed, {Input}, Repeat);
      if (Seen.Ending.Why != Fault::None)
        return describeFailure(Seen, Input);
      for (const std::string &File : Seen.MissingFiles)
        if (++TimesMissing[File] == RunsOfOriginal * inputs())
          return createStringError("--compare=" + File +
                                   ": no run of the original writes this file");
      Seconds.back() = std::max(Seconds.back(), Seen.Seconds);
      Runs.push_back(Seen.results());
    }
    References.emplace_back(std::move(Runs));
  }
  markTested(Probed, inputs());
  return Error::success();
}

/// Data outside the project, or the compiler, may have changed.
bool Judge::isJournalCurrent() {
  Observation Seen = Machine.run(withProbes(Original), {});
  return Machine.isStopped() ||
         compare(Seen, 0).passes(10 * References.front().Noise.Error);
}

Error Judge::measureOriginal(std::vector<std::string> &Warnings) {
  Error Failure = runOriginal();
  if (Log.isResumed() && !Machine.isStopped()) {
    if (Failure || !isJournalCurrent()) {
      consumeError(std::move(Failure));
      Log.restart();
      Failure = runOriginal();
    } else {
      Code.Options.ShowProgress(
          "going on from what an earlier run measured; --no-cache starts anew");
    }
  }
  if (Failure &&
      digestOfOverlay(withProbes(Original)) != digestOfOverlay(Original)) {
    consumeError(std::move(Failure));
    RecordsCopies = false;
    Warnings.emplace_back(
        "the buffers that are copied from the device are not compared, since "
        "the program fails when they are recorded");
    Failure = runOriginal();
  }
  Machine.BuildTimeoutSeconds =
      600 + static_cast<unsigned>(100 * Machine.buildSeconds());
  return Failure;
}

bool Judge::isInJournal(const Workspace &Probed) const {
  return Log.find<bool>(digestOfOverlay(Probed)).has_value();
}

bool Judge::needsBuild(const Workspace &Texts) const {
  Workspace Probed = withProbes(Texts);
  return !Machine.holds(Probed) && !isInJournal(Probed);
}

void Judge::buildAhead(ArrayRef<Workspace> Versions) {
  std::vector<Workspace> Needed;
  for (const Workspace &Texts : Versions)
    if (Workspace Probed = withProbes(Texts); !isInJournal(Probed))
      Needed.push_back(std::move(Probed));
  Machine.build(ArrayRef(Needed).take_front(Bench::MostAtOnce));
}

std::vector<Observation> Judge::observe(const Workspace &Texts, size_t Inputs,
                                        bool IsSlow) {
  Workspace Probed = withProbes(Texts);
  std::vector<Observation> Runs;
  while (Runs.size() < Inputs && (Runs.empty() || Runs.back().ranToEnd()))
    Runs.push_back(observeOnce(Probed, requestFor(Runs.size(), IsSlow)));
  markTested(Probed, Inputs);
  return Runs;
}

Observation Judge::observeInput(const Workspace &Texts, size_t Input) {
  Workspace Probed = withProbes(Texts);
  Observation Seen = observeOnce(Probed, requestFor(Input, /*IsSlow=*/true));
  markTested(Probed, /*Inputs=*/0);
  return Seen;
}

Verdict Judge::compare(const Observation &Run, size_t Input) const {
  Verdict Outcome = Run.Ending;
  if (Run.ranToEnd())
    Outcome.add(References[Input].compare(Run.results()));
  return Outcome;
}

Verdict Judge::compare(ArrayRef<Observation> Runs) const {
  Verdict Outcome;
  for (auto [Input, Run] : enumerate(Runs))
    Outcome.add(compare(Run, Input));
  return Outcome;
}

Verdict Judge::test(const Version &Candidate, size_t Inputs, double Limit) {
  Workspace Probed = withProbes(Candidate.Source.Texts);
  Verdict Outcome;
  for (size_t Input = 0; Input < Inputs && Outcome.passes(Limit); ++Input) {
    std::string Key = serialize(digestOfOverlay(Probed), std::string("verdict"),
                                Input, References[Input].Residues);
    std::optional<Verdict> Known = Log.find<Verdict>(Key);
    if (!Known) {
      Observation Seen = Machine.run(
          Probed, requestFor(Input, Candidate.has(NumberFormat::DoubleSingle)));
      Known = compare(Seen, Input);
      if (Known->passes(Limit))
        Slowdown = std::max(Slowdown, Seen.Seconds / Seconds[Input]);
      if (!Machine.isStopped() && Known->Why != Fault::DoesNotBuild)
        Log.add(Key, *Known);
    }
    Outcome.add(*Known);
  }
  markTested(Probed, Inputs);
  return Outcome;
}

Verdict Judge::repairAndTest(Version &Candidate, size_t Inputs, double Limit) {
  Verdict Outcome = test(Candidate, Inputs, Limit);
  if (Outcome.Why != Fault::DoesNotBuild || Machine.isStopped())
    return Outcome;
  std::optional<Version> Repaired = avoidObstacles(Code, Candidate);
  if (!Repaired)
    return Outcome;
  Candidate = std::move(*Repaired);
  return test(Candidate, Inputs, Limit);
}

Verdict Judge::prove(const Workspace &Texts) {
  Workspace Probed = withProbes(Texts);
  Machine.build({Texts, Probed});
  Verdict Outcome;
  for (size_t Input = 0; Input < inputs() && Outcome.Why == Fault::None;
       ++Input) {
    Observation Seen = Machine.run(Texts, requestFor(Input, /*IsSlow=*/true));
    // Only a version with probes shows the buffers.
    if (digestOfOverlay(Probed) != digestOfOverlay(Texts))
      Seen.Buffers =
          Machine.run(Probed, requestFor(Input, /*IsSlow=*/true)).Buffers;
    Outcome.add(compare(Seen, Input));
  }
  markTested(Probed, /*Inputs=*/0);
  return Outcome;
}

std::vector<std::optional<double>> Judge::time(ArrayRef<Workspace> Versions,
                                               bool IsRough) {
  constexpr unsigned MostRounds = 5;
  const double EnoughSeconds = IsRough ? 1 : 3;
  std::vector<std::optional<double>> Best(Versions.size());
  std::vector<double> Spent(Versions.size());

  for (unsigned Round = 0; Round < MostRounds; ++Round)
    for (auto [Texts, Fastest, Total] : zip(Versions, Best, Spent)) {
      // A long run is timed twice, unless it is very long.
      if (Total > (Round < 2 && !IsRough ? 10 * EnoughSeconds : EnoughSeconds))
        continue;
      // Probes that record nothing cost nothing, and that build is at hand.
      Workspace Probed = withProbes(Texts);
      double Sum = 0;
      for (size_t Input = 0; Input < inputs(); ++Input) {
        RunRequest Request = requestFor(Input, /*IsSlow=*/true);
        Request.OnlyTimes = true;
        // Times that are compared must come from the same minute.
        Observation Seen = IsRough ? observeOnce(Probed, Request, Round)
                                   : Machine.run(Probed, Request);
        Sum += Seen.ranToEnd() ? Seen.Seconds : Infinity;
      }
      Total += Sum;
      if (std::isfinite(Sum))
        Fastest = std::min(Fastest.value_or(Infinity), Sum);
    }
  return Best;
}

} // namespace floatclean::tune
