// Joins the verdicts of all units.

#include "VerifiedUnits.h"

using namespace llvm;
using floatclean::sass::Row;
using floatclean::sass::Verdict;

namespace floatclean {
namespace {

/// A kernel in a header is compiled by each of its includers, and counts once.
std::vector<Row> distinctRows(ArrayRef<VerifiedUnit> Units) {
  auto KeyOf = [](const Row &R) {
    return std::tie(R.Where, R.Kernel, R.Architecture, R.Outcome, R.Findings,
                    R.Detail);
  };
  std::vector<Row> Rows;
  for (const VerifiedUnit &Done : Units)
    append_range(Rows, Done.Rows);
  sort(Rows, [&](const Row &A, const Row &B) {
    return std::tuple(KeyOf(A), B.Instructions, A.Opcodes) <
           std::tuple(KeyOf(B), A.Instructions, B.Opcodes);
  });
  Rows.erase(
      unique(Rows, [&](auto &A, auto &B) { return KeyOf(A) == KeyOf(B); }),
      Rows.end());
  return Rows;
}

bool hasCode(const Place &Where, const CompiledJob &Code,
             SourceFiles &Sources) {
  auto After = Code.LinesWithCode.upper_bound({Where.File, Where.EndLine});
  if (After == Code.LinesWithCode.begin())
    return false;
  const sass::SourceLine &Nearest = *std::prev(After);
  return Nearest.File == Where.File &&
         sass::lastLineOfStatement(Sources.get(Where.File), Nearest.Line) >=
             Where.Line;
}

/// Nothing if a unit that might have confirmed the finding did not compile.
std::optional<Row> foldedRow(const Finding &Found, ArrayRef<VerifiedUnit> Units,
                             SourceFiles &Sources) {
  Row Result{Verdict::Folded, {Found.Where.File, Found.Where.Line}};
  Result.IsAboutMemory = !Found.Fp64;
  bool HasCode = false;
  for (const VerifiedUnit &Done : Units) {
    if (!Done.Job.UserFiles.contains(Found.Where.File))
      continue;
    if (!Done.Compiled.Failure.empty())
      return std::nullopt;
    if (Result.Architecture.empty())
      Result.Architecture = Done.Job.Work.Architecture;
    HasCode |= hasCode(Found.Where, Done.Compiled, Sources);
  }
  Result.Detail = !HasCode     ? "nvcc made no code for this line"
                  : Found.Fp64 ? "no FP64 instruction in this build"
                               : "no narrow access in this build";
  return Result;
}

void rank(std::vector<Row> &Rows) {
  // A finding's rows stay together, as do those of a line.
  auto GroupOf = [](const Row &R) {
    return R.Outcome == Verdict::Confirmed
               ? std::tuple(R.Outcome, sass::SourceLine(), R.Findings.front())
               : std::tuple(R.Outcome, R.Where, 0U);
  };
  std::map<decltype(GroupOf(Rows[0])), int64_t> Sizes;
  for (const Row &R : Rows)
    Sizes[GroupOf(R)] += R.Outcome <= Verdict::Unexplained ? R.Instructions : 0;
  auto KeyOf = [&](const Row &R) {
    return std::tuple(
        R.Outcome, R.IsAboutMemory, -Sizes[GroupOf(R)], GroupOf(R),
        -int64_t(R.Instructions),
        std::tie(R.Where, R.Kernel, R.Architecture, R.Findings, R.Detail));
  };
  sort(Rows, [&](const Row &A, const Row &B) { return KeyOf(A) < KeyOf(B); });
}

void addTotals(const VerifiedUnit &Done, sass::Verification &Result) {
  const Job &Work = Done.Job.Work;
  std::map<std::string, unsigned> Fp64;
  for (const CompiledKernel &Kernel : Done.Compiled.Kernels)
    Fp64[Kernel.Name] = 0;
  for (const Row &R : Done.Rows)
    if (!R.IsAboutMemory)
      Fp64[R.Kernel] += R.Instructions;
  for (const auto &[Name, Count] : Fp64) {
    unsigned &Most =
        Result.Fp64ByKernel[{Work.Source.File, Name, Work.Architecture}];
    Most = std::max(Most, Count);
  }

  Result.WarningsWithoutLine += Done.Compiled.InternalWarnings;
  for (const auto &[Chain, Count] : Done.Compiled.Warnings) {
    auto Line = find_if(Chain, [&](const sass::SourceLine &Frame) {
      return Done.Job.isUserFile(Frame.File);
    });
    (Line == Chain.end() ? Result.WarningsWithoutLine
                         : Result.Warnings[*Line]) += Count;
  }
}

} // namespace

sass::Verification mergeUnits(const VerifiedUnits &Verified,
                              const Project &Input, SourceFiles &Sources) {
  sass::Verification Result;
  Result.Files = Verified.Files;
  Result.Remarks = Verified.Remarks;
  Result.Rows = distinctRows(Verified.Units);
  for (const VerifiedUnit &Done : Verified.Units)
    addTotals(Done, Result);

  std::set<unsigned> Confirmed;
  for (const Row &R : Result.Rows)
    Confirmed.insert(R.Findings.begin(), R.Findings.end());
  // A finding outside the given paths stays only if it costs them something.
  std::map<unsigned, unsigned> NewIndex;
  for (auto [Index, Found] : enumerate(Verified.Facts.Findings)) {
    bool IsConfirmed = Confirmed.contains(Index);
    if (!IsConfirmed && !Input.reportsOn(Found.Where.File))
      continue;
    NewIndex[Index] = Result.Findings.size();
    Result.Findings.push_back(Found);
    if (IsConfirmed || (!Found.Fp64 && !Found.WideBytes))
      continue;
    if (std::optional<Row> Folded = foldedRow(Found, Verified.Units, Sources)) {
      Folded->Findings.push_back(Index);
      Result.Rows.push_back(std::move(*Folded));
    }
  }
  for (Row &R : Result.Rows)
    for (unsigned &Index : R.Findings)
      Index = NewIndex[Index];
  rank(Result.Rows);
  return Result;
}

Expected<sass::Verification> verifyProject(const Project &Input,
                                           const VerifyOptions &Options,
                                           SourceFiles &Sources) {
  Expected<VerifiedUnits> Verified =
      verifyUnits(Input, Options, std::nullopt, Sources);
  if (!Verified)
    return Verified.takeError();
  return mergeUnits(*Verified, Input, Sources);
}

} // namespace floatclean
