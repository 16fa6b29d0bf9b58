#include "VerifiedProject.h"
#include "CompilePlanner.h"
#include "Reconcile.h"
#include "floatclean/Core/RuntimeHeaders.h"
#include "floatclean/Engine/Survey.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Parallel.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Process.h"
#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::verify {

static std::set<std::string> userFilesOf(const JobResult &Checked,
                                         const Project &Input) {
  std::set<std::string> Files{Checked.file()};
  for (const FileStamp &Read : Checked.Parse.FilesRead)
    if ((!Read.IsSystem || Input.selects(Read.File)) &&
        !isRuntimeHeader(Read.File))
      Files.insert(Read.File);
  return Files;
}

static Project withHeaders(Project Input, ArrayRef<JobResult> Checked) {
  std::set<std::string> Files;
  for (const JobResult &Done : Checked)
    Files.merge(userFilesOf(Done, Input));
  Input.SelectedFiles.assign(Files.begin(), Files.end());
  return Input;
}

SourceFacts selectFacts(CheckFacts Merged, ArrayRef<JobResult> Checked,
                        const Project &Input, const FindingFilter &Filter,
                        const Workspace &Sources) {
  CheckResult Sorted = summarize(Merged, Checked, Input, Filter, Sources);
  append_range(Sorted.Suppressed, Sorted.Unwanted);
  return {std::move(Sorted.Findings), std::move(Sorted.Suppressed),
          std::move(Merged.SilentRegions), std::move(Merged.Kernels)};
}

/// Fills in all but the units. `Retargeted` is `Input` with other
/// architectures.
static VerifiedProject checkRetargeted(const Project &Input,
                                       const Project &Retargeted,
                                       const VerifyOptions &Options,
                                       const Workspace &Sources) {
  VerifiedProject Result;
  Result.Checked = survey(Retargeted, checkTask(), Sources, Options.Run);
  CheckFacts Merged = mergeCheckFacts(Result.Checked);
  // The files that are listed are those that `check` would list, while the
  // findings of any header can explain a kernel's code.
  CheckResult Listed =
      summarize(Merged, Result.Checked, Input, Options.Filter, Sources);
  Result.Files = std::move(Listed.Files);
  Result.Remarks = std::move(Listed.Remarks);
  Result.WithHeaders = withHeaders(Input, Result.Checked);
  Result.Facts = selectFacts(std::move(Merged), Result.Checked,
                             Result.WithHeaders, Options.Filter, Sources);
  return Result;
}

static CompileRequest requestFor(const JobResult &Checked, const Project &Input,
                                 const SourceFacts &Facts,
                                 std::optional<unsigned> AssumedTrips) {
  CompileRequest Request{.Input = Checked.Input,
                         .UserFiles = userFilesOf(Checked, Input),
                         .MayHaveMoreUserFiles = Checked.Parse.hasFailed(),
                         .AssumedTrips = AssumedTrips};
  Request.WantsAccesses = any_of(Facts.Findings, [&](const Finding &Found) {
    return Found.WideBytes && Request.UserFiles.contains(Found.Where.File);
  });
  return Request;
}

static bool isOpenCl(const VerifiedUnit &Each) {
  return Each.Request.Input.Source.Flags.Lang == Language::OpenCl;
}

/// A compiler would name the lines of a generator's input, where the findings
/// name those of the file, so `#line` goes. So do the raw strings around OpenCL
/// code. Every line keeps its number.
static Workspace forCompilers(Workspace Sources, ArrayRef<VerifiedUnit> Units,
                              bool IsOpenCl) {
  std::set<std::string> Files;
  for (const VerifiedUnit &Each : Units)
    if (isOpenCl(Each) == IsOpenCl)
      Files.insert(Each.Request.UserFiles.begin(),
                   Each.Request.UserFiles.end());
  for (const std::string &File : Files) {
    StringRef Original = Sources.get(File).text();
    StringRef Code = IsOpenCl ? Sources.get(File).code() : Original;
    std::string Text = Code.str();
    for (const RawLine &Line : lexLines(Code))
      if (StringRef Name = Line.directive();
          Name == "line" || (!Name.empty() && isDigit(Name.front())))
        for (const RawToken &Token : Line.Tokens)
          Text.replace(Token.Offset, Token.Text.size(), Token.Text.size(), ' ');
    if (Text != Original)
      Sources.set(File, std::move(Text));
  }
  return Sources;
}

void compileUnits(MutableArrayRef<VerifiedUnit> Units, const Workspace &Sources,
                  const RunOptions &Run) {
  // So that Ctrl-C leaves no temporary folder behind.
  DeferredInterrupt CleanUpFirst;
  // Other code may include an OpenCL file for its raw strings.
  const Workspace OfOpenCl = forCompilers(Sources, Units, /*IsOpenCl=*/true);
  const Workspace OfOthers = forCompilers(Sources, Units, /*IsOpenCl=*/false);
  std::vector<std::string> Labels;
  Labels.reserve(Units.size());
  for (const VerifiedUnit &Each : Units)
    Labels.push_back(Each.Compiler->names().Compiler + " " +
                     displayPath(Each.file()));
  runInParallel(Labels, Run.Workers, [&](size_t Index) {
    VerifiedUnit &Each = Units[Index];
    if (Error Failure = Each.Compiler
                            ->compile(Each.Request,
                                      isOpenCl(Each) ? OfOpenCl : OfOthers, Run)
                            .moveInto(Each.Code))
      Each.Failure = toString(std::move(Failure));
  });
  pruneCache(Run.CacheDir);
}

void reconcileUnits(MutableArrayRef<VerifiedUnit> Units,
                    const SourceFacts &Facts, const Workspace &Sources) {
  ClaimIndex Claimed(Facts, Sources);
  for (VerifiedUnit &Each : Units)
    Each.Rows =
        reconcile(Each.Request.Input, Each.Code, *Each.Compiler, Claimed);
}

/// `Files` is sorted, and stays so.
static void noteFailure(const Unit &Source, const std::string &Cause,
                        std::vector<FileReport> &Files) {
  auto Listed = partition_point(
      Files, [&](const FileReport &Each) { return Each.File < Source.File; });
  if (Listed == Files.end() || Listed->File != Source.File)
    Listed = Files.insert(Listed, {Source.File});
  // A header need not compile on its own.
  if (Source.IsHeader) {
    Listed->add(
        {ParseStatus::Partial,
         {{{}, Cause, "verify a source file that includes this header"}}});
    return;
  }
  // Clang's errors would only repeat the compiler's.
  Listed->Problems = {{{}, Cause}};
  if (Source.Flags.LacksPyTorch)
    Listed->Problems = {
        {{},
         "nvcc needs PyTorch's headers, and PyTorch is not installed",
         "run floatclean in a Python environment that has the project's "
         "PyTorch"}};
  Listed->Status = ParseStatus::Failed;
}

/// Of a unit outside the given paths, only the selected headers' code counts.
static void dropUnselectedCode(CompiledJob &Code, const Project &Input) {
  auto IsOutside = [&](const InlineChain &Chain) {
    return none_of(Chain, [&](const SourceLine &Line) {
      return Input.selects(Line.File);
    });
  };
  erase_if(Code.Instructions, [&](const InstructionGroup &Group) {
    return IsOutside(Group.Where);
  });
  std::erase_if(Code.Warnings,
                [&](const auto &Entry) { return IsOutside(Entry.first); });
  Code.WarningsWithoutLine = 0;
  std::set<StringRef> WithSelectedCode;
  for (const InstructionGroup &Group : Code.Instructions)
    WithSelectedCode.insert(Group.Kernel);
  erase_if(Code.Kernels, [&](const CompiledKernel &Kernel) {
    return !Input.selects(Kernel.Where.File) &&
           !WithSelectedCode.contains(Kernel.Name);
  });
}

Expected<VerifiedProject> verifyUnits(const Project &Input,
                                      const VerifyOptions &Options,
                                      std::optional<unsigned> AssumedTrips,
                                      const Workspace &Sources) {
  CompilePlanner Planner(Options);
  std::vector<std::string> Remarks;
  Expected<Project> Retargeted = Planner.retarget(Input, Remarks);
  if (!Retargeted)
    return Retargeted.takeError();
  VerifiedProject Result =
      checkRetargeted(Input, *Retargeted, Options, Sources);
  append_range(Result.Remarks, Remarks);
  for (const JobResult &Checked : Result.Checked)
    if (Error Failure = Planner.addUnits(
            Checked, requestFor(Checked, Input, Result.Facts, AssumedTrips),
            Result))
      return Failure;

  compileUnits(Result.Units, Sources, Options.Run);
  for (VerifiedUnit &Done : Result.Units)
    if (Done.Failure)
      noteFailure(Done.Request.Input.Source, *Done.Failure, Result.Files);
    else if (!Input.selects(Done.file()))
      dropUnselectedCode(Done.Code, Input);
  reconcileUnits(Result.Units, Result.Facts, Sources);
  return Result;
}

} // namespace floatclean::verify
