#include "floatclean/Engine/Survey.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace floatclean {

/// A source that another one includes, as in a unity build, need not parse on
/// its own.
static void dropBrokenIncludedSources(std::vector<JobResult> &Results) {
  StringSet<> Included;
  for (const JobResult &Result : Results)
    for (const FileStamp &Read : Result.Parse.FilesRead)
      if (Result.Parse.isComplete() && Read.File != Result.file())
        Included.insert(Read.File);
  erase_if(Results, [&](const JobResult &Result) {
    return !Result.Parse.isComplete() && Included.contains(Result.file());
  });
}

/// Keeps, of the guessed builds of a file, the plainest that parse; or, if none
/// does, the one that comes closest.
static void dropWrongGuesses(std::vector<JobResult> &Results) {
  auto RankOf = [](const JobResult &Result) {
    return std::tuple(Result.Parse.Status, Result.Parse.ErrorCount,
                      Result.Input.Source.Guessed);
  };
  using Key = std::pair<std::string, Vendor>;
  auto KeyOf = [](const JobResult &Result) {
    return Key(Result.file(), Result.Input.Architecture.Maker);
  };
  std::map<Key, decltype(RankOf(Results[0]))> Best;
  for (const JobResult &Result : Results) {
    auto &Rank = Best.try_emplace(KeyOf(Result), RankOf(Result)).first->second;
    Rank = std::min(Rank, RankOf(Result));
  }
  std::set<Key> Kept;
  erase_if(Results, [&](const JobResult &Result) {
    if (Result.Input.Source.Guessed == Guess::None)
      return false;
    return RankOf(Result) != Best.at(KeyOf(Result)) ||
           (!Result.Parse.isComplete() && !Kept.insert(KeyOf(Result)).second);
  });
}

std::vector<JobResult> surveyUnits(ArrayRef<Unit> Units, const Task &TheTask,
                                   const Workspace &Files,
                                   const RunOptions &Run, SurveyScope Scope) {
  std::vector<Job> Jobs;
  for (const Unit &Source : Units) {
    // No migration rewrites OpenCL.
    if (Scope == SurveyScope::WholeProgram &&
        Source.Flags.Lang == Language::OpenCl)
      continue;
    if (Scope == SurveyScope::WholeProgram)
      Jobs.push_back({Source, Side::Host, Source.firstArchitecture()});
    if (hasDeviceSide(Source.Flags.Lang))
      Jobs.push_back({Source, Side::Device, Source.firstArchitecture()});
  }
  std::vector<JobResult> Results = runJobs(Jobs, TheTask, Files, Run);
  dropWrongGuesses(Results);

  Jobs.clear();
  for (const JobResult &First : Results)
    if (First.Input.CompiledFor == Side::Device &&
        First.Parse.DependsOnArchitecture)
      for (const GpuArch &Other : First.Input.Source.Flags.Architectures)
        if (Other != First.Input.Architecture)
          Jobs.push_back({First.Input.Source, Side::Device, Other});
  move(runJobs(Jobs, TheTask, Files, Run), std::back_inserter(Results));
  return Results;
}

std::vector<JobResult> survey(const Project &Input, const Task &TheTask,
                              const Workspace &Files, const RunOptions &Run,
                              SurveyScope Scope) {
  std::vector<JobResult> Results =
      surveyUnits(Input.Units, TheTask, Files, Run, Scope);
  // A check reports such a source as partial, in case its includer skips some
  // of it. A migration would have to stop, and lists skipped code anyway.
  if (Scope == SurveyScope::WholeProgram)
    dropBrokenIncludedSources(Results);

  // A header that its includers see as a library's gets no findings through
  // them, so it is checked alone. It must not be rewritten apart from them.
  std::set<std::string> Read = filesRead(
      Results, /*WithSystemHeaders=*/Scope == SurveyScope::WholeProgram);
  std::vector<Unit> Unread;
  copy_if(Input.Headers, std::back_inserter(Unread),
          [&](const Unit &Header) { return !Read.contains(Header.File); });
  move(surveyUnits(Unread, TheTask, Files, Run, Scope),
       std::back_inserter(Results));
  return Results;
}

std::set<std::string> filesRead(ArrayRef<JobResult> Results,
                                bool WithSystemHeaders) {
  std::set<std::string> Files;
  for (const JobResult &Result : Results)
    if (!Result.Parse.hasFailed())
      for (const FileStamp &Read : Result.Parse.FilesRead)
        if (WithSystemHeaders || !Read.IsSystem)
          Files.insert(Read.File);
  return Files;
}

std::set<std::string> findStaleFiles(ArrayRef<JobResult> Results,
                                     const Project &Input,
                                     const Workspace &Files) {
  std::set<std::string> Stale;
  for (const JobResult &Result : Results)
    for (const FileStamp &Read : Result.Parse.FilesRead)
      if (Input.selects(Read.File) && Files.get(Read.File).hash() != Read.Hash)
        Stale.insert(Read.File);
  return Stale;
}

} // namespace floatclean
