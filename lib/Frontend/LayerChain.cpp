#include "LayerChain.h"
#include "EmbeddedHeaders.h"
#include "floatclean/Support/Serialize.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using clang::CompilerInvocation;

namespace floatclean {
namespace {

/// An entry is the layer, then its manifest, then the layer's size.
using SizeField = support::ulittle64_t;

std::string textOf(const LayerChain::Includes &Wanted) {
  // Clang cannot tell where a layer's last macro expansion ends, so the last
  // one must not be the user's.
  return Wanted.Directives + (Wanted.AreRepeated ? Wanted.Directives : "") +
         "#if __LINE__\n#endif\n";
}

StringRef pathOfText(const LayerChain::Recipe &Made) {
  return Made.Invocation->getFrontendOpts().Inputs.front().getFile();
}

} // namespace

LayerChain::LayerChain(const Unit &Source, const Workspace &Texts,
                       const ParseOptions &Options)
    : Source(Source), Texts(Texts), Options(Options),
      Store(Options.CacheDir, "headers"), Disk(Texts.withoutOverlay()) {}

LayerChain::Recipe LayerChain::recipeFor(const CompilerInvocation &Invocation,
                                         StringRef Folder, bool IsUsers) const {
  auto Own = std::make_shared<CompilerInvocation>(Invocation);
  removeApplied(*Own);
  clang::FrontendInputFile &Input = Own->getFrontendOpts().Inputs.front();
  // No header has such a name.
  Input = {(Folder + "/<leading includes " + Twine(size()) + ">").str(),
           Input.getKind()};
  Own->getCodeGenOpts().MainFileName.clear();
  Own->getCodeGenOpts().DebugCompilationDir.clear();
  Own->getCodeGenOpts().CoverageCompilationDir.clear();
  Own->getLangOpts().IsHeaderFile = false;
  if (!IsUsers)
    erase_if(Own->getPreprocessorOpts().Includes,
             [](StringRef Name) { return !Name.starts_with(EmbeddedRoot); });
  return {Own, digestOf(serialize(Own->getCC1CommandLine(), buildIdentity(),
                                  Options.SkipLibraryBodies,
                                  Loaded.empty() ? 0 : top().Hash))};
}

LayerChain::Outcome LayerChain::load(const Recipe &Next,
                                     const Includes &Wanted) {
  std::string Text = textOf(Wanted);
  std::optional<BlobStore::Blob> Entry = Store.map(Next.Key + Text);
  if (!Entry || Entry->Bytes.size() < sizeof(SizeField))
    return Missing;
  StringRef Body = Entry->Bytes.drop_back(sizeof(SizeField));
  uint64_t Size = support::endian::read64le(Body.end());
  std::optional<Manifest> About = deserialize<Manifest>(Body.substr(Size));
  if (!About || !Disk.isCurrent(About->Report))
    return Missing;
  if (Size == 0 || (Texts.hasOverlay() && !Texts.isCurrent(About->Report)))
    return Unusable;
  Entry->Bytes = Body.take_front(Size);
  Loaded.push_back({std::move(*About), std::move(*Entry), Next, Text});
  return Added;
}

bool LayerChain::loadOrBuild(const Recipe &Next, const Includes &Wanted) {
  Outcome Result = load(Next, Wanted);
  if (Result == Missing)
    Store.whileLocked(Next.Key + textOf(Wanted), [&] {
      Result = load(Next, Wanted);
      if (Result != Missing)
        return;
      build(Next, Wanted);
      HasBuilt = true;
      Result = load(Next, Wanted);
    });
  return Result == Added;
}

void LayerChain::build(const Recipe &Next, const Includes &Wanted) {
  std::string Text = textOf(Wanted);
  ParseOptions FromDisk{.SkipLibraryBodies = Options.SkipLibraryBodies};
  ClangRun Run(Source, Disk, FromDisk);
  Run.files().addUnrecorded(pathOfText(Next), Text);
  ClangRun::Precompiled Made = Run.precompile(
      std::make_shared<CompilerInvocation>(*Next.Invocation), preamble());
  ParseReport Report = Run.report();
  if (Report.hasFailed())
    return;
  // Headers with errors are left to the unit's own parse, which reports them.
  // The empty entry says so until one of them changes.
  if (Report.Status == ParseStatus::Partial ||
      (Wanted.AreRepeated && !Made.CanBeReadAhead))
    Made.Bytes.clear();

  SizeField Size(Made.Bytes.size());
  append_range(Made.Bytes,
               serialize(Manifest{std::move(Report), std::move(Made.Contents),
                                  xxh3_64bits(toStringRef(Made.Bytes))}));
  append_range(Made.Bytes,
               StringRef(reinterpret_cast<const char *>(&Size), sizeof(Size)));
  Store.put(Next.Key + Text, toStringRef(Made.Bytes));
}

/// Each layer has a table of its global names. Clang merges any five of them,
/// and for that loads every name with its declarations. A layer on top stores
/// the merged table, which pays once the chain is being reused.
void LayerChain::finish(const CompilerInvocation &Invocation) {
  constexpr unsigned MergedAt = 5;
  unsigned Tables = 0;
  for (const Stored &Each : Loaded)
    Tables = Tables == MergedAt ? 1 : Tables + Each.About.Contents.HasCode;
  if (Tables == MergedAt && !HasBuilt)
    loadOrBuild(recipeFor(Invocation, EmbeddedRoot, /*IsUsers=*/false),
                {"#include <" + (EmbeddedRoot + "/merge_names.h>\n").str()});
}

Preamble LayerChain::preamble() const {
  Preamble Result;
  for (const Stored &Each : Loaded) {
    Result.Layers.push_back({Each.Blob.Bytes, pathOfText(Each.MadeBy).str(),
                             Each.Text, Each.About.Contents.UserDeclarations});
    Result.Counter = Each.About.Contents.Counter;
    Result.DependsOnArchitecture |= Each.About.Report.DependsOnArchitecture;
  }
  return Result;
}

void LayerChain::removeApplied(CompilerInvocation &Invocation) const {
  clang::PreprocessorOptions &Left = Invocation.getPreprocessorOpts();
  for (const Stored &Each : Loaded) {
    const clang::PreprocessorOptions &Applied =
        Each.MadeBy.Invocation->getPreprocessorOpts();
    erase_if(Left.Macros, [&](const auto &Macro) {
      return is_contained(Applied.Macros, Macro);
    });
    erase_if(Left.Includes, [&](const std::string &Name) {
      return is_contained(Applied.Includes, Name);
    });
  }
}

void LayerChain::describeIn(ParseReport &Report) const {
  std::vector<const ParseReport *> Parts;
  Parts.reserve(Loaded.size() + 1);
  for (const Stored &Each : Loaded)
    Parts.push_back(&Each.About.Report);
  Parts.push_back(&Report);
  Report.SkippedKernels = kernelsSkippedByAll(Parts);
  for (const Stored &Each : Loaded) {
    const ParseReport &Part = Each.About.Report;
    append_range(Report.FilesRead, Part.FilesRead);
    append_range(Report.FilesAbsent, Part.FilesAbsent);
    append_range(Report.PathsFound, Part.PathsFound);
  }
  // A file is the user's if any layer has entered it as such.
  sort(Report.FilesRead, [](const FileStamp &A, const FileStamp &B) {
    return std::tie(A.File, A.IsSystem) < std::tie(B.File, B.IsSystem);
  });
  Report.FilesRead.erase(unique(Report.FilesRead,
                                [](const FileStamp &A, const FileStamp &B) {
                                  return A.File == B.File && A.Hash == B.Hash;
                                }),
                         Report.FilesRead.end());
}

} // namespace floatclean
