#include "PreambleCache.h"
#include "EmbeddedHeaders.h"
#include "LibraryLayers.h"
#include "floatclean/Support/Serialize.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using clang::CompilerInvocation;

namespace floatclean {
namespace {

/// Each layer in a chain slows the lookup of every name.
constexpr unsigned MostInnerLayers = 3;

uint64_t hashOf(const auto &...Parts) {
  return xxh3_64bits(serialize(Parts...));
}

} // namespace

PreambleCache::PreambleCache(const Job &TheJob, const Workspace &Texts,
                             const ParseOptions &Options,
                             RecordingFileSystem &Files)
    : TheJob(TheJob), Texts(Texts), Options(Options), Files(Files),
      Sightings(Options.CacheDir, "sightings"),
      Chain(TheJob.Source, Texts, Options) {}

Preamble PreambleCache::prepare(StringRef Source,
                                CompilerInvocation &Invocation) {
  // OpenCL has no library headers to speak of.
  if (Options.CacheDir.empty() || TheJob.Source.Flags.Lang == Language::OpenCl)
    return {};
  Plan = planIncludes(TheJob.Source, Texts, Invocation);
  std::optional<int> Steps =
      addLibraryLayers(TheJob, Invocation, Plan, Files, Chain);
  StepsInLibraryLayers = Steps.value_or(0);
  // A layer keeps no record of the branches that it skipped.
  unsigned BytesCovered = Steps && !Options.RecordPreprocessing
                              ? addUserLayers(Source, Invocation)
                              : 0;
  Chain.finish(Invocation);
  Chain.removeApplied(Invocation);
  Preamble Result = Chain.preamble();
  Result.BytesCovered = BytesCovered;
  return Result;
}

/// Returns how much of `Source` the layers stand for.
unsigned PreambleCache::addUserLayers(StringRef Source,
                                      const CompilerInvocation &Invocation) {
  LeadingIncludes Leading = findLeadingIncludes(Source);
  LayerChain::Includes Last{Leading.Text, /*AreRepeated=*/false};
  int LeadingEnd = 0;
  unsigned Planned = 0;
  for (; Planned < Leading.Count && LeadingEnd < std::ssize(Plan.Steps);
       ++Planned)
    LeadingEnd = Plan.Steps[LeadingEnd].End;
  auto LastRecipe = [&] {
    return Chain.recipeFor(Invocation,
                           sys::path::parent_path(TheJob.Source.File),
                           /*IsUsers=*/true);
  };
  SightingKey = Chain.recipeFor(Invocation, EmbeddedRoot, /*IsUsers=*/true).Key;

  std::vector<Cut> AllCuts = findCuts();
  ArrayRef<Cut> Cuts = AllCuts;
  auto NeedsLast = [&] {
    return Planned < Leading.Count ||
           (!Cuts.empty() && Cuts[0].Step < LeadingEnd);
  };
  unsigned Inner = 0;
  while (Inner < MostInnerLayers && loadFurthest(Invocation, Cuts))
    ++Inner;
  bool HasLaterCuts = !Cuts.empty() && Cuts.back().Step >= LeadingEnd;
  if (NeedsLast() && !HasLaterCuts &&
      Chain.load(LastRecipe(), Last) == LayerChain::Added)
    return Leading.End;

  // A change to the unit's own text calls only for what the last layer lacks.
  uint64_t Headers = AllCuts.empty() ? 0 : AllCuts.back().Hash;
  if (Inner < MostInnerLayers)
    buildFurthestSeen(Invocation, Cuts, [&](int Step) {
      return hashOf(TheJob.Source.File, Headers,
                    Step < LeadingEnd ? 0 : xxh3_64bits(Source));
    });
  if (!NeedsLast())
    return 0;

  // While a header is being edited, the last layer would soon be out of date.
  std::optional<uint64_t> Before =
      noteSighting(TheJob.Source.File + Last.Directives, Headers);
  bool IsWorthBuilding =
      (Before ? *Before == Headers : !Options.AwaitReuse) &&
      none_of(Texts.overlaidFiles(), [&](const std::string &File) {
        return File != TheJob.Source.File && isEdited(File);
      });
  bool IsAdded = IsWorthBuilding
                     ? Chain.loadOrBuild(LastRecipe(), Last)
                     : Chain.load(LastRecipe(), Last) == LayerChain::Added;
  return IsAdded ? Leading.End : 0;
}

bool PreambleCache::isEdited(const std::string &File) const {
  return Texts.isOverlaid(File) &&
         Texts.hashOf(File) != Texts.withoutOverlay().hashOf(File);
}

std::vector<PreambleCache::Cut> PreambleCache::findCuts() const {
  std::vector<Cut> Cuts;
  for (auto [Index, Each] : enumerate(Plan.Steps))
    if (Each.IsRead && (Each.HasCode || Each.End > StepsInLibraryLayers))
      Cuts.push_back({static_cast<int>(Index)});
  // In the order in which the files end.
  sort(Cuts, [&](const Cut &A, const Cut &B) {
    return std::pair(Plan.Steps[A.Step].End, B.Step) <
           std::pair(Plan.Steps[B.Step].End, A.Step);
  });
  Cut Previous;
  for (Cut &Each : Cuts) {
    const IncludePlan::Step &Ended = Plan.Steps[Each.Step];
    Each.Hash = hashOf(Previous.Hash, Ended.Hash);
    Each.FollowsEdit = Previous.FollowsEdit || isEdited(Ended.File);
    Previous = Each;
  }
  return Cuts;
}

/// The outermost files that have ended when that of `Step` does.
LayerChain::Includes PreambleCache::includesUpTo(int Step) const {
  LayerChain::Includes Result;
  for (int Next = 0; Next <= Step;) {
    const IncludePlan::Step &Each = Plan.Steps[Next];
    bool IsOpen = Next < Step && Step < Each.End;
    // Leaving those out lets units that name them in another order share a
    // layer.
    bool IsInLibraryLayer = Each.isLibrary() && Next < StepsInLibraryLayers;
    if (!IsOpen && !IsInLibraryLayer)
      Result.Directives += Each.directive();
    Next = IsOpen ? Next + 1 : Each.End;
  }
  return Result;
}

/// The files around `Step` are read after the layer, from their start.
bool PreambleCache::keepTopLayerIfHarmless(int Step) {
  SmallDenseSet<int> Open = {IncludePlan::NoStep};
  StringSet<> OpenFiles = {TheJob.Source.File};
  for (int Outer = Plan.Steps[Step].Parent; Outer != IncludePlan::NoStep;
       Outer = Plan.Steps[Outer].Parent) {
    Open.insert(Outer);
    OpenFiles.insert(Plan.Steps[Outer].File);
  }
  size_t Top = Chain.size() - 1;
  bool IsHarmless =
      none_of(Plan.Macros,
              [&](const IncludePlan::MacroUse &Use) {
                return Use.NextStep <= Step && Open.contains(Use.Within) &&
                       interferes(Use, Chain, Top);
              }) &&
      none_of(Chain.top().Report.FilesRead, [&](const FileStamp &Read) {
        return OpenFiles.contains(Read.File);
      });
  if (!IsHarmless)
    Chain.truncate(Top);
  return IsHarmless;
}

/// Drops the `Cuts` that the new layer covers, as does the next function.
bool PreambleCache::loadFurthest(const CompilerInvocation &Invocation,
                                 ArrayRef<Cut> &Cuts) {
  if (Cuts.empty())
    return false;
  LayerChain::Recipe Next =
      Chain.recipeFor(Invocation, EmbeddedRoot, /*IsUsers=*/true);
  for (const Cut &Each : reverse(Cuts))
    if (!Each.FollowsEdit &&
        Chain.load(Next, includesUpTo(Each.Step)) == LayerChain::Added &&
        keepTopLayerIfHarmless(Each.Step)) {
      Cuts = {&Each + 1, Cuts.end()};
      return true;
    }
  return false;
}

/// Builds up to the last cut that a different visitor has reached too.
void PreambleCache::buildFurthestSeen(const CompilerInvocation &Invocation,
                                      ArrayRef<Cut> &Cuts,
                                      function_ref<uint64_t(int)> VisitorAt) {
  // A layer that turns out to be of no use has cost a whole parse.
  unsigned AttemptsLeft = 2;
  for (const Cut &Each : reverse(Cuts)) {
    if (Each.FollowsEdit)
      continue;
    LayerChain::Includes Wanted = includesUpTo(Each.Step);
    uint64_t Visitor = VisitorAt(Each.Step);
    if (noteSighting(serialize(Wanted.Directives, Each.Hash), Visitor)
            .value_or(Visitor) == Visitor)
      continue;
    if (Chain.loadOrBuild(
            Chain.recipeFor(Invocation, EmbeddedRoot, /*IsUsers=*/true),
            Wanted) &&
        keepTopLayerIfHarmless(Each.Step)) {
      Cuts = {&Each + 1, Cuts.end()};
      return;
    }
    if (--AttemptsLeft == 0)
      return;
  }
}

std::optional<uint64_t> PreambleCache::noteSighting(const std::string &Place,
                                                    uint64_t Value) {
  std::optional<uint64_t> Before =
      deserialize<uint64_t>(Sightings.get(SightingKey + Place).value_or(""));
  if (Before != Value)
    Sightings.put(SightingKey + Place, serialize(Value));
  return Before;
}

} // namespace floatclean
