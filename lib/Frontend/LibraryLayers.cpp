#include "LibraryLayers.h"
#include "EmbeddedHeaders.h"
#include "Invocation.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using clang::CompilerInvocation;

namespace floatclean {
namespace {

/// Macros with these prefixes are likely to configure a library. A wrong guess
/// costs only the sharing of a layer.
constexpr StringLiteral LibraryMacroPrefixes[] = {
    "_",       "NDEBUG",      "CUDA_API_", "CCCL_",  "CUB_",
    "THRUST_", "LIBCUDACXX_", "HIP_",      "TORCH_", "C10_"};

/// Most of PyTorch's headers are in the first of these, which the others
/// include.
constexpr StringLiteral PyTorchRoots[] = {"ATen/ATen.h",   "torch/extension.h",
                                          "torch/types.h", "torch/torch.h",
                                          "torch/all.h",   "torch/script.h"};

/// The first of these that a unit has includes most of its other standard
/// headers.
constexpr StringLiteral LargeStandardHeaders[] = {
    "fstream", "iostream", "sstream", "string", "vector"};

bool configuresLibrary(const MacroFlag &Macro) {
  return any_of(LibraryMacroPrefixes, [&](StringRef Prefix) {
    return StringRef(Macro.Text).starts_with(Prefix);
  });
}

bool isStandard(StringRef Name) {
  constexpr StringLiteral FromC[] = {
      "assert.h", "ctype.h",  "errno.h",   "float.h",  "inttypes.h", "limits.h",
      "stdarg.h", "stddef.h", "stdbool.h", "stdint.h", "stdio.h",    "stdlib.h",
      "math.h",   "string.h", "time.h",    "unistd.h", "sys/time.h"};
  return Name.find_first_of("./") == StringRef::npos ||
         is_contained(FromC, Name);
}

using Names = std::vector<StringRef>;

class LibraryLayers {
public:
  LibraryLayers(const Job &TheJob, const CompilerInvocation &Invocation,
                const IncludePlan &Plan, RecordingFileSystem &Files,
                LayerChain &Chain)
      : TheJob(TheJob), Flags(TheJob.Source.Flags), Own(Invocation), Plan(Plan),
        Files(Files), Chain(Chain) {}

  std::optional<int> add() {
    if (hasDeviceSide(Flags.Lang) && !addPrelude())
      return std::nullopt;
    AfterPrelude = Chain.size();
    // Which macros a header cares about is known only once it is compiled.
    for (int Limit = firstConflict(Plan.StepsBeforeCode);;) {
      Chain.truncate(AfterPrelude);
      if (!addHeaders(headersBefore(Limit)))
        return 0;
      int Conflict = firstConflict(Limit);
      if (Conflict == Limit)
        return Limit;
      Limit = Conflict;
    }
  }

private:
  /// An invocation, and the unit's include folders that it lacks.
  struct Variant {
    std::shared_ptr<CompilerInvocation> Invocation;
    std::vector<std::string> MissingDirs;
  };

  Variant withoutProjectFlags(bool KeepSystemDirs) const {
    Job Plain = TheJob;
    CompileFlags &Left = Plain.Source.Flags;
    std::vector<std::string> Missing = std::exchange(Left.QuoteIncludeDirs, {});
    append_range(Missing, std::exchange(Left.IncludeDirs, {}));
    if (!KeepSystemDirs)
      append_range(Missing, std::exchange(Left.SystemIncludeDirs, {}));
    Left.QuotedHeaders = Left.AngledHeaders = {};
    erase_if(Left.Macros, std::not_fn(configuresLibrary));
    return {expectedToOptional(makeInvocation(Plain)).value_or(nullptr),
            Missing};
  }

  /// Tries the shared flags, and then the unit's own.
  bool addLayer(const Variant &Shared, const Names &Headers) {
    LayerChain::Includes Wanted;
    for (StringRef Name : Headers)
      Wanted.Directives += IncludePlan::Step{Name.str()}.directive();
    auto Add = [&](const CompilerInvocation &Invocation) {
      return Chain.loadOrBuild(
          Chain.recipeFor(Invocation, EmbeddedRoot, /*IsUsers=*/false), Wanted);
    };
    if (Shared.Invocation && Add(*Shared.Invocation)) {
      if (topLayerFits(Shared))
        return true;
      Chain.truncate(Chain.size() - 1);
    }
    return Add(Own);
  }

  bool addPrelude() {
    Variant Shared = withoutProjectFlags(/*KeepSystemDirs=*/false);
    if (Flags.SystemIncludeDirs.empty())
      ForHeaders = Shared;
    return addLayer(Shared, {});
  }

  bool topLayerFits(const Variant &Shared) {
    const LayerContents &Top = Chain.top().Contents;
    return none_of(Flags.Macros,
                   [&](const MacroFlag &Macro) {
                     return !configuresLibrary(Macro) &&
                            Top.mentions(xxh3_64bits(Macro.name()));
                   }) &&
           none_of(Top.HeaderNames, [&](StringRef Name) {
             return isInAny(Shared.MissingDirs, Name);
           });
  }

  bool isInAny(ArrayRef<std::string> Dirs, StringRef HeaderName) {
    // One missing subfolder answers for all the headers in it.
    StringRef Top = HeaderName.split('/').first;
    return !sys::path::is_absolute(HeaderName) &&
           any_of(Dirs, [&](StringRef Folder) {
             return Files.exists(Folder + "/" + Top) &&
                    Files.exists(Folder + "/" + HeaderName);
           });
  }

  Names headersBefore(int Limit) const {
    SetVector<StringRef> Headers;
    for (const IncludePlan::Step &Each : ArrayRef(Plan.Steps).take_front(Limit))
      if (Each.isLibrary())
        Headers.insert(Each.Name);
    return {Headers.begin(), Headers.end()};
  }

  /// The first step that must wait for a directive before it, or `Limit`.
  int firstConflict(int Limit) const {
    for (const IncludePlan::MacroUse &Use : Plan.Macros)
      if (Use.NextStep < Limit && interferes(Use, Chain, AfterPrelude))
        return Use.NextStep;
    return Limit;
  }

  /// The index of the layer that first includes it; past the top if none does.
  size_t layerOf(StringRef Name) const {
    size_t Index = 0;
    while (Index < Chain.size() && !Chain[Index].Contents.includes(Name))
      ++Index;
    return Index;
  }

  /// Adds one layer for those that the chain lacks.
  bool addMissing(Names Headers) {
    erase_if(Headers,
             [&](StringRef Name) { return layerOf(Name) < Chain.size(); });
    if (Headers.empty())
      return true;
    if (!ForHeaders)
      ForHeaders = withoutProjectFlags(/*KeepSystemDirs=*/true);
    return addLayer(*ForHeaders, Headers);
  }

  bool addHeaders(const Names &Headers) {
    if (addInSharedOrder(Headers) && orderIsHarmless(Headers))
      return true;
    Chain.truncate(AfterPrelude);
    return addMissing(Headers);
  }

  bool addInSharedOrder(const Names &Headers) {
    Names Standard, Others;
    for (StringRef Name : Headers)
      if (layerOf(Name) == Chain.size())
        (isStandard(Name) ? Standard : Others).push_back(Name);
    // The language lets its own headers come in any order.
    sort(Standard);
    const auto *Largest = find_if(LargeStandardHeaders, [&](StringRef Name) {
      return is_contained(Standard, Name);
    });
    Names First = ArrayRef(Others).take_front(1);
    if (any_of(Others,
               [](StringRef Name) { return is_contained(PyTorchRoots, Name); }))
      First = {PyTorchRoots[0]};
    return addMissing(First) && addMissing(Others) &&
           (First.empty() || is_contained(Others, First[0]) ||
            Chain.top().Contents.includes(First[0])) &&
           (Largest == std::end(LargeStandardHeaders) ||
            addMissing({*Largest})) &&
           addMissing(Standard);
  }

  /// Whether no header has moved past one that its macros could have changed,
  /// as those of <complex.h> change <fftw3.h>.
  bool orderIsHarmless(const Names &Headers) const {
    std::set<size_t> Earlier;
    std::set<std::pair<size_t, size_t>> Swapped;
    for (StringRef Name : Headers) {
      size_t Layer = layerOf(Name);
      // PyTorch's first layer comes in with any of its roots.
      size_t Lowest = is_contained(PyTorchRoots, Name) ? AfterPrelude : Layer;
      for (size_t Moved : Earlier)
        if (Lowest >= AfterPrelude && Moved > Lowest)
          Swapped.emplace(Moved, Lowest);
      Earlier.insert(Layer);
    }
    return none_of(Swapped, [&](std::pair<size_t, size_t> Layers) {
      return any_of(Chain[Layers.first].Contents.ChangedMacros,
                    [&](uint64_t Macro) {
                      return Chain[Layers.second].Contents.mentions(Macro);
                    });
    });
  }

  const Job &TheJob;
  const CompileFlags &Flags;
  const CompilerInvocation &Own;
  const IncludePlan &Plan;
  RecordingFileSystem &Files;
  LayerChain &Chain;
  /// Made when it is first needed, since the driver takes a while.
  std::optional<Variant> ForHeaders;
  size_t AfterPrelude = 0;
};

} // namespace

bool interferes(const IncludePlan::MacroUse &Use, const LayerChain &Chain,
                size_t FirstAfter) {
  return any_of(seq(Use.IsChanged ? FirstAfter : 0, Chain.size()),
                [&](size_t Index) {
                  const LayerContents &Layer = Chain[Index].Contents;
                  return Use.IsChanged ? Layer.mentions(Use.Name)
                                       : Layer.changes(Use.Name);
                });
}

std::optional<int> addLibraryLayers(const Job &TheJob,
                                    const CompilerInvocation &Invocation,
                                    const IncludePlan &Plan,
                                    RecordingFileSystem &Files,
                                    LayerChain &Chain) {
  return LibraryLayers(TheJob, Invocation, Plan, Files, Chain).add();
}

} // namespace floatclean
