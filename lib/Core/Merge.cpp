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

/// Orders the reports of one fault so that the one to show comes first. Of
/// reports that are equal so far, the one with the shortest message is shown.
bool isShownBefore(const Finding &A, const Finding &B) {
  auto Rank = [](const Finding &F) {
    return std::tuple(F.Fp64 != Fp64Cost::Emitted, F.Level != Severity::Warning,
                      !F.SuggestedFix, F.Message.size());
  };
  return Rank(A) != Rank(B) ? Rank(A) < Rank(B) : A < B;
}

constexpr const char *OtherTypes =
    "this code is also compiled with other types, which need another fix";

/// Keeps of `Fixes` what also holds for a reading that offers `Others`.
void intersect(std::vector<Fix> &Fixes, std::vector<Fix> Others) {
  auto FindIn = [](std::vector<Fix> &List, const Fix &Wanted) {
    return llvm::find_if(
        List, [&](const Fix &Each) { return Each.Edits == Wanted.Edits; });
  };
  // What is wrong with a reading's own fix says more than that it differs.
  auto Reject = [](Fix &Rejected, const std::vector<Fix> &Offered) {
    if (!Offered.empty() && !Offered.front().mayBeSafe())
      Rejected.markUnsafe(Offered.front().Unsafe);
    Rejected.markMisfit(OtherTypes);
  };
  std::vector<Fix> New;
  for (const Fix &Other : Others)
    if (FindIn(Fixes, Other) == Fixes.end())
      Reject(New.emplace_back(Other), Fixes);
  for (Fix &Each : Fixes) {
    auto Same = FindIn(Others, Each);
    if (Same == Others.end()) {
      Reject(Each, Others);
      continue;
    }
    Each.markUnsafe(Same->Unsafe);
    Each.Rank = std::min(Each.Rank, Same->Rank);
    Each.IsMisfit |= Same->IsMisfit;
    Each.DependsOnTemplate |= Same->DependsOnTemplate;
    llvm::erase_if(Each.CastRemovals, [&](const CastRemoval &Removal) {
      return !llvm::is_contained(Same->CastRemovals, Removal);
    });
  }
  llvm::move(New, std::back_inserter(Fixes));
}

/// Folds the reports of one fault from several instantiations or units.
Finding mergeReports(std::vector<Finding> Reports) {
  assert(!Reports.empty());
  llvm::sort(Reports, isShownBefore);
  Finding Shown = std::move(Reports.front());
  if (Reports.size() == 1)
    return Shown;
  std::set<Place> Listed;
  for (const RelatedPlace &Related : Shown.Related)
    Listed.insert(Related.Where);
  std::vector<Fix> Fixes = Shown.fixes();
  for (const Finding &Other : llvm::drop_begin(Reports)) {
    for (const RelatedPlace &Related : Other.Related)
      if (Listed.insert(Related.Where).second)
        Shown.Related.push_back(Related);
    intersect(Fixes, Other.fixes());
    llvm::append_range(Shown.Sites, Other.Sites);
  }
  sortUnique(Shown.Sites);
  Shown.offer(std::move(Fixes));
  return Shown;
}

std::vector<Finding> mergeByPlace(std::vector<Finding> Findings) {
  std::map<std::pair<Place, std::string>, std::vector<Finding>> ByPlace;
  for (Finding &Found : Findings)
    ByPlace[{Found.Where, Found.Check}].push_back(std::move(Found));
  std::vector<Finding> Merged;
  Merged.reserve(ByPlace.size());
  for (auto &Entry : ByPlace)
    Merged.push_back(mergeReports(std::move(Entry.second)));
  return Merged;
}

/// Holds each fix against the readings that see something else at its sites:
/// another finding, or none.
void reconcileSites(CheckFacts &Facts) {
  std::map<Site, std::vector<const Finding *>> Claims;
  for (const auto *List : {&Facts.Findings, &Facts.HostFindings})
    for (const Finding &Found : *List)
      for (const Site &At : Found.Sites)
        Claims[At].push_back(&Found);

  std::vector<std::vector<Fix>> Results;
  for (const Finding &Found : Facts.Findings) {
    std::vector<Fix> &Fixes = Results.emplace_back(Found.fixes());
    std::set<const Finding *> Seen = {&Found};
    for (const Site &At : Found.Sites) {
      for (const Finding *Other : Claims.at(At))
        if (!Fixes.empty() && Seen.insert(Other).second)
          intersect(Fixes, Other->fixes());
      for (auto Quiet = llvm::lower_bound(Facts.QuietSites, QuietSite{At});
           Quiet != Facts.QuietSites.end() && Quiet->At == At; ++Quiet)
        for (Fix &Each : Fixes)
          if (!llvm::is_contained(Quiet->HarmlessTypeNames, Each.TypeName))
            Each.markMisfit(Quiet->Reason);
    }
  }
  for (auto [Found, Fixes] : llvm::zip_equal(Facts.Findings, Results))
    Found.offer(std::move(Fixes));
}

void keepFixesForC(Finding &Found, llvm::ArrayRef<Place> BodiesInC) {
  const Place *Next = llvm::upper_bound(BodiesInC, Found.Where);
  if (Next == BodiesInC.begin() || !std::prev(Next)->overlaps(Found.Where))
    return;
  Found.dropCxxFixes(
      "a C unit compiles this function too, and the rewrite needs C++");
}

template <class T>
std::vector<T> joined(std::vector<CheckFacts> &Jobs,
                      std::vector<T> CheckFacts::*List) {
  std::vector<T> All;
  for (CheckFacts &Facts : Jobs)
    llvm::move(Facts.*List, std::back_inserter(All));
  sortUnique(All);
  return All;
}

} // namespace

CheckFacts mergeFacts(std::vector<CheckFacts> Jobs) {
  CheckFacts Merged{
      .Findings = joined(Jobs, &CheckFacts::Findings),
      .SilentRegions = joined(Jobs, &CheckFacts::SilentRegions),
      .Kernels = joined(Jobs, &CheckFacts::Kernels),
      .InstantiatedTemplates = joined(Jobs, &CheckFacts::InstantiatedTemplates),
      .QuietSites = joined(Jobs, &CheckFacts::QuietSites),
      .HostFindings = mergeByPlace(joined(Jobs, &CheckFacts::HostFindings)),
      .BodiesInC = joined(Jobs, &CheckFacts::BodiesInC),
      .HarmlessEdits = joined(Jobs, &CheckFacts::HarmlessEdits)};
  llvm::erase_if(Merged.Findings, [&](const Finding &Found) {
    return Found.UninstantiatedTemplate &&
           llvm::binary_search(Merged.InstantiatedTemplates,
                               *Found.UninstantiatedTemplate);
  });
  Merged.Findings = mergeByPlace(std::move(Merged.Findings));
  reconcileSites(Merged);
  for (Finding &Found : Merged.Findings)
    keepFixesForC(Found, Merged.BodiesInC);
  return Merged;
}

} // namespace floatclean
