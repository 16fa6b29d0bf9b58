// Decides which jobs a check needs, and runs them.

#include "floatclean/Checks/Checks.h"
#include "floatclean/Core/Serialize.h"
#include "floatclean/Driver/CheckProject.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {
namespace {

struct TreeFacts {
  CheckFacts Facts;
  unsigned ErrorCount = 0;
};

auto fieldsOf(TreeFacts &V) { return std::tie(V.Facts, V.ErrorCount); }

std::string analyse(const Job &Work, ParsedUnit &Parsed) {
  TreeFacts Tree;
  Tree.ErrorCount = Parsed.Errors.size();
  // The host side is parsed only to see whether it compiles.
  if (Work.Target == Side::Device)
    Tree.Facts =
        runChecks(Parsed.AST, {Work.Source.Flags.Codegen, Parsed.Errors});
  return serialize(Tree);
}

} // namespace

bool CheckedJob::reads(StringRef File) const {
  return any_of(Parse.FilesRead,
                [&](const FileStamp &Read) { return Read.File == File; });
}

std::vector<CheckedJob>
checkJobs(ArrayRef<Job> Jobs, const RunOptions &Run,
          const std::map<std::string, std::string> &Overlay) {
  Task Checking{"check", {Overlay}, analyse};
  std::vector<JobResult> Results = runJobs(Jobs, Checking, Run);
  std::vector<CheckedJob> Checked;
  Checked.reserve(Jobs.size());
  for (auto [Work, Result] : zip(Jobs, Results)) {
    TreeFacts Tree = deserialize<TreeFacts>(Result.Facts).value_or(TreeFacts());
    Checked.push_back({Work, std::move(Result.Parse), std::move(Tree.Facts),
                       Tree.ErrorCount});
  }
  return Checked;
}

std::vector<CheckedJob> checkUnits(ArrayRef<Unit> Units,
                                   const RunOptions &Run) {
  std::vector<Job> Jobs;
  for (const Unit &Source : Units) {
    Job &First = Jobs.emplace_back(Job{Source});
    if (!Source.Flags.Architectures.empty())
      First.Architecture = Source.Flags.Architectures.front();
  }
  std::vector<CheckedJob> Checked = checkJobs(Jobs, Run);

  Jobs.clear();
  for (const CheckedJob &First : Checked)
    if (First.Parse.DependsOnArchitecture)
      for (const std::string &Other : First.Work.Source.Flags.Architectures)
        if (Other != First.Work.Architecture)
          Jobs.push_back({First.Work.Source, Side::Device, Other});
  move(checkJobs(Jobs, Run), std::back_inserter(Checked));
  return Checked;
}

std::set<std::string> filesRead(ArrayRef<CheckedJob> Jobs) {
  std::set<std::string> Read;
  for (const CheckedJob &Done : Jobs)
    if (Done.Parse.Status != ParseStatus::Failed)
      for (const FileStamp &Stamp : Done.Parse.FilesRead)
        if (!Stamp.IsSystem)
          Read.insert(Stamp.File);
  return Read;
}

std::vector<CheckedJob> checkAllUnits(const Project &Input,
                                      const RunOptions &Run) {
  std::vector<CheckedJob> Checked = checkUnits(Input.Units, Run);
  std::set<std::string> Read = filesRead(Checked);
  std::vector<Unit> Unread;
  copy_if(Input.Headers, std::back_inserter(Unread),
          [&](const Unit &Header) { return !Read.contains(Header.File); });
  move(checkUnits(Unread, Run), std::back_inserter(Checked));
  return Checked;
}

} // namespace floatclean
