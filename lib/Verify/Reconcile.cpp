#include "Reconcile.h"
#include "floatclean/Project/Frameworks.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::verify {
namespace {

struct Explanation {
  Verdict Outcome;
  SourceLine Where;
  std::vector<unsigned> Findings;
  std::string Detail;
  /// Whether it blames a finding that was expected to be optimised away.
  bool IsLastResort = false;
};

Explanation blameLibrary(const SourceLine &Line, StringRef Name) {
  return {Verdict::Library, Line, {}, Name.str()};
}

/// Gives each group of FP64 instructions its verdict.
class Fp64Explainer {
public:
  Fp64Explainer(const CompiledJob &Code, const Backend &Compiler,
                ClaimIndex &Claimed)
      : Compiler(Compiler), Claimed(Claimed) {
    for (const InstructionGroup &Group : Code.Instructions)
      if (Group.Widens)
        Widenings.insert(placeOf(Group));
    for (const InstructionGroup &Group : Code.Instructions)
      for (const SourceLine &Line :
           concat<const SourceLine>(Group.Where, Group.Partner)) {
        const Claims &Here = Claimed.on(Line);
        if (Here.Deliberate && !Group.isAccess())
          WithDeliberateFp64.insert(Group.Kernel);
        if (Group.Converts)
          for (unsigned Index : Here.Emitted)
            Conversions.emplace(Group.Kernel, Index);
      }
  }

  Explanation explain(const InstructionGroup &Group) {
    Explanation Found = explainByPlace(Group);
    if (Found.Outcome == Verdict::Unexplained &&
        Claimed.isForDouble(Group.Kernel) == true)
      return {
          Verdict::Deliberate, Found.Where, {}, InstantiatedForDouble.str()};
    return Found;
  }

private:
  Explanation explainByPlace(const InstructionGroup &Group) {
    const std::optional<SourceLine> &InLibrary = Group.LibraryLine;
    StringRef Header = InLibrary ? sys::path::filename(InLibrary->File) : "";
    if (Group.Where.empty() && Group.Partner.empty()) {
      if (!InLibrary)
        return {Verdict::Unexplained};
      // A portability layer's kernel is a loop around the user's code, and what
      // the compiler hoists from that code bears the line of the loop.
      if (!isFrameworkFile(InLibrary->File) || !Group.SlowPathOf.empty())
        return blameLibrary(*InLibrary, Header);
      if (std::optional<Explanation> Found = explainAsHoisted(Group))
        return *Found;
      if (!WithDeliberateFp64.contains(Group.Kernel))
        return {Verdict::Unexplained,
                *InLibrary,
                {},
                "moved here from the code that the kernel runs"};
      return blameLibrary(*InLibrary, Header);
    }
    if (!Group.SlowPathOf.empty() && !Group.Where.empty())
      return explainSlowPath(Group);
    if (std::optional<Explanation> Found = explainByOwnLines(Group))
      return *Found;

    const SourceLine &Line =
        Group.Partner.empty() ? Group.Where.front() : Group.Partner.front();
    if (InLibrary && !Group.LibraryOnlyForwards)
      return blameLibrary(Line, Header);
    for (const InlineChain &Chain : Group.Connected)
      if (std::optional<Explanation> Found = explainByChain(Group, Chain))
        return *Found;
    return explainAsHoisted(Group).value_or(
        Explanation{Verdict::Unexplained, Line});
  }

  using Place = std::tuple<StringRef, InlineChain, std::optional<SourceLine>>;
  static Place placeOf(const InstructionGroup &Group) {
    return {Group.Kernel, Group.Where, Group.LibraryLine};
  }

  /// An accident starts from narrow data. Where there is some, only a finding
  /// is blamed, so that a wrong guess cannot make a run pass.
  std::optional<Explanation> explainAsHoisted(const InstructionGroup &Group) {
    for (const InlineChain &Chain : Group.UsedAt)
      if (std::optional<Explanation> Found = explainByChain(Group, Chain))
        return Found->Outcome == Verdict::Confirmed ||
                       (Found->Outcome == Verdict::Deliberate &&
                        !Widenings.contains(placeOf(Group)))
                   ? Found
                   : std::nullopt;
    return std::nullopt;
  }

  /// The source may tell which of the candidates was called.
  Explanation explainSlowPath(const InstructionGroup &Group) {
    const SourceLine &Line = Group.Where.front();
    for (StringRef Name : Claimed.on(Line).LibraryFunctions)
      if (Compiler.describeFunction(Name).OnlyOnSlowPath)
        return blameLibrary(Line, Name);
    return blameLibrary(Line, Group.SlowPathOf);
  }

  std::optional<Explanation> explainByOwnLines(const InstructionGroup &Group) {
    std::optional<Explanation> Here = explainByChain(Group, Group.Where);
    std::optional<Explanation> AtPartner = explainByChain(Group, Group.Partner);
    if (!Here || !AtPartner)
      return Here ? Here : AtPartner;
    // Where the two disagree, a conversion was probably moved. It belongs with
    // the arithmetic that it feeds or ends.
    bool Agree = Here->Outcome == AtPartner->Outcome &&
                 Here->Findings == AtPartner->Findings;
    return Agree || AtPartner->IsLastResort ? Here : AtPartner;
  }

  /// The innermost line about which something is known decides.
  std::optional<Explanation> explainByChain(const InstructionGroup &Group,
                                            const InlineChain &Chain) {
    for (const SourceLine &Line : Chain)
      if (std::optional<Explanation> Found = explainByLine(Group, Line))
        return Found;
    return std::nullopt;
  }

  std::optional<Explanation> explainByLine(const InstructionGroup &Group,
                                           const SourceLine &Line) {
    const Claims &Here = Claimed.on(Line);
    std::optional<bool> IsForDouble = Claimed.isForDouble(Group.Kernel);
    bool IsDeclared =
        Here.Deliberate || (Here.ForDouble && IsForDouble != false);
    // A template's line can be an accident for float and deliberate for double.
    // An accident has conversions on the finding's lines.
    if (any_of(Here.Emitted, [&](unsigned Index) {
          bool Converts = Conversions.contains({Group.Kernel, Index});
          return IsForDouble == true ? Converts && !IsDeclared
                                     : Converts || !IsDeclared;
        }))
      return Explanation{Verdict::Confirmed, Line, Here.Emitted};
    if (Here.Suppressed)
      return Explanation{Verdict::Deliberate, Line, {}, "suppressed"};
    if (IsDeclared)
      return Explanation{Verdict::Deliberate,
                         Line,
                         {},
                         Here.Deliberate ? "declared double"
                                         : InstantiatedForDouble.str()};
    // This group was not seen to be on a slow path, so a function that has no
    // other FP64 is blamed only if nothing else on the line can be.
    bool MayBeSlowPath = Group.FitsSlowPath && Here.Folded.empty();
    for (StringRef Name : Here.LibraryFunctions)
      if (LibraryFunction Called = Compiler.describeFunction(Name);
          !Called.IsAllFloat && (MayBeSlowPath || !Called.OnlyOnSlowPath))
        return blameLibrary(Line, Name);
    if (!Here.Folded.empty() && IsForDouble != true)
      return Explanation{.Outcome = Verdict::Confirmed,
                         .Where = Line,
                         .Findings = Here.Folded,
                         .IsLastResort = true};
    return std::nullopt;
  }

  const Backend &Compiler;
  ClaimIndex &Claimed;
  /// Each kernel, paired with each finding on whose lines it converts.
  std::set<std::pair<StringRef, unsigned>> Conversions;
  std::set<StringRef> WithDeliberateFp64;
  std::set<Place> Widenings;
};

/// Tells which memory findings a group of accesses confirms.
class AccessExplainer {
public:
  AccessExplainer(const CompiledJob &Code, ClaimIndex &Claimed)
      : Claimed(Claimed) {
    for (const InstructionGroup &Group : Code.Instructions) {
      const SourceLine *Line = Group.isAccess() ? claimedLine(Group) : nullptr;
      if (!Line)
        continue;
      for (unsigned Index : Claimed.on(*Line).Memory) {
        Widths &Seen = ByFinding[{Group.Kernel, Index}];
        (isNarrow(Group, Index) ? Seen.Narrow : Seen.Wide) += Group.Count;
      }
    }
  }

  /// Unset if it confirms none.
  std::optional<Explanation> explain(const InstructionGroup &Group) {
    const SourceLine *Line = claimedLine(Group);
    if (!Line)
      return std::nullopt;
    std::vector<unsigned> Confirmed;
    for (unsigned Index : Claimed.on(*Line).Memory) {
      // Where the compiler merged the accesses, the statement may still have
      // another that is narrow, as the store of a sum is.
      const Widths &Seen = ByFinding[{Group.Kernel, Index}];
      if (isNarrow(Group, Index) && Seen.Narrow > Seen.Wide)
        Confirmed.push_back(Index);
    }
    if (Confirmed.empty())
      return std::nullopt;
    return Explanation{Verdict::Confirmed, *Line, Confirmed};
  }

private:
  struct Widths {
    unsigned Narrow = 0, Wide = 0;
  };

  /// The innermost line of the group that has memory findings, or null.
  const SourceLine *claimedLine(const InstructionGroup &Group) {
    for (const SourceLine &Line : Group.Where)
      if (!Claimed.on(Line).Memory.empty())
        return &Line;
    return nullptr;
  }

  bool isNarrow(const InstructionGroup &Group, unsigned FindingIndex) const {
    return Group.AccessBytes < Claimed.finding(FindingIndex).WideBytes;
  }

  ClaimIndex &Claimed;
  /// The accesses of each kernel on the lines of each finding.
  std::map<std::pair<StringRef, unsigned>, Widths> ByFinding;
};

Row startRow(const InstructionGroup &Group, const Explanation &Why,
             const Job &Input, const Backend &Compiler) {
  Row New{.Outcome = Why.Outcome,
          .Where = Why.Where,
          .Kernel = Group.Kernel,
          .Architecture = Input.Architecture,
          .Findings = Why.Findings,
          .Detail = Why.Detail,
          .IsAboutMemory = Group.isAccess()};
  if (New.Where.File.empty())
    New.Where.File = Input.Source.File;
  if (Why.Outcome == Verdict::Library)
    New.Advice = Compiler.describeFunction(Why.Detail).Advice;
  return New;
}

} // namespace

std::vector<Row> reconcile(const Job &Input, const CompiledJob &Code,
                           const Backend &Compiler, ClaimIndex &Claimed) {
  Fp64Explainer Arithmetic(Code, Compiler, Claimed);
  AccessExplainer Accesses(Code, Claimed);
  using RowKey = std::tuple<StringRef, SourceLine, Verdict,
                            std::vector<unsigned>, std::string>;
  std::map<RowKey, size_t> RowIndex;
  std::vector<Row> Rows;
  for (const InstructionGroup &Group : Code.Instructions) {
    std::optional<Explanation> Why =
        Group.isAccess() ? Accesses.explain(Group) : Arithmetic.explain(Group);
    if (!Why)
      continue;
    auto [Entry, IsNew] = RowIndex.try_emplace(
        {Group.Kernel, Why->Where, Why->Outcome, Why->Findings, Why->Detail},
        Rows.size());
    if (IsNew)
      Rows.push_back(startRow(Group, *Why, Input, Compiler));
    Row &R = Rows[Entry->second];
    R.Instructions += Group.Count;
    R.Opcodes[Group.Opcode] += Group.Count;
  }
  return Rows;
}

} // namespace floatclean::verify
