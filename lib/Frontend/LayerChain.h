// The precompiled headers that a parse starts from, each continuing the one
// before it, and their entries in the cache.

#ifndef FLOATCLEAN_FRONTEND_LAYERCHAIN_H
#define FLOATCLEAN_FRONTEND_LAYERCHAIN_H

#include "ClangRun.h"
#include "floatclean/Support/Cache.h"

namespace floatclean {

class LayerChain {
public:
  LayerChain(const Unit &Source, const Workspace &Texts,
             const ParseOptions &Options);

  /// What is stored beside a layer.
  struct Manifest {
    ParseReport Report;
    LayerContents Contents;
    /// Of the layer's bytes.
    uint64_t Hash = 0;
  };

  /// How the next layer is compiled. It holds until the chain changes.
  struct Recipe {
    std::shared_ptr<clang::CompilerInvocation> Invocation;
    std::string Key;
  };
  /// Quoted includes are looked for in `Folder`. Only a layer that `IsUsers`
  /// takes the user's `-include` options.
  Recipe recipeFor(const clang::CompilerInvocation &Invocation,
                   llvm::StringRef Folder, bool IsUsers) const;

  /// The includes that make up a layer.
  struct Includes {
    std::string Directives;
    /// Whether the unit will include the headers again. The layer is then
    /// refused unless doing so yields no code.
    bool AreRepeated = true;
  };

  enum Outcome { Added, Missing, Unusable };
  Outcome load(const Recipe &Next, const Includes &Wanted);
  /// Returns whether the layer was added.
  bool loadOrBuild(const Recipe &Next, const Includes &Wanted);

  size_t size() const { return Loaded.size(); }
  const Manifest &operator[](size_t Index) const { return Loaded[Index].About; }
  const Manifest &top() const { return Loaded.back().About; }
  void truncate(size_t Size) { Loaded.truncate(Size); }

  /// For when no more layers follow. It may add one that speeds up the parse.
  void finish(const clang::CompilerInvocation &Invocation);

  Preamble preamble() const;
  /// Takes out the `-D`, `-U` and `-include` options whose effect is in the
  /// layers.
  void removeApplied(clang::CompilerInvocation &Invocation) const;
  /// Adds what the layers depend on.
  void describeIn(ParseReport &Report) const;

private:
  struct Stored {
    Manifest About;
    BlobStore::Blob Blob;
    Recipe MadeBy;
    std::string Text;
  };

  void build(const Recipe &Next, const Includes &Wanted);

  const Unit &Source;
  const Workspace &Texts;
  const ParseOptions &Options;
  BlobStore Store;
  /// Layers are built from the disk alone, since an overlay does not last.
  Workspace Disk;
  llvm::SmallVector<Stored, 0> Loaded;
  bool HasBuilt = false;
};

} // namespace floatclean

#endif
