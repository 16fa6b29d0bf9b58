#include "FileChecker.h"
#include "floatclean/Engine/Survey.h"
#include "floatclean/Lint/Readers.h"
#include "floatclean/Project/BuildFiles.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace floatclean::server {
namespace {

/// A buffer that equals its file stays out of the overlay, so that the cache
/// serves it as it does the file.
Workspace workspaceOf(const Buffers &Open) {
  Workspace Sources;
  for (const auto &[File, Text] : Open)
    if (Sources.get(File).text() != Text || !Sources.hashOf(File))
      Sources.set(File, Text);
  return Sources;
}

StringRef beforeCode(StringRef Text) {
  for (const RawLine &Line : lexLines(Text))
    if (Line.directive().empty())
      return Text.take_front(Line.begin());
  return Text;
}

/// The unit that speaks for a header until all have been checked.
const Unit *firstReader(const Project &Input, const Buffers &Open) {
  for (const Unit &Source : Input.Units)
    if (Open.contains(Source.File))
      return &Source;
  if (!Input.Units.empty())
    return &Input.Units.front();
  return Input.Headers.empty() ? nullptr : &Input.Headers.front();
}

void summarizeIn(Analysis &Now) {
  Now.Result = summarize(Now.Jobs, Now.Input, Now.Filter, Now.Sources);
  erase_if(Now.Result.Findings,
           [&](const Finding &Found) { return Found.Where.File != Now.File; });
}

} // namespace

bool Analysis::reads(StringRef Other) const {
  return any_of(Jobs, [&](const JobResult &Done) { return Done.reads(Other); });
}

uint64_t outlineOf(StringRef Text) {
  std::string Outline;
  for (StringRef Line : split(Text, '\n'))
    if (Line.ltrim().starts_with("#") && Line.contains("include"))
      Outline += Line;
  for (StringRef Word : {"__global__", "__device__", "<<<", "kernel"})
    Outline += Text.contains(Word) ? '+' : '-';
  return xxh3_64bits(Outline);
}

uint64_t FileChecker::buildFilesStamp() const {
  std::vector<std::string> Paths = findBuildFiles(File, Options.Project);
  Paths.push_back(Options.BaselineFile);
  std::string Stamps;
  for (const std::string &Path : Paths)
    if (sys::fs::file_status Status; !sys::fs::status(Path, Status))
      Stamps += serialize(
          Path, Status.getSize(), Status.getUniqueID().getFile(),
          Status.getLastModificationTime().time_since_epoch().count());
  return xxh3_64bits(Stamps);
}

Error FileChecker::load(const Buffers &Open) {
  LoadedProject New{.Outline = outlineOf(Open.at(File)),
                    .Filter = Options.Filter};
  uint64_t Earlier = std::exchange(BuildFiles, buildFilesStamp());
  if (Loaded && Loaded->Outline == New.Outline && Earlier == BuildFiles)
    return Error::success();
  Loaded.reset();
  ProjectOptions ForFile = Options.Project;
  ForFile.Paths = {File};
  ForFile.Unsaved = Open;
  if (Error Failure = loadProject(ForFile).moveInto(New.Input))
    return Failure;
  if (!Options.BaselineFile.empty())
    if (Error Failure =
            Baseline::read(Options.BaselineFile).moveInto(New.Filter.Known))
      return Failure;
  Loaded = std::move(New);
  return Error::success();
}

void FileChecker::check(const Buffers &Open, const Stops &Stop,
                        Publisher Publish) {
  Analysis Now{File, workspaceOf(Open)};
  if (Error Failure = load(Open)) {
    Now.Failure = toString(std::move(Failure));
    noteDependencies(Now);
    return Publish(std::move(Now));
  }
  assert(Loaded);
  Now.Input = Loaded->Input;
  Now.Filter = Loaded->Filter;
  const Unit *First = firstReader(Now.Input, Open);
  RunOptions Run = Options.Run;
  // That takes a look at every entry, which is too slow for each key.
  Run.PrunesCache = false;

  if (First && !Loaded->IsPrecompiled && !Run.CacheDir.empty()) {
    Workspace OnlyIncludes = Now.Sources;
    OnlyIncludes.set(File, beforeCode(Open.at(File)).str());
    Run.Stop = Stop.OnNewOutline;
    runJobs(Job{*First, Side::Device, First->firstArchitecture()}, Task(),
            OnlyIncludes, Run);
    Loaded->IsPrecompiled = !Run.Stop.stop_requested();
    pruneCache(Run.CacheDir);
  }

  Run.Stop = Stop.OnEdit;
  auto PublishSoFar = [&] {
    if (Run.Stop.stop_requested() || !Now.reads(File))
      return;
    Analysis Early = Now;
    Early.IsFinal = false;
    Publish(std::move(Early));
  };
  bool IsHeader = First && (First->File != File || First->IsHeader);
  if (IsHeader && Now.Input.Units.size() > 1) {
    Now.Jobs = surveyUnits(*First, checkTask(), Now.Sources, Run);
    summarizeIn(Now);
    PublishSoFar();
  }
  Now.Jobs = survey(Now.Input, checkTask(), Now.Sources, Run);
  summarizeIn(Now);
  // A header's C and C++ readers have a say only in its fixes.
  if (IsHeader)
    PublishSoFar();
  if (!Run.Stop.stop_requested() &&
      Readers(Now.Input, Run).addTo(Now.Jobs, Now.Result.Findings, Now.Sources))
    summarizeIn(Now);
  if (Run.Stop.stop_requested())
    return;
  noteDependencies(Now);
  Publish(std::move(Now));
}

void FileChecker::noteDependencies(const Analysis &Done) {
  UserFiles.clear();
  MissedFiles.clear();
  for (const JobResult &Each : Done.Jobs) {
    for (const FileStamp &Read : Each.Parse.FilesRead)
      if (!Read.IsSystem)
        UserFiles.try_emplace(Read.File, Read);
    if (any_of(Each.Parse.Problems,
               [](const ParseProblem &Why) { return !Why.Header.empty(); }))
      MissedFiles.insert(Each.Parse.FilesAbsent.begin(),
                         Each.Parse.FilesAbsent.end());
  }
}

bool FileChecker::isOutOfDate(const Buffers &Open) const {
  Workspace Disk;
  return BuildFiles != buildFilesStamp() ||
         any_of(make_second_range(UserFiles),
                [&](const FileStamp &Read) {
                  return !Open.contains(Read.File) &&
                         !(Read.Version &&
                           Read.Version == fileVersion(Read.File)) &&
                         !Disk.matches(Read);
                }) ||
         any_of(MissedFiles, [&](StringRef Path) { return Disk.exists(Path); });
}

} // namespace floatclean::server
