// Joins the rows of all units. Only now can a finding be called folded: a
// header's function may be unused in one unit and cost FP64 in the next.

#include "VerifiedProject.h"

using namespace llvm;

namespace floatclean::verify {

/// A kernel in a header is compiled by each of its includers. It counts once,
/// with the largest of their counts.
static std::vector<Row> distinctRows(ArrayRef<VerifiedUnit> Units) {
  auto KeyOf = [](const Row &R) {
    return std::tie(R.Where, R.Kernel, R.Architecture, R.Outcome, R.Findings,
                    R.Detail);
  };
  std::vector<Row> Rows;
  for (const VerifiedUnit &Done : Units)
    append_range(Rows, Done.Rows);
  sort(Rows, [&](const Row &A, const Row &B) {
    if (KeyOf(A) != KeyOf(B))
      return KeyOf(A) < KeyOf(B);
    if (A.Instructions != B.Instructions)
      return A.Instructions > B.Instructions;
    return A.Opcodes < B.Opcodes;
  });
  Rows.erase(
      unique(Rows, [&](auto &A, auto &B) { return KeyOf(A) == KeyOf(B); }),
      Rows.end());
  return Rows;
}

/// Whether the compiler made any code for the statement that holds `Where`.
static bool hasCode(const Place &Where, const CompiledJob &Code,
                    StatementFinder &Statements) {
  auto After = Code.LinesWithCode.upper_bound({Where.File, Where.EndLine});
  if (After == Code.LinesWithCode.begin())
    return false;
  const SourceLine &Nearest = *std::prev(After);
  return Nearest.File == Where.File &&
         Statements.lastLine(Nearest) >= Where.Line;
}

/// Code that is hoisted out of a loop may get the line of an earlier statement.
static std::string whyFolded(const Finding &Found, bool HasCode,
                             bool FollowsDeliberate, const ToolNames &Tools) {
  if (!HasCode)
    return Tools.Compiler + " made no code for this line" +
           (Found.Fp64 && FollowsDeliberate
                ? ", or moved it to an earlier line that counts as deliberate"
                : "");
  return Found.Fp64 ? "no FP64 instruction in this build"
                    : "no narrow access in this build";
}

/// For each architecture on which `Found` is not confirmed, whether its line
/// has code there. Empty if a unit that might have confirmed it did not
/// compile.
static std::map<GpuArch, bool>
findUnconfirmed(const Finding &Found, const std::set<GpuArch> &ConfirmedFor,
                ArrayRef<VerifiedUnit> Units, StatementFinder &Statements) {
  std::map<GpuArch, bool> HasCodeFor;
  for (const VerifiedUnit &Done : Units) {
    if (!Done.Request.UserFiles.contains(Found.Where.File) ||
        ConfirmedFor.contains(Done.architecture()))
      continue;
    if (Done.Failure)
      return {};
    HasCodeFor[Done.architecture()] |=
        hasCode(Found.Where, Done.Code, Statements);
  }
  return HasCodeFor;
}

static void addFoldedRows(unsigned FindingIndex,
                          const std::set<GpuArch> &ConfirmedFor,
                          ArrayRef<VerifiedUnit> Units,
                          const std::set<SourceLine> &Deliberate,
                          StatementFinder &Statements, Verification &Result) {
  const Finding &Found = Result.Findings[FindingIndex];
  // Other findings, as of a bank conflict, leave no trace in the code.
  if (!Found.Fp64 && !Found.WideBytes)
    return;
  auto First = Deliberate.lower_bound({Found.Where.File, 0});
  bool FollowsDeliberate =
      First != Deliberate.end() &&
      *First < SourceLine{Found.Where.File, Found.Where.Line};
  for (const auto &[Architecture, HasCode] :
       findUnconfirmed(Found, ConfirmedFor, Units, Statements)) {
    // A line that only some architectures compile is not folded on the others.
    if (!HasCode && !ConfirmedFor.empty())
      continue;
    Result.Rows.push_back(
        {.Outcome = Verdict::Folded,
         .Where = {Found.Where.File, Found.Where.Line},
         .Architecture = Architecture,
         .Findings = {FindingIndex},
         .Detail = whyFolded(Found, HasCode, FollowsDeliberate,
                             Result.toolsFor(Architecture)),
         .IsAboutMemory = !Found.Fp64});
  }
}

/// Fills in `Result.Findings`, and makes the rows' indices refer to that list.
static void addFindings(const VerifiedProject &Verified, const Project &Input,
                        const Workspace &Sources, Verification &Result) {
  ArrayRef<Finding> All = Verified.Facts.Findings;
  std::vector<std::set<GpuArch>> ConfirmedFor(All.size());
  for (const Row &R : Result.Rows)
    for (unsigned Index : R.Findings)
      ConfirmedFor[Index].insert(R.Architecture);

  // A finding outside the given paths stays only if it costs them something.
  std::map<unsigned, unsigned> NewIndex;
  for (auto [Index, Found] : enumerate(All))
    if (!ConfirmedFor[Index].empty() || Input.reportsOn(Found.Where.File)) {
      NewIndex[Index] = Result.Findings.size();
      Result.Findings.push_back(Found);
    }
  for (Row &R : Result.Rows)
    for (unsigned &Index : R.Findings) {
      assert(NewIndex.contains(Index) && "a confirmed finding was dropped");
      Index = NewIndex[Index];
    }

  std::set<SourceLine> Deliberate;
  for (const Row &R : Result.Rows)
    if (R.Outcome == Verdict::Deliberate)
      Deliberate.insert(R.Where);
  StatementFinder Statements(Sources);
  for (auto [Old, New] : NewIndex)
    addFoldedRows(New, ConfirmedFor[Old], Verified.Units, Deliberate,
                  Statements, Result);
}

/// By verdict, then FP64 before memory, then the largest group first. A group
/// is the rows of one finding, or of one line if they have no finding.
static void sortRows(std::vector<Row> &Rows) {
  using GroupKey = std::tuple<Verdict, SourceLine, unsigned>;
  auto GroupOf = [](const Row &R) {
    return R.Findings.empty()
               ? GroupKey(R.Outcome, R.Where, 0)
               : GroupKey(R.Outcome, SourceLine(), R.Findings.front());
  };
  // The other verdicts are easier to read in the order of the source.
  std::map<GroupKey, int64_t> Sizes;
  for (const Row &R : Rows)
    Sizes[GroupOf(R)] += needsAttention(R.Outcome) ? R.Instructions : 0;
  auto KeyOf = [&](const Row &R) {
    return std::tuple(R.Outcome, R.IsAboutMemory,
                      R.Detail == InstantiatedForDouble, -Sizes[GroupOf(R)],
                      GroupOf(R), -int64_t(R.Instructions),
                      std::tie(R.Where, R.Kernel), R.Architecture.name(),
                      std::tie(R.Findings, R.Detail));
  };
  sort(Rows, [&](const Row &A, const Row &B) { return KeyOf(A) < KeyOf(B); });
}

static void addKernelTotals(const VerifiedUnit &Done,
                            std::map<KernelKey, unsigned> &Totals) {
  std::map<std::string, unsigned> Fp64;
  for (const CompiledKernel &Kernel : Done.Code.Kernels)
    Fp64[Kernel.Name] = 0;
  for (const Row &R : Done.Rows)
    if (!R.IsAboutMemory)
      Fp64[R.Kernel] += R.Instructions;
  // A file may be built with several sets of flags.
  for (const auto &[Name, Count] : Fp64) {
    unsigned &Most = Totals[{Done.file(), Name, Done.architecture()}];
    Most = std::max(Most, Count);
  }
}

static void addWarnings(const VerifiedUnit &Done, DoubleWarnings &Warnings) {
  if (Done.Code.Warnings.empty() && !Done.Code.WarningsWithoutLine)
    return;
  Warnings.Tool = Done.Compiler->names().Assembler;
  Warnings.WithoutLine += Done.Code.WarningsWithoutLine;
  for (const auto &[Chain, Count] : Done.Code.Warnings) {
    auto Line = find_if(Chain, [&](const SourceLine &Frame) {
      return Done.Request.isUserFile(Frame.File);
    });
    if (Line == Chain.end())
      Warnings.WithoutLine += Count;
    else
      Warnings.ByLine[*Line] += Count;
  }
}

Verification mergeUnits(const VerifiedProject &Verified, const Project &Input,
                        const Workspace &Sources) {
  Verification Result{.Files = Verified.Files,
                      .Rows = distinctRows(Verified.Units),
                      .Remarks = Verified.Remarks};
  for (const VerifiedUnit &Done : Verified.Units) {
    Result.Tools[Done.architecture().Maker] = Done.Compiler->names();
    addKernelTotals(Done, Result.Fp64ByKernel);
    addWarnings(Done, Result.Warnings);
  }
  addFindings(Verified, Input, Sources, Result);
  sortRows(Result.Rows);
  return Result;
}

} // namespace floatclean::verify
