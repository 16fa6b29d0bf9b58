#include "floatclean/Core/Merge.h"
#include "floatclean/Core/Serialize.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace floatclean {
namespace {

template <class T> void sortUnique(std::vector<T> &Values) {
  llvm::sort(Values);
  Values.erase(llvm::unique(Values), Values.end());
}

/// Orders the reports of one fault so that the one to show comes first.
bool isShownBefore(const Finding &A, const Finding &B) {
  auto Rank = [](const Finding &F) {
    return std::tuple(F.Fp64 != Fp64Cost::Emitted, F.Level != Severity::Warning,
                      !F.Remedy);
  };
  return Rank(A) != Rank(B) ? Rank(A) < Rank(B) : serialize(A) < serialize(B);
}

void markUnsafe(Fix &Remedy, const std::string &Hazard) {
  if (Remedy.isSafe())
    Remedy.Hazard = Hazard;
}

/// Folds the reports of one fault from several instantiations or units.
Finding reconcile(std::vector<Finding> Reports) {
  llvm::sort(Reports, isShownBefore);
  Finding Shown = Reports.front();
  for (const Finding &Other : llvm::drop_begin(Reports)) {
    for (const RelatedPlace &Related : Other.Related)
      if (llvm::none_of(Shown.Related, [&](const RelatedPlace &Known) {
            return Known.Where == Related.Where;
          }))
        Shown.Related.push_back(Related);
    if (!Shown.Remedy)
      continue;
    if (Other.Remedy && !Other.Remedy->isSafe())
      markUnsafe(*Shown.Remedy, Other.Remedy->Hazard);
    else if (!Other.Remedy || Other.Remedy->Edits != Shown.Remedy->Edits)
      markUnsafe(*Shown.Remedy, "this code is also compiled with other types, "
                                "which need another fix");
  }
  return Shown;
}

/// The deliberate double code of all jobs, by file and line.
class DoubleCode {
public:
  explicit DoubleCode(const std::vector<SilentRegion> &Regions) {
    for (const SilentRegion &Region : Regions)
      if (Region.Why == SilentRegion::Kind::Deliberate)
        ByEnd.emplace(keyOf(Region.Where), &Region.Where);
  }

  /// Whether some job compiles exactly this expression as deliberate double.
  bool holds(const Place &Where) const {
    auto [First, Last] = ByEnd.equal_range(keyOf(Where));
    return std::any_of(First, Last, [&](const auto &Entry) {
      const Place &Code = *Entry.second;
      return std::pair(Code.Line, Code.Column) <=
                 std::pair(Where.Line, Where.Column) &&
             Where.EndColumn <= Code.EndColumn;
    });
  }

private:
  using Key = std::pair<llvm::StringRef, unsigned>;
  static Key keyOf(const Place &Where) { return {Where.File, Where.EndLine}; }
  std::multimap<Key, const Place *> ByEnd;
};

} // namespace

CheckFacts mergeFacts(std::vector<CheckFacts> Jobs) {
  CheckFacts Merged;
  for (CheckFacts &Facts : Jobs) {
    llvm::move(Facts.SilentRegions, std::back_inserter(Merged.SilentRegions));
    llvm::move(Facts.InstantiatedTemplates,
               std::back_inserter(Merged.InstantiatedTemplates));
  }
  sortUnique(Merged.SilentRegions);
  sortUnique(Merged.InstantiatedTemplates);

  std::map<std::pair<Place, std::string>, std::vector<Finding>> ByPlace;
  for (CheckFacts &Facts : Jobs)
    for (Finding &Found : Facts.Findings)
      if (!Found.UninstantiatedTemplate ||
          !llvm::binary_search(Merged.InstantiatedTemplates,
                               *Found.UninstantiatedTemplate))
        ByPlace[{Found.Where, Found.Check}].push_back(std::move(Found));

  DoubleCode Deliberate(Merged.SilentRegions);
  for (auto &Entry : ByPlace) {
    Finding Found = reconcile(std::move(Entry.second));
    if (Found.Fp64 && Found.Remedy && !Found.Remedy->ServesDouble &&
        Deliberate.holds(Found.Where))
      markUnsafe(*Found.Remedy, "this code is also compiled for double");
    Merged.Findings.push_back(std::move(Found));
  }
  return Merged;
}

} // namespace floatclean
