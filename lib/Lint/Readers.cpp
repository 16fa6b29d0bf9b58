#include "floatclean/Lint/Readers.h"
#include "floatclean/Lint/CheckTask.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {

/// With the definitions that its casts could move to.
static std::set<std::string> filesOf(const Fix &TheFix) {
  std::set<std::string> Files;
  for (const Edit &Change : TheFix.Edits)
    Files.insert(Change.File);
  for (const CastRemoval &Removal : TheFix.CastRemovals)
    for (const DefinitionEdit &Each : Removal.AtDefinitions)
      Files.insert(Each.Change.File);
  return Files;
}

/// A parse that failed has read nothing, but must still count for `Headers`.
static void listAsRead(JobResult &Failed, ArrayRef<std::string> Headers,
                       const Workspace &Sources) {
  for (const std::string &File : Headers)
    Failed.Parse.FilesRead.push_back({File, Sources.get(File).hash()});
}

bool Readers::addTo(std::vector<JobResult> &Jobs, ArrayRef<Finding> Findings,
                    const Workspace &Sources) {
  std::vector<std::string> Headers;
  for (const Finding &Found : Findings)
    if (Found.SuggestedFix)
      for (const std::string &File : filesOf(*Found.SuggestedFix))
        if (Input.selects(File) && !isSource(fileKind(File)) &&
            Asked.insert(File).second)
          Headers.push_back(File);
  if (Headers.empty())
    return false;

  if (Input.Options)
    Input.NamedBy.merge(findFilesNaming(Headers));
  Expected<Project> Wider = loadWithHostUnits(Input, Headers);
  if (!Wider) {
    JobResult &Failed = Jobs.emplace_back();
    Failed.Input = {{Headers.front()}, Side::Host};
    Failed.Parse = {ParseStatus::Failed, {{{}, toString(Wider.takeError())}}};
    listAsRead(Failed, Headers, Sources);
    return true;
  }
  std::set<StringRef> Parsed;
  for (const JobResult &Done : Jobs)
    Parsed.insert(Done.file());
  std::map<std::string, std::vector<std::string>> Included;
  for (const std::string &Header : Headers)
    for (const std::string &Includer : Wider->Includers[Header])
      if (!Parsed.contains(Includer))
        Included[Includer].push_back(Header);

  std::vector<Job> HostJobs;
  for (const Unit &Source : Wider->Units)
    if (!hasDeviceSide(Source.Flags.Lang) && Included.contains(Source.File))
      HostJobs.push_back({Source, Side::Host});
  size_t Known = Jobs.size();
  append_range(Jobs, runJobs(HostJobs, checkTask(), Sources, Run));
  for (JobResult &Done : drop_begin(Jobs, Known))
    if (Done.Parse.hasFailed())
      listAsRead(Done, Included[Done.file()], Sources);
  return true;
}

void doubtUnreadCode(MutableArrayRef<Finding> Findings,
                     ArrayRef<JobResult> Jobs) {
  // For each file, its reader with the worst parse.
  std::map<StringRef, const JobResult *> Worst;
  for (const JobResult &Done : Jobs)
    if (!Done.Parse.coversDeviceCode())
      for (const FileStamp &Read : Done.Parse.FilesRead) {
        const JobResult *&Reader = Worst[Read.File];
        if (!Reader || Done.Parse.Status > Reader->Parse.Status)
          Reader = &Done;
      }

  for (Finding &Found : Findings) {
    auto Entry = Worst.find(Found.Where.File);
    if (Entry == Worst.end())
      continue;
    const JobResult &Reader = *Entry->second;
    std::string Name = displayPath(Reader.file());
    std::vector<Fix> Fixes = Found.fixes();
    for (Fix &Each : Fixes)
      if (Reader.Parse.hasFailed())
        Each.markUnsafe(
            Hazard{Hazard::Kind::SharedText,
                   Name + " shares this code and could not be analysed"});
      else if (Each.DependsOnTemplate)
        Each.markUnsafe(
            Hazard{Hazard::Kind::SharedText,
                   Name + " was read only in part, so it may instantiate this "
                          "template for other types"});
    Found.offer(std::move(Fixes));
  }
}

void doubtUnparsedFiles(MutableArrayRef<Finding> Findings,
                        ArrayRef<JobResult> Jobs, const Project &Input,
                        const Workspace &Sources) {
  std::map<StringRef, std::set<StringRef>> Unparsed;
  for (const auto &[Header, Files] : Input.NamedBy) {
    std::set<StringRef> &Left = Unparsed[Header];
    Left.insert(Files.begin(), Files.end());
    for (const JobResult &Done : Jobs)
      if (!Left.empty() && Done.reads(Header))
        for (const FileStamp &Read : Done.Parse.FilesRead)
          Left.erase(Read.File);
  }
  for (Finding &Found : Findings) {
    if (!Found.SuggestedFix || !Found.SuggestedFix->DependsOnTemplate)
      continue;
    // A member is instantiated through its class, so any part of the name
    // counts.
    auto [Outer, Own] = StringRef(Found.Function).rsplit("::");
    StringRef Owner = Outer.substr(Outer.rfind(':') + 1);
    for (StringRef File : Unparsed[Found.Where.File]) {
      StringRef Text = Sources.get(File.str()).text();
      if (Text.contains(Owner) || (!Own.empty() && Text.contains(Own)))
        Found.SuggestedFix->markUnsafe(Hazard{
            Hazard::Kind::SharedText,
            displayPath(File) + " may instantiate this template for other "
                                "types, and was not read with it"});
    }
  }
}

} // namespace floatclean
