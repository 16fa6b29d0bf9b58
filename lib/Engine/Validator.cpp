#include "floatclean/Engine/Validator.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace floatclean {

static std::pair<ParseStatus, unsigned> healthOf(const JobResult &Result) {
  return {Result.Parse.Status, Result.Parse.ErrorCount};
}

std::string Trial::describeFailure() const {
  if (!Objection.empty())
    return Objection;
  std::string Text = formatv(
      "{0} {1} for the {2}", displayPath(Result.file()),
      Result.Parse.hasFailed() ? "could not be analysed" : "does not compile",
      Result.Input.CompiledFor == Side::Host ? "host" : "device");
  if (!Result.Parse.Problems.empty())
    Text += ": " + Result.Parse.Problems.back().Cause;
  return Text;
}

Validator::Validator(ArrayRef<JobResult> Readers, Workspace Before,
                     Task TheTask, RunOptions Run, Judge Compare)
    : Readers(Readers), Before(std::move(Before)), TheTask(std::move(TheTask)),
      Run(std::move(Run)), Compare(Compare) {
  // Clang may reject directives of the old text that the survey skipped.
  if (this->TheTask.ChecksOpenMp)
    return;
  for (auto [Index, Reader] : enumerate(Readers))
    HealthBefore[{Index, Reader.Input.CompiledFor}] = healthOf(Reader);
}

bool Validator::readsEditedFile(const JobResult &Reader,
                                const Workspace &After) const {
  return any_of(Reader.Parse.FilesRead, [&](const FileStamp &Read) {
    return After.isOverlaid(Read.File) &&
           After.hashOf(Read.File) != Before.hashOf(Read.File);
  });
}

std::vector<Validator::Probe>
Validator::probesFor(const Workspace &After) const {
  StringSet<> SurveyedForHost;
  for (const JobResult &Reader : Readers)
    if (Reader.Input.CompiledFor == Side::Host)
      SurveyedForHost.insert(Reader.file());

  std::vector<Probe> Probes;
  for (auto [Index, Reader] : enumerate(Readers)) {
    if (Reader.Parse.hasFailed() || !readsEditedFile(Reader, After))
      continue;
    const Job &Input = Reader.Input;
    Probes.push_back({Index, Input.CompiledFor});
    // The host sees the same code whatever the architecture.
    if (!SurveyedForHost.contains(Reader.file()) &&
        Input.Source.Flags.Lang != Language::OpenCl &&
        Input.Architecture == Input.Source.firstArchitecture())
      Probes.push_back({Index, Side::Host});
  }
  return Probes;
}

std::vector<JobResult> Validator::parse(ArrayRef<Probe> Probes,
                                        const Workspace &Files) const {
  std::vector<Job> Jobs;
  std::vector<const ParseReport *> Earlier;
  for (const Probe &Each : Probes) {
    Jobs.push_back(Readers[Each.Reader].Input);
    Jobs.back().CompiledFor = Each.CompiledFor;
    Earlier.push_back(&Readers[Each.Reader].Parse);
  }
  return runJobs(Jobs, TheTask, Files, Run, Earlier);
}

std::vector<Trial> Validator::runTrials(ArrayRef<Probe> Probes,
                                        const Workspace &After) {
  std::vector<JobResult> Results = parse(Probes, After);
  // A side that the survey left out matters only where the new text has errors.
  std::vector<Probe> Unknown;
  for (auto [Each, Result] : zip(Probes, Results))
    if (Compare ? !ResultsBefore.contains({Each.Reader, Each.CompiledFor})
                : !Result.Parse.isComplete() &&
                      !HealthBefore.contains({Each.Reader, Each.CompiledFor}))
      Unknown.push_back(Each);
  for (auto [Each, Result] : zip(Unknown, parse(Unknown, Before))) {
    HealthBefore[{Each.Reader, Each.CompiledFor}] = healthOf(Result);
    if (Compare)
      ResultsBefore[{Each.Reader, Each.CompiledFor}] = std::move(Result);
  }

  std::vector<Trial> Trials;
  for (auto [Each, Result] : zip(Probes, Results)) {
    // A failed parse shows nothing, even if the old text fails too.
    bool IsWorse =
        Result.Parse.hasFailed() ||
        (!Result.Parse.isComplete() &&
         healthOf(Result) > HealthBefore.at({Each.Reader, Each.CompiledFor}));
    std::string Objection;
    if (Compare && !IsWorse)
      Objection =
          Compare(ResultsBefore.at({Each.Reader, Each.CompiledFor}), Result);
    Trials.push_back({Each.Reader, std::move(Result),
                      IsWorse || !Objection.empty(), Objection});
  }
  return Trials;
}

std::vector<Trial> Validator::validate(const Workspace &After) {
  return runTrials(probesFor(After), After);
}

Trial Validator::repeat(const Trial &Earlier, const Workspace &After) {
  if (!readsEditedFile(Readers[Earlier.Reader], After))
    return {Earlier.Reader, Readers[Earlier.Reader]};
  Probe Same{Earlier.Reader, Earlier.Result.Input.CompiledFor};
  return std::move(runTrials(Same, After).front());
}

/// Bisection would parse the unit several times for each culprit. Most stand
/// alone on a line with an error, which goes when they do.
void Validator::dropCulpritsOnErrorLines(const Trial &Broken,
                                         ArrayRef<std::vector<Edit>> Groups,
                                         Applier Apply, ValidEdits &Result) {
  using Line = std::pair<std::string, unsigned>;
  // Lines are those of the disk, since each set of edits moves them otherwise.
  auto ErrorsIn = [](const Trial &Tried, const Workspace &Files) {
    std::map<Line, std::string> Errors;
    for (const auto &[At, Message] : Tried.Result.Parse.ErrorsByLine)
      Errors.try_emplace({At.first, Files.lineBeforeEdits(At.first, At.second)},
                         Message);
    return Errors;
  };
  std::map<Line, std::string> Errors = ErrorsIn(Broken, Result.Files);
  if (Errors.size() < 2)
    return;
  std::map<Line, std::set<size_t>> OnLine;
  for (size_t Index : Result.Kept)
    for (const Edit &Change : Groups[Index])
      OnLine[{Change.File,
              Before.lineBeforeEdits(
                  Change.File, Before.get(Change.File).lineOf(Change.Offset))}]
          .insert(Index);
  std::map<size_t, Line> Suspects;
  for (const auto &[At, Indices] : OnLine)
    if (Indices.size() == 1 && Errors.contains(At))
      Suspects.try_emplace(*Indices.begin(), At);
  if (Suspects.empty())
    return;

  std::vector<size_t> Others = Result.Kept;
  erase_if(Others, [&](size_t Index) { return Suspects.contains(Index); });
  Workspace Without = Apply(Others);
  Trial Again = repeat(Broken, Without);
  if (Again.Result.Parse.hasFailed())
    return;
  std::map<Line, std::string> Left = ErrorsIn(Again, Without);
  std::erase_if(Suspects,
                [&](const auto &Each) { return Left.contains(Each.second); });
  Trial Told{.Result = {Broken.Result.Input, {ParseStatus::Partial}}};
  for (const auto &[Index, At] : Suspects) {
    Told.Result.Parse.Problems = {{.Cause = Errors[At]}};
    Result.Dropped.emplace_back(Index, Told.describeFailure());
  }
  erase_if(Result.Kept, [&](size_t Index) { return Suspects.contains(Index); });
}

/// Drops the first group that cannot join those before it.
void Validator::dropFirstCulprit(Trial Broken,
                                 ArrayRef<std::vector<Edit>> Groups,
                                 Applier Apply, ValidEdits &Result) {
  assert(Broken.IsWorse && !Result.Kept.empty());
  // Edits in files that this parse does not read cannot be at fault.
  std::vector<size_t> Suspects;
  copy_if(Result.Kept, std::back_inserter(Suspects), [&](size_t Index) {
    return any_of(Groups[Index], [&](const Edit &Change) {
      return Readers[Broken.Reader].reads(Change.File);
    });
  });
  if (Suspects.empty())
    Suspects = Result.Kept;
  // Bisection cannot tell the groups apart if every trial would fail.
  if (Run.Stop.stop_requested() ||
      HealthBefore.at({Broken.Reader, Broken.Result.Input.CompiledFor}).first ==
          ParseStatus::Failed) {
    for (size_t Index : Suspects)
      Result.Dropped.emplace_back(Index, Broken.describeFailure());
    erase_if(Result.Kept,
             [&](size_t Index) { return binary_search(Suspects, Index); });
    return;
  }
  size_t Good = 0;
  size_t Bad = Suspects.size();
  while (Bad - Good > 1) {
    size_t Middle = (Good + Bad) / 2;
    Trial Half = repeat(Broken, Apply(ArrayRef(Suspects).take_front(Middle)));
    if (Half.IsWorse) {
      Bad = Middle;
      Broken = std::move(Half);
    } else {
      Good = Middle;
    }
  }
  Result.Dropped.emplace_back(Suspects[Good], Broken.describeFailure());
  erase(Result.Kept, Suspects[Good]);
}

ValidEdits Validator::dropBreakingEdits(ArrayRef<std::vector<Edit>> Groups,
                                        Applier Apply) {
  ValidEdits Result;
  append_range(Result.Kept, seq(Groups.size()));
  while (true) {
    Result.Files = Apply(Result.Kept);
    Result.Trials = validate(Result.Files);
    if (none_of(Result.Trials, std::mem_fn(&Trial::IsWorse)))
      return Result;
    // Each parse that broke is mended alone before all are tried again. What
    // is dropped for one may have mended the next.
    size_t Tried = Result.Kept.size();
    for (Trial &Each : Result.Trials) {
      if (Each.IsWorse && Result.Kept.size() == Tried)
        dropCulpritsOnErrorLines(Each, Groups, Apply, Result);
      if (Each.IsWorse && Result.Kept.size() == Tried)
        dropFirstCulprit(Each, Groups, Apply, Result);
      while (Each.IsWorse && !Result.Kept.empty()) {
        Each = repeat(Each, Apply(Result.Kept));
        if (Each.IsWorse)
          dropFirstCulprit(Each, Groups, Apply, Result);
      }
    }
  }
}

} // namespace floatclean
