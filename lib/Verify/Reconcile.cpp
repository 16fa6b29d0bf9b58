// Decides what explains each instruction.

#include "LibraryCode.h"
#include "floatclean/Verify/Verify.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace floatclean::sass {

StringRef nameOf(Verdict Which) {
  constexpr StringRef Names[] = {"confirmed", "unexplained", "deliberate",
                                 "library", "folded"};
  return Names[static_cast<size_t>(Which)];
}

namespace {

/// What the checks say about one line.
struct Claims {
  /// Indices of findings, those that stand on the line first.
  std::vector<unsigned> Emitted, Folded, Memory;
  bool Suppressed = false;
  bool Deliberate = false;
  std::vector<StringRef> LibraryFunctions;

  bool operator==(const Claims &) const = default;
};

struct Explanation {
  Verdict Outcome;
  SourceLine Where;
  std::vector<unsigned> Findings;
  std::string Detail;
  /// Whether it overturns the checks' forecast that there would be no FP64.
  bool IsLastResort = false;
};

class Reconciler {
public:
  Reconciler(const SourceFacts &Facts, const Workspace &Sources)
      : Facts(Facts), Sources(Sources) {}

  std::vector<Row> run(ArrayRef<Site> Sites) {
    for (const Site &S : Sites)
      if (S.Converts)
        for (const SourceLine &Line :
             concat<const SourceLine>(S.Where, S.Partner))
          for (unsigned Index : claimsOn(Line).Emitted)
            ConvertsFor.emplace(S.Kernel, Index);
    for (const Site &S : Sites)
      if (!S.AccessBytes)
        add(S, explain(S));
    addAccesses(Sites);
    auto Values = make_second_range(Rows);
    return {Values.begin(), Values.end()};
  }

private:
  const Claims &claimsOn(const SourceLine &Line) {
    auto [Entry, IsNew] = ClaimsByLine.try_emplace(Line);
    Claims &Result = Entry->second;
    if (IsNew)
      Result = claimsFrom(Line, Line.Line);
    // What ends a region, as its last conversion does, can be on the first line
    // of the statement, above the region itself.
    if (IsNew && Result == Claims())
      Result = claimsFrom(
          Line, lastLineOfStatement(Sources.get(Line.File), Line.Line));
    return Result;
  }

  Claims claimsFrom(const SourceLine &Line, unsigned Last) const {
    Claims Result;
    auto Touches = [&](const Place &Where) {
      return Where.Line <= Last && Where.EndLine >= Line.Line &&
             Where.File == Line.File;
    };
    auto TouchesRelated = [&](const Finding &F) {
      return any_of(F.Related, [&](const auto &R) { return Touches(R.Where); });
    };
    for (bool Directly : {true, false})
      for (auto [Index, F] : enumerate(Facts.Findings)) {
        if (Touches(F.Where) != Directly || (!Directly && !TouchesRelated(F)))
          continue;
        if (F.Fp64)
          (F.Fp64 == Fp64Cost::Emitted ? Result.Emitted : Result.Folded)
              .push_back(Index);
        else if (F.WideBytes)
          Result.Memory.push_back(Index);
        else if (F.Family == CheckFamily::Precision)
          Result.Deliberate = true; // A float literal in double arithmetic.
      }
    Result.Suppressed = any_of(Facts.Suppressed, [&](const Finding &F) {
      return F.Fp64 && (Touches(F.Where) || TouchesRelated(F));
    });
    for (const SilentRegion &Region : Facts.SilentRegions) {
      if (!Touches(Region.Where))
        continue;
      if (Region.Why == SilentRegion::Kind::Library)
        Result.LibraryFunctions.emplace_back(Region.Detail);
      else
        Result.Deliberate = true;
    }
    return Result;
  }

  std::optional<Explanation> explainLine(const Site &S,
                                         const SourceLine &Line) {
    const Claims &Here = claimsOn(Line);
    // Accidental FP64 starts with a conversion. A kernel that has none on the
    // finding's lines is the same template's instance for double.
    if (any_of(Here.Emitted, [&](unsigned Index) {
          return !Here.Deliberate || ConvertsFor.contains({S.Kernel, Index});
        }))
      return Explanation{Verdict::Confirmed, Line, Here.Emitted};
    if (Here.Suppressed)
      return Explanation{Verdict::Deliberate, Line, {}, "suppressed"};
    if (Here.Deliberate)
      return Explanation{Verdict::Deliberate, Line, {}, "declared double"};
    for (StringRef Name : Here.LibraryFunctions)
      if (!reducesAngleInFp64(Name) ||
          (isPartOfAngleReduction(S.Opcode) && Here.Folded.empty()))
        return Explanation{Verdict::Library, Line, {}, Name.str()};
    if (!Here.Folded.empty())
      return Explanation{Verdict::Confirmed, Line, Here.Folded, "", true};
    return std::nullopt;
  }

  /// The innermost line about which something is known decides.
  std::optional<Explanation> explainChain(const Site &S,
                                          const InlineChain &Chain) {
    for (const SourceLine &Line : Chain)
      if (std::optional<Explanation> Found = explainLine(S, Line))
        return Found;
    return std::nullopt;
  }

  Explanation explainAngleReduction(const Site &S) {
    for (StringRef Name : claimsOn(S.Where.front()).LibraryFunctions)
      if (reducesAngleInFp64(Name))
        return {Verdict::Library, S.Where.front(), {}, Name.str()};
    return {Verdict::Library, S.Where.front(), {}, AnyFloatTrigFunction.str()};
  }

  Explanation explain(const Site &S) {
    std::string Header =
        S.Foreign ? sys::path::filename(S.Foreign->File).str() : "";
    if (S.Where.empty() && S.Partner.empty())
      return {S.Foreign ? Verdict::Library : Verdict::Unexplained,
              S.Foreign.value_or(SourceLine()),
              {},
              Header};
    if (S.ReducesFloatAngle && !S.Where.empty())
      return explainAngleReduction(S);

    std::optional<Explanation> Own = explainChain(S, S.Where);
    std::optional<Explanation> Moved = explainChain(S, S.Partner);
    // A conversion belongs to the region that it feeds or ends, wherever it is.
    auto Matches = [&](const std::optional<Explanation> &Other) {
      return !Other || Other->IsLastResort ||
             (Other->Outcome == Own->Outcome &&
              Other->Findings == Own->Findings);
    };
    if (Own && Matches(Moved))
      return *Own;
    if (Moved)
      return *Moved;
    const SourceLine &Line = (S.Partner.empty() ? S.Where : S.Partner).front();
    if (S.Foreign && !onlyForwardsDoubles(S.Foreign->File))
      return {Verdict::Library, Line, {}, Header};
    for (const InlineChain &Chain : S.Connected)
      if (std::optional<Explanation> Found = explainChain(S, Chain))
        return *Found;
    return {Verdict::Unexplained, Line};
  }

  /// The innermost line of an access on which there are memory findings.
  const SourceLine *lineInQuestion(const Site &S) {
    auto Found = find_if(S.Where, [&](const SourceLine &Line) {
      return !claimsOn(Line).Memory.empty();
    });
    return Found == S.Where.end() ? nullptr : &*Found;
  }

  void addAccesses(ArrayRef<Site> Sites) {
    struct Widths {
      unsigned Narrow = 0, Wide = 0;
    };
    std::map<std::pair<StringRef, unsigned>, Widths> ByFinding;
    auto IsNarrow = [&](const Site &S, unsigned Index) {
      return S.AccessBytes < Facts.Findings[Index].WideBytes;
    };
    std::vector<std::pair<const Site *, const SourceLine *>> Accesses;
    for (const Site &S : Sites)
      if (const SourceLine *Line =
              S.AccessBytes ? lineInQuestion(S) : nullptr) {
        Accesses.emplace_back(&S, Line);
        for (unsigned Index : claimsOn(*Line).Memory) {
          Widths &Seen = ByFinding[{S.Kernel, Index}];
          (IsNarrow(S, Index) ? Seen.Narrow : Seen.Wide) += S.Count;
        }
      }
    for (auto [S, Line] : Accesses) {
      std::vector<unsigned> Confirmed;
      for (unsigned Index : claimsOn(*Line).Memory) {
        // Where nvcc merged the accesses, the statement may still have another
        // that is narrow, as the store of a sum is.
        const Widths &Seen = ByFinding[{S->Kernel, Index}];
        if (IsNarrow(*S, Index) && Seen.Narrow > Seen.Wide)
          Confirmed.push_back(Index);
      }
      if (!Confirmed.empty())
        add(*S, {Verdict::Confirmed, *Line, Confirmed});
    }
  }

  void add(const Site &S, const Explanation &Why) {
    Row &R = Rows[{S.Kernel, Why.Where, Why.Outcome, Why.Findings, Why.Detail}];
    R.Outcome = Why.Outcome;
    R.Where = Why.Where;
    R.Kernel = S.Kernel;
    R.Findings = Why.Findings;
    R.Detail = Why.Detail;
    R.IsAboutMemory = S.AccessBytes != 0;
    R.Instructions += S.Count;
    R.Opcodes[S.Opcode] += S.Count;
  }

  const SourceFacts &Facts;
  const Workspace &Sources;
  std::map<SourceLine, Claims> ClaimsByLine;
  /// Each kernel with the findings on whose lines it converts.
  std::set<std::pair<StringRef, unsigned>> ConvertsFor;
  std::map<std::tuple<StringRef, SourceLine, Verdict, std::vector<unsigned>,
                      std::string>,
           Row>
      Rows;
};

} // namespace

std::vector<Row> reconcile(ArrayRef<Site> Sites, const SourceFacts &Facts,
                           const Workspace &Sources) {
  return Reconciler(Facts, Sources).run(Sites);
}

} // namespace floatclean::sass
