#include "PreambleCache.h"
#include "EmbeddedHeaders.h"
#include "Invocation.h"
#include "floatclean/Support/Serialize.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using clang::CompilerInvocation;

namespace floatclean {

namespace {

/// An entry is the layer, then its manifest, then the layer's size.
using SizeField = support::ulittle64_t;

/// Macros with these prefixes are likely to configure a library. A wrong guess
/// costs only the sharing of a layer.
constexpr StringLiteral LibraryMacroPrefixes[] = {
    "_",    "NDEBUG",  "CUDA_API_",   "CCCL_",
    "CUB_", "THRUST_", "LIBCUDACXX_", "HIP_"};

bool configuresLibrary(const MacroFlag &Macro) {
  return any_of(LibraryMacroPrefixes, [&](StringRef Prefix) {
    return StringRef(Macro.Text).starts_with(Prefix);
  });
}

Job withoutProjectFlags(Job TheJob) {
  CompileFlags &Flags = TheJob.Source.Flags;
  Flags.IncludeDirs = Flags.QuoteIncludeDirs = Flags.SystemIncludeDirs = {};
  erase_if(Flags.Macros, std::not_fn(configuresLibrary));
  return TheJob;
}

/// The path of a layer's made-up source. No header has such a name, and quoted
/// includes are looked for in `Folder`.
std::string pathOfText(StringRef Folder, size_t LayerIndex) {
  return (Folder + "/<leading includes " + Twine(LayerIndex) + ">").str();
}

} // namespace

PreambleCache::PreambleCache(const Job &TheJob, const Workspace &Texts,
                             const ParseOptions &Options,
                             RecordingFileSystem &Files)
    : TheJob(TheJob), Texts(Texts), Options(Options), Files(Files),
      Store(Options.CacheDir, "headers"), Disk(Texts.withoutOverlay()) {}

const Preamble &PreambleCache::prepare(StringRef Source,
                                       CompilerInvocation &Invocation) {
  // OpenCL has no library headers to speak of.
  if (Options.CacheDir.empty() || TheJob.Source.Flags.Lang == Language::OpenCl)
    return Result;
  std::vector<LeadingInclude> Includes = findLeadingIncludes(Source);
  bool HasForcedIncludes = !TheJob.Source.Flags.ForcedIncludes.empty();
  ArrayRef<LeadingInclude> Library =
      ArrayRef(Includes).take_while([&](const LeadingInclude &Each) {
        return !HasForcedIncludes && Each.isAngled() &&
               !isInUserFolder(Each.name());
      });

  Job Shared = withoutProjectFlags(TheJob);
  auto SharedInvocation = expectedToOptional(makeInvocation(Shared));
  if (!SharedInvocation ||
      !addLibraryLayers(Shared, **SharedInvocation, Library)) {
    Loaded.clear();
    Result = {};
    AppliedMacros.clear();
    AppliedIncludes.clear();
    addLibraryLayers(TheJob, Invocation, Library);
  }

  ArrayRef<LeadingInclude> Rest =
      ArrayRef(Includes).drop_while([&](const LeadingInclude &Each) {
        return Each.End <= Result.BytesCovered;
      });
  // A layer keeps no record of the branches that it skipped.
  if (!Rest.empty() && !Options.RecordPreprocessing)
    addLayer(Invocation, Rest, /*IsUsers=*/true);
  removeApplied(Invocation);
  return Result;
}

/// Returns false if the flags that `Variant` lacks would have changed a layer.
bool PreambleCache::addLibraryLayers(const Job &Variant,
                                     const CompilerInvocation &Invocation,
                                     ArrayRef<LeadingInclude> Includes) {
  auto TopLayerFits = [&] {
    const Manifest &About = Loaded.back().About;
    auto IsLeftOutButUsed = [&](const MacroFlag &Macro) {
      return !configuresLibrary(Macro) &&
             binary_search(About.Identifiers, xxh3_64bits(Macro.name()));
    };
    return Variant.Source.Flags == TheJob.Source.Flags ||
           (none_of(TheJob.Source.Flags.Macros, IsLeftOutButUsed) &&
            none_of(About.HeaderNames,
                    [&](StringRef Name) { return isInUserFolder(Name); }));
  };
  if (hasDeviceSide(TheJob.Source.Flags.Lang) &&
      !(addLayer(Invocation, {}, /*IsUsers=*/false) && TopLayerFits()))
    return false;
  return Includes.empty() ||
         !addLayer(Invocation, Includes, /*IsUsers=*/false) || TopLayerFits();
}

bool PreambleCache::addLayer(const CompilerInvocation &Invocation,
                             ArrayRef<LeadingInclude> Includes, bool IsUsers) {
  std::string Text;
  StringRef Folder = EmbeddedRoot;
  for (const LeadingInclude &Each : Includes) {
    Text += ("#include " + Each.Spelling + "\n").str();
    if (!Each.isAngled())
      Folder = sys::path::parent_path(TheJob.Source.File);
  }

  // Clang cannot tell where a layer's last macro expansion ends, so the last
  // one must not be the user's.
  Text += "#if __LINE__\n#endif\n";

  auto LayerInvocation = std::make_shared<CompilerInvocation>(Invocation);
  removeApplied(*LayerInvocation);
  clang::FrontendInputFile &Input =
      LayerInvocation->getFrontendOpts().Inputs.front();
  Input = {pathOfText(Folder, Loaded.size()), Input.getKind()};
  LayerInvocation->getCodeGenOpts().MainFileName.clear();
  LayerInvocation->getCodeGenOpts().DebugCompilationDir.clear();
  LayerInvocation->getCodeGenOpts().CoverageCompilationDir.clear();
  LayerInvocation->getLangOpts().IsHeaderFile = false;
  clang::PreprocessorOptions &Preprocessing =
      LayerInvocation->getPreprocessorOpts();
  if (!IsUsers)
    erase_if(Preprocessing.Includes,
             [](StringRef Name) { return !Name.starts_with(EmbeddedRoot); });

  std::string Key = serialize(LayerInvocation->getCC1CommandLine(),
                              buildIdentity(), Text, Options.SkipLibraryBodies,
                              Loaded.empty() ? 0 : Loaded.back().About.Hash);

  std::optional<Stored> Found = load(Key);
  if (!Found && (!IsUsers || isWorthBuilding(Key)))
    Store.whileLocked(Key, [&] {
      Found = load(Key);
      if (Found)
        return;
      build(Key, LayerInvocation, Text);
      Found = load(Key);
    });
  if (!Found || Found->Contents.Bytes.empty() ||
      (Texts.hasOverlay() && !Texts.isCurrent(Found->About.Report)))
    return false;

  append_range(AppliedMacros, Preprocessing.Macros);
  append_range(AppliedIncludes, Preprocessing.Includes);
  Result.Layers.push_back({Found->Contents.Bytes, Input.getFile().str(), Text,
                           Found->About.UserDeclarations});
  if (!Includes.empty())
    Result.BytesCovered = Includes.back().End;
  Result.DependsOnArchitecture |= Found->About.Report.DependsOnArchitecture;
  Loaded.push_back(std::move(*Found));
  return true;
}

bool PreambleCache::isWorthBuilding(const std::string &Key) const {
  // Edits are being tried out, so the user's layer would soon be out of date.
  if (Texts.hasOverlay())
    return false;
  std::string Sighting = "seen " + Key;
  if (!Options.AwaitReuse || Store.get(Sighting))
    return true;
  Store.put(Sighting, "");
  return false;
}

std::optional<PreambleCache::Stored>
PreambleCache::load(const std::string &Key) {
  std::optional<BlobStore::Blob> Entry = Store.load(Key);
  if (!Entry || Entry->Bytes.size() < sizeof(SizeField))
    return std::nullopt;
  StringRef Body = Entry->Bytes.drop_back(sizeof(SizeField));
  uint64_t Size = support::endian::read64le(Body.end());
  std::optional<Manifest> About = deserialize<Manifest>(Body.substr(Size));
  if (!About || !Disk.isCurrent(About->Report))
    return std::nullopt;
  Entry->Bytes = Body.take_front(Size);
  return Stored{std::move(*About), std::move(*Entry)};
}

void PreambleCache::build(const std::string &Key,
                          std::shared_ptr<CompilerInvocation> Invocation,
                          StringRef Text) {
  ParseOptions FromDisk{.SkipLibraryBodies = Options.SkipLibraryBodies};
  ClangRun Run(TheJob.Source, Disk, FromDisk);
  Run.files().addUnrecorded(
      Invocation->getFrontendOpts().Inputs.front().getFile(), Text);
  ClangRun::Precompiled Made = Run.precompile(std::move(Invocation), Result);
  ParseReport Report = Run.report();
  if (Report.hasFailed())
    return;
  // Headers with errors are left to the unit's own parse, which reports them.
  // The empty entry says so until one of them changes.
  if (Report.Status == ParseStatus::Partial)
    Made.Bytes.clear();

  SizeField Size(Made.Bytes.size());
  append_range(Made.Bytes,
               serialize(Manifest{std::move(Report), Made.UserDeclarations,
                                  Made.Identifiers, Made.HeaderNames,
                                  xxh3_64bits(toStringRef(Made.Bytes))}));
  append_range(Made.Bytes,
               StringRef(reinterpret_cast<const char *>(&Size), sizeof(Size)));
  Store.put(Key, toStringRef(Made.Bytes));
}

void PreambleCache::removeApplied(CompilerInvocation &Invocation) const {
  clang::PreprocessorOptions &Preprocessing = Invocation.getPreprocessorOpts();
  erase_if(Preprocessing.Macros, [&](const auto &Macro) {
    return is_contained(AppliedMacros, Macro);
  });
  erase_if(Preprocessing.Includes, [&](const std::string &Name) {
    return is_contained(AppliedIncludes, Name);
  });
}

bool PreambleCache::isInUserFolder(StringRef HeaderName) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  // One missing subfolder answers for all the headers in it.
  StringRef Top = HeaderName.split('/').first;
  return !sys::path::is_absolute(HeaderName) &&
         any_of(concat<const std::string>(Flags.QuoteIncludeDirs,
                                          Flags.IncludeDirs,
                                          Flags.SystemIncludeDirs),
                [&](StringRef Folder) {
                  return Files.exists(Folder + "/" + Top) &&
                         Files.exists(Folder + "/" + HeaderName);
                });
}

void PreambleCache::describeIn(ParseReport &Report) const {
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
