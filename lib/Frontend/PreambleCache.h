// Precompiles what a unit reads before its own code, in up to three layers:
//
//   1. the CUDA prelude;
//   2. the library headers that the unit starts with;
//   3. its other leading includes.
//
// The first two are built without the unit's include folders and ordinary
// macros, and then serve every unit for which those make no difference.

#ifndef FLOATCLEAN_FRONTEND_PREAMBLECACHE_H
#define FLOATCLEAN_FRONTEND_PREAMBLECACHE_H

#include "ClangRun.h"
#include "LeadingIncludes.h"
#include "floatclean/Support/Cache.h"

namespace floatclean {

class PreambleCache {
public:
  /// `Files` records the lookups on which the choice of layers rests.
  PreambleCache(const Job &TheJob, const Workspace &Texts,
                const ParseOptions &Options, RecordingFileSystem &Files);

  /// Loads or builds the layers for the unit's text, and takes what they hold
  /// out of its `Invocation`. Any fault just means fewer layers.
  const Preamble &prepare(llvm::StringRef Source,
                          clang::CompilerInvocation &Invocation);

  /// Adds what the layers depend on.
  void describeIn(ParseReport &Report) const;

  /// What is stored beside a layer.
  struct Manifest {
    ParseReport Report;
    std::vector<uint64_t> UserDeclarations;
    std::vector<uint64_t> Identifiers;
    std::vector<std::string> HeaderNames;
    /// Of the layer's bytes.
    uint64_t Hash = 0;
  };

private:
  struct Stored {
    Manifest About;
    BlobStore::Blob Contents;
  };

  bool addLibraryLayers(const Job &Variant,
                        const clang::CompilerInvocation &Invocation,
                        llvm::ArrayRef<LeadingInclude> Includes);
  bool addLayer(const clang::CompilerInvocation &Invocation,
                llvm::ArrayRef<LeadingInclude> Includes, bool IsUsers);
  bool isWorthBuilding(const std::string &Key) const;
  std::optional<Stored> load(const std::string &Key);
  void build(const std::string &Key,
             std::shared_ptr<clang::CompilerInvocation> Invocation,
             llvm::StringRef Text);
  void removeApplied(clang::CompilerInvocation &Invocation) const;
  bool isInUserFolder(llvm::StringRef HeaderName);

  const Job &TheJob;
  const Workspace &Texts;
  const ParseOptions &Options;
  RecordingFileSystem &Files;
  BlobStore Store;
  /// Layers are built from the disk alone, since an overlay does not last.
  Workspace Disk;
  std::vector<Stored> Loaded;
  Preamble Result;
  /// The `-D`, `-U` and `-include` options whose effect is in the layers.
  std::vector<std::pair<std::string, bool>> AppliedMacros;
  std::vector<std::string> AppliedIncludes;
};

} // namespace floatclean

#endif
