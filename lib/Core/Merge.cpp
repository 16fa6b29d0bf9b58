#include "floatclean/Core/Merge.h"
#include "llvm/ADT/STLExtras.h"
#include <map>
#include <set>

namespace floatclean {
namespace {

template <class T> void sortUnique(std::vector<T> &Values) {
  llvm::sort(Values);
  Values.erase(llvm::unique(Values), Values.end());
}

/// Orders the reports of one fault so that the one to show comes first. Where
/// fixes differ, `0.1f` is preferred: `T(0.1)` would be 0 for an integer.
/// Of reports that are equal so far, the one with the shortest message is
/// shown.
bool isShownBefore(const Finding &A, const Finding &B) {
  auto Rank = [](const Finding &F) {
    return std::tuple(F.Fp64 != Fp64Cost::Emitted, F.Level != Severity::Warning,
                      !F.SuggestedFix,
                      F.SuggestedFix && F.SuggestedFix->FloatOnly.empty(),
                      F.Message.size());
  };
  return Rank(A) != Rank(B) ? Rank(A) < Rank(B) : A < B;
}

/// Folds the reports of one fault from several instantiations or units.
Finding mergeReports(std::vector<Finding> Reports) {
  assert(!Reports.empty());
  llvm::sort(Reports, isShownBefore);
  Finding Shown = Reports.front();
  std::set<Place> Listed;
  for (const RelatedPlace &Related : Shown.Related)
    Listed.insert(Related.Where);
  for (const Finding &Other : llvm::drop_begin(Reports)) {
    for (const RelatedPlace &Related : Other.Related)
      if (Listed.insert(Related.Where).second)
        Shown.Related.push_back(Related);
    if (!Shown.SuggestedFix)
      continue;
    if (Other.SuggestedFix && !Other.SuggestedFix->isSafe())
      Shown.SuggestedFix->markUnsafe(Other.SuggestedFix->Unsafe);
    else if (!Other.SuggestedFix ||
             Other.SuggestedFix->Edits != Shown.SuggestedFix->Edits)
      Shown.SuggestedFix->markUnsafe(
          Hazard{Hazard::Kind::SharedText,
                 "this code is also compiled with other types, "
                 "which need another fix"});
  }
  return Shown;
}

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

  auto IsAlsoDouble = [&](const Place &Where) {
    return llvm::binary_search(
        Merged.SilentRegions,
        SilentRegion{SilentRegion::Kind::Deliberate, Where});
  };
  for (auto &Entry : ByPlace) {
    Finding Found = mergeReports(std::move(Entry.second));
    if (Found.SuggestedFix &&
        llvm::any_of(Found.SuggestedFix->FloatOnly, IsAlsoDouble))
      Found.SuggestedFix->markUnsafe(Hazard{
          Hazard::Kind::SharedText, "this code is also compiled for double"});
    Merged.Findings.push_back(std::move(Found));
  }
  return Merged;
}

} // namespace floatclean
