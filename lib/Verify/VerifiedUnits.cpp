#include "VerifiedUnits.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Engine/Survey.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {
namespace {

/// The programs of each toolkit that the project uses.
class Toolchains {
public:
  explicit Toolchains(const sass::ToolOptions &Options) : Options(Options) {}

  Expected<const sass::Tools &> of(const std::optional<Toolkit> &Cuda) {
    std::string Root = Cuda ? Cuda->Root : "";
    if (!ByRoot.contains(Root)) {
      Expected<sass::Tools> Found = sass::findTools(Cuda, Options);
      if (!Found)
        return Found.takeError();
      ByRoot[Root] = std::move(*Found);
    }
    return ByRoot[Root];
  }

private:
  const sass::ToolOptions &Options;
  std::map<std::string, sass::Tools> ByRoot;
};

/// Makes the checks see the code that nvcc will see.
Error chooseArchitectures(Project &Input, ArrayRef<GpuArch> Wanted,
                          Toolchains &Tools) {
  for (Unit &Source : concat<Unit>(Input.Units, Input.Headers)) {
    Expected<const sass::Tools &> Programs = Tools.of(Source.Cuda);
    if (!Programs)
      return Programs.takeError();
    if (!Wanted.empty())
      Source.Flags.Architectures.clear();
    for (const GpuArch &Each : Wanted) {
      Expected<GpuArch> Actual = Programs->architectureFor(Each);
      if (!Actual)
        return Actual.takeError();
      if (!is_contained(Source.Flags.Architectures, *Actual))
        Source.Flags.Architectures.push_back(*Actual);
    }
  }
  return Error::success();
}

std::map<std::string, uint64_t> userFilesOf(const JobResult &Checked,
                                            const Project &Input) {
  std::map<std::string, uint64_t> Files;
  for (const FileStamp &Read : Checked.Parse.FilesRead)
    if ((!Read.IsSystem || Input.selects(Read.File)) &&
        !isRuntimeHeader(Read.File))
      Files[Read.File] = Read.Hash;
  Files.try_emplace(Checked.Input.Source.File);
  return Files;
}

/// One unit for each architecture that `Checked` speaks for.
void planUnits(const JobResult &Checked, const CompileJob &Base,
               ArrayRef<GpuArch> Wanted, VerifiedUnits &Result) {
  const Job &Work = Checked.Input;
  bool SpeaksForAll = !Wanted.empty() && !Checked.Parse.DependsOnArchitecture &&
                      Work.Architecture == Work.Source.Flags.Architectures[0];
  std::map<GpuArch, VerifiedUnit> ByArchitecture;
  for (const GpuArch &Each :
       Wanted.empty() ? ArrayRef(Work.Architecture) : Wanted) {
    // If it is beyond this nvcc, nvcc will say so for this unit.
    GpuArch Actual =
        expectedToOptional(Base.Programs.architectureFor(Each)).value_or(Each);
    if (!Wanted.empty() && !SpeaksForAll && Actual != Work.Architecture)
      continue;
    VerifiedUnit &New =
        ByArchitecture.try_emplace(Actual, VerifiedUnit{Base}).first->second;
    New.Job.Work.Architecture = Actual;
    New.StandsFor.push_back(Each);
    std::string Remark =
        formatv("this nvcc cannot compile for {0}, so the code for {1}, its "
                "oldest architecture, stands in",
                Each.name(), Actual.name());
    if (Actual != Each && !is_contained(Result.Remarks, Remark))
      Result.Remarks.push_back(Remark);
  }
  move(make_second_range(ByArchitecture), std::back_inserter(Result.Units));
}

void noteFailure(const VerifiedUnit &Failed, std::vector<FileReport> &Files) {
  const Unit &Source = Failed.Job.Work.Source;
  auto Report = lower_bound(Files, Source.File,
                            [](const FileReport &R, const std::string &File) {
                              return R.File < File;
                            });
  if (Report == Files.end() || Report->File != Source.File)
    Report = Files.insert(Report, {Source.File});
  // A header need not compile on its own.
  if (Source.IsHeader) {
    Report->add({ParseStatus::Partial,
                 {{{},
                   Failed.Compiled.Failure,
                   "verify a source file that includes this header"}}});
    return;
  }
  // nvcc's word counts, and Clang's would only repeat it.
  Report->Problems = {{{}, Failed.Compiled.Failure}};
  Report->Status = ParseStatus::Failed;
}

/// Of a unit outside the given paths, only the selected headers' code counts.
void dropUnselectedCode(VerifiedUnit &Done, const Project &Input) {
  if (Input.selects(Done.Job.Work.Source.File))
    return;
  auto IsOutside = [&](const sass::InlineChain &Chain) {
    return none_of(Chain, [&](const sass::SourceLine &Line) {
      return Input.selects(Line.File);
    });
  };
  CompiledJob &Code = Done.Compiled;
  erase_if(Code.Sites, [&](const sass::Site &S) { return IsOutside(S.Where); });
  std::erase_if(Code.Warnings,
                [&](const auto &Entry) { return IsOutside(Entry.first); });
  Code.InternalWarnings = 0;
  erase_if(Code.Kernels, [&](const CompiledKernel &K) {
    return IsOutside({K.Where}) && none_of(Code.Sites, [&](const auto &S) {
             return S.Kernel == K.Name;
           });
  });
}

Project withHeaders(Project Input, ArrayRef<JobResult> Checked) {
  std::set<std::string> Files;
  for (const JobResult &Done : Checked)
    for (const auto &[File, Hash] : userFilesOf(Done, Input))
      Files.insert(File);
  Input.SelectedFiles.assign(Files.begin(), Files.end());
  return Input;
}

} // namespace

sass::SourceFacts factsOf(ArrayRef<JobResult> Checked, const Project &Input,
                          const FindingFilter &Filter,
                          const Workspace &Sources) {
  CheckResult All = summarize(Checked, Input, Filter, Sources);
  append_range(All.Suppressed, All.Unwanted);
  // Even those that merging dropped: another unit's flags may differ.
  std::set<SilentRegion> Silent;
  for (const JobResult &Done : Checked)
    for (SilentRegion &Region : Done.facts<CheckFacts>().SilentRegions)
      Silent.insert(std::move(Region));
  return {std::move(All.Findings),
          std::move(All.Suppressed),
          {Silent.begin(), Silent.end()}};
}

Expected<VerifiedUnits> verifyUnits(const Project &Input,
                                    const VerifyOptions &Options,
                                    std::optional<unsigned> TripCount,
                                    const Workspace &Sources) {
  Toolchains Tools(Options.Tools);
  Project Retargeted = Input;
  if (Error Failure =
          chooseArchitectures(Retargeted, Options.Architectures, Tools))
    return Failure;
  std::vector<JobResult> Checked =
      survey(Retargeted, checkTask(), Sources, Options.Run);
  CheckResult Selected = summarize(Checked, Input, Options.Filter, Sources);

  VerifiedUnits Result;
  Result.Files = std::move(Selected.Files);
  Result.Remarks = std::move(Selected.Remarks);
  Result.WithHeaders = withHeaders(Input, Checked);
  Result.Facts = factsOf(Checked, Result.WithHeaders, Options.Filter, Sources);
  for (const JobResult &Done : Checked) {
    CompileJob Base{Done.Input, cantFail(Tools.of(Done.Input.Source.Cuda)),
                    userFilesOf(Done, Input)};
    Base.MayHaveMoreUserFiles = Done.Parse.Status == ParseStatus::Failed;
    Base.TripCount = TripCount;
    Base.WantsAccesses = any_of(Result.Facts.Findings, [&](const Finding &F) {
      return F.WideBytes && Base.UserFiles.contains(F.Where.File);
    });
    planUnits(Done, Base, Options.Architectures, Result);
  }
  Result.Checked = std::move(Checked);

  std::vector<CompiledJob> Compiled = compileJobs(
      map_to_vector<0>(Result.Units, [](const auto &U) { return U.Job; }),
      Options.Run);
  for (auto [Done, Output] : zip(Result.Units, Compiled)) {
    Done.Compiled = std::move(Output);
    if (!Done.Compiled.Failure.empty())
      noteFailure(Done, Result.Files);
    dropUnselectedCode(Done, Input);
    Done.Rows = sass::reconcile(Done.Compiled.Sites, Result.Facts, Sources);
    for (sass::Row &R : Done.Rows) {
      R.Architecture = Done.Job.Work.Architecture.name();
      if (R.Where.File.empty())
        R.Where.File = Done.Job.Work.Source.File;
    }
  }
  return Result;
}

} // namespace floatclean
