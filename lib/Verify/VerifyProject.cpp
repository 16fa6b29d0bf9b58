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
             const Workspace &Sources) {
  auto After = Code.LinesWithCode.upper_bound({Where.File, Where.EndLine});
  if (After == Code.LinesWithCode.begin())
    return false;
  const sass::SourceLine &Nearest = *std::prev(After);
  return Nearest.File == Where.File &&
         sass::lastLineOfStatement(Sources.get(Where.File), Nearest.Line) >=
             Where.Line;
}

/// One for each architecture whose code lacks the finding. None if a unit that
/// might have confirmed it did not compile.
std::vector<Row> foldedRows(const Finding &Found, unsigned Index,
                            const std::set<std::string> &ConfirmedFor,
                            ArrayRef<VerifiedUnit> Units,
                            const Workspace &Sources) {
  std::map<std::string, bool> HasCodeFor;
  for (const VerifiedUnit &Done : Units) {
    std::string Architecture = Done.Job.Work.Architecture.name();
    if (!Done.Job.UserFiles.contains(Found.Where.File) ||
        ConfirmedFor.contains(Architecture))
      continue;
    if (!Done.Compiled.Failure.empty())
      return {};
    HasCodeFor[Architecture] |= hasCode(Found.Where, Done.Compiled, Sources);
  }
  std::vector<Row> Rows;
  for (const auto &[Architecture, HasCode] : HasCodeFor) {
    // It is confirmed where its code is, and need not be everywhere.
    if (!HasCode && !ConfirmedFor.empty())
      continue;
    Row &Folded = Rows.emplace_back(
        Row{Verdict::Folded, {Found.Where.File, Found.Where.Line}});
    Folded.Architecture = Architecture;
    Folded.Findings = {Index};
    Folded.IsAboutMemory = !Found.Fp64;
    Folded.Detail = !HasCode     ? "nvcc made no code for this line"
                    : Found.Fp64 ? "no FP64 instruction in this build"
                                 : "no narrow access in this build";
  }
  return Rows;
}

void rank(std::vector<Row> &Rows) {
  // A finding's rows stay together, as do those of a line.
  auto GroupOf = [](const Row &R) {
    return !R.Findings.empty()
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
        Result.Fp64ByKernel[{Work.Source.File, Name, Work.Architecture.name()}];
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
                              const Project &Input, const Workspace &Sources) {
  sass::Verification Result;
  Result.Files = Verified.Files;
  Result.Remarks = Verified.Remarks;
  Result.Rows = distinctRows(Verified.Units);
  for (const VerifiedUnit &Done : Verified.Units)
    addTotals(Done, Result);

  std::map<unsigned, std::set<std::string>> Confirmed;
  for (const Row &R : Result.Rows)
    for (unsigned Index : R.Findings)
      Confirmed[Index].insert(R.Architecture);
  // A finding outside the given paths stays only if it costs them something.
  std::map<unsigned, unsigned> NewIndex;
  for (auto [Index, Found] : enumerate(Verified.Facts.Findings)) {
    if (!Confirmed.contains(Index) && !Input.reportsOn(Found.Where.File))
      continue;
    NewIndex[Index] = Result.Findings.size();
    Result.Findings.push_back(Found);
    if (Found.Fp64 || Found.WideBytes)
      append_range(Result.Rows, foldedRows(Found, Index, Confirmed[Index],
                                           Verified.Units, Sources));
  }
  for (Row &R : Result.Rows)
    for (unsigned &Index : R.Findings)
      Index = NewIndex[Index];
  rank(Result.Rows);
  return Result;
}

Expected<sass::Verification> verifyProject(const Project &Input,
                                           const VerifyOptions &Options,
                                           const Workspace &Sources) {
  Expected<VerifiedUnits> Verified =
      verifyUnits(Input, Options, std::nullopt, Sources);
  if (!Verified)
    return Verified.takeError();
  return mergeUnits(*Verified, Input, Sources);
}

} // namespace floatclean
