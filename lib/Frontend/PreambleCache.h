// Chooses what is precompiled for a unit. On top of the library layers come
// those of the user's own headers:
//
//   - some that end within the tree of includes: after a header that several
//     units share, or before the code of one that is being edited;
//   - a last one with all of the unit's leading includes.
//
// A layer costs more than a parse of its text. So the cache keeps a sighting of
// each place where one could end, and builds it when it would have been reused.

#ifndef FLOATCLEAN_FRONTEND_PREAMBLECACHE_H
#define FLOATCLEAN_FRONTEND_PREAMBLECACHE_H

#include "IncludePlan.h"
#include "LayerChain.h"
#include "LeadingIncludes.h"

namespace floatclean {

class PreambleCache {
public:
  /// `Files` records the lookups on which the choice of layers rests.
  PreambleCache(const Job &TheJob, const Workspace &Texts,
                const ParseOptions &Options, RecordingFileSystem &Files);

  /// Loads or builds the layers for the unit's text, and takes what they hold
  /// out of its `Invocation`. Any fault just means fewer layers.
  Preamble prepare(llvm::StringRef Source,
                   clang::CompilerInvocation &Invocation);

  /// Adds what the layers depend on.
  void describeIn(ParseReport &Report) const { Chain.describeIn(Report); }

private:
  /// A place where a layer can end: after the file of one step.
  struct Cut {
    int Step = 0;
    /// Of the planned files up to here.
    uint64_t Hash = 0;
    /// Whether the overlay changes one of them.
    bool FollowsEdit = false;
  };

  unsigned addUserLayers(llvm::StringRef Source,
                         const clang::CompilerInvocation &Invocation);
  std::vector<Cut> findCuts() const;
  bool isEdited(const std::string &File) const;
  LayerChain::Includes includesUpTo(int Step) const;
  bool keepTopLayerIfHarmless(int Step);
  bool loadFurthest(const clang::CompilerInvocation &Invocation,
                    llvm::ArrayRef<Cut> &Cuts);
  void buildFurthestSeen(const clang::CompilerInvocation &Invocation,
                         llvm::ArrayRef<Cut> &Cuts,
                         llvm::function_ref<uint64_t(int)> VisitorAt);
  /// Returns what was noted for `Place` before.
  std::optional<uint64_t> noteSighting(const std::string &Place,
                                       uint64_t Value);

  const Job &TheJob;
  const Workspace &Texts;
  const ParseOptions &Options;
  RecordingFileSystem &Files;
  BlobStore Sightings;
  /// Stands for the flags and the library layers.
  std::string SightingKey;
  LayerChain Chain;
  IncludePlan Plan;
  int StepsInLibraryLayers = 0;
};

} // namespace floatclean

#endif
