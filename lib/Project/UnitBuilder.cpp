#include "UnitBuilder.h"
#include "Architectures.h"
#include "Vendors.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Project/Rocm.h"
#include "floatclean/Project/Toolkit.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace floatclean {

LoadContext::LoadContext(const ProjectOptions &Options)
    : Options(Options), CurrentDir(realPath(".")),
      AllSettings(Options.CheckNames), Scans(Options.Unsaved) {}

/// Builds name the toolkit's headers among their own. Left there, they would
/// count as the user's code, or mix with those of the toolkit in use.
static void dropToolkitDirs(std::vector<std::string> &Dirs) {
  erase_if(Dirs, [](StringRef Dir) {
    if (sys::path::filename(Dir) == "cccl")
      Dir = parent_path(Dir);
    return sys::fs::exists(Dir + "/crt/host_config.h");
  });
}

static bool holdsHipHeaders(StringRef Dir) {
  return sys::fs::exists(Dir + "/hip/hip_runtime.h");
}

/// ROCm's folder has its libraries' headers too, so it stays, as a system
/// folder. The HIP that is in use comes before it.
static void demoteRocmDirs(CompileFlags &Flags) {
  copy_if(Flags.IncludeDirs, std::back_inserter(Flags.SystemIncludeDirs),
          holdsHipHeaders);
  erase_if(Flags.IncludeDirs, holdsHipHeaders);
}

/// PyTorch's extension builder names installed packages with `-I`. As system
/// headers, they are neither analysed nor parsed in full.
static void demotePackageDirs(Unit &Source) {
  CompileFlags &Flags = Source.Flags;
  erase_if(Flags.IncludeDirs, [&](const std::string &Dir) {
    for (StringRef Mark :
         {"/site-packages/", "/dist-packages/", "/torch/include"})
      if (StringRef(Dir).contains(Mark) &&
          !StringRef(Source.File).contains(Mark)) {
        Flags.SystemIncludeDirs.push_back(Dir);
        return true;
      }
    return false;
  });
}

/// A database may have been made where PyTorch was installed.
static bool namesPyTorchFolder(const CompileFlags &Flags) {
  return any_of(
      concat<const std::string>(Flags.IncludeDirs, Flags.SystemIncludeDirs),
      [](StringRef Dir) { return Dir.contains("torch/include"); });
}

Language UnitBuilder::presumedLanguage(StringRef File) {
  Language Lang = languageOf(fileKind(File));
  return !hasDeviceSide(Lang) && Context.Scans.of(File).SaysGlobal
             ? Language::Cuda
             : Lang;
}

Expected<UnitBuilder::Origin>
UnitBuilder::findCommands(StringRef File, Language Presumed,
                          const Settings &Config) {
  std::vector<StringRef> Paths;
  StringRef Named = Context.Options.BuildDir.empty() ? Config.BuildDir
                                                     : Context.Options.BuildDir;
  if (!Named.empty())
    Paths.push_back(Named);
  else
    for (StringRef Dir : pathAndParents(parent_path(File), Tree.Root))
      append_range(Paths, Context.Databases.candidatesIn(Dir));
  // A database outside the tree is used only for the files that it lists.
  size_t InsideTree = Paths.size();
  if (Named.empty() && !isWithin(Context.CurrentDir, Tree.Root))
    append_range(Paths, Context.Databases.candidatesIn(Context.CurrentDir));

  std::vector<CompileDatabase *> Databases;
  for (StringRef Path : Paths) {
    Expected<CompileDatabase &> Database = Context.Databases.named(Path);
    if (!Database)
      return Database.takeError();
    if (auto Entries = Database->entriesFor(File); !Entries.empty())
      return Origin{std::move(Entries), /*Listed=*/true};
    Databases.push_back(&*Database);
  }
  for (CompileDatabase *Database : ArrayRef(Databases).take_front(InsideTree))
    if (const DatabaseEntry *Entry = Database->nearestEntry(File, Presumed))
      return Origin{{Entry}, /*Listed=*/false, Database->path()};
  return Origin();
}

Command UnitBuilder::readFlags(StringRef File, const DatabaseEntry *Entry,
                               std::optional<Language> Assumed,
                               const Settings &Config,
                               const BuilderFlags &Builder) {
  FlagReader Reader(File, *vfs::getRealFileSystem());
  if (Entry)
    Entry->readInto(Reader);
  else
    Reader.readCommand({"nvcc"}, Context.CurrentDir);
  Reader.readFlags(Builder.Words, Builder.Dir);
  // Some code needs these flags to parse, and they do no harm to the rest.
  if (Assumed == Language::Cuda)
    Reader.readFlags(
        {"-x", "cu", "--expt-relaxed-constexpr", "--extended-lambda"}, "/");
  else if (Assumed == Language::Hip)
    Reader.readFlags({"-x", "hip"}, "/");
  for (const SettingsSection *Section : Config.sectionsFor(File))
    Reader.readFlags(Section->Flags, Config.Dir);
  Reader.readFlags(Context.Options.ExtraFlags, Context.CurrentDir);
  Command Read = Reader.finish();
  if (!Entry)
    Read.Nvcc.clear();
  return Read;
}

Expected<std::optional<Toolkit>>
UnitBuilder::toolkitFor(const Command &Read, const Settings &Config) {
  const std::string &Named = Context.Options.CudaPath.empty()
                                 ? Config.CudaPath
                                 : Context.Options.CudaPath;
  std::pair Key(Named, Read.Nvcc + Read.CudaPath);
  if (auto Known = Context.Toolkits.find(Key); Known != Context.Toolkits.end())
    return Known->second;
  std::optional<Toolkit> Cuda;
  if (Named.empty() && !Read.CudaPath.empty())
    Cuda = toolkitAt(Read.CudaPath);
  else if (Named.empty() && !Read.Nvcc.empty())
    Cuda = toolkitOf(Read.Nvcc);
  if (!Cuda)
    if (Error Missing = findToolkit(Named).moveInto(Cuda))
      return Missing;
  return Context.Toolkits[Key] = Cuda;
}

Expected<Rocm> UnitBuilder::rocmFor(const Command &Read,
                                    const Settings &Config) {
  const std::string &Named = Context.Options.RocmPath.empty()
                                 ? Config.RocmPath
                                 : Context.Options.RocmPath;
  std::vector<std::string> Roots = {Read.RocmPath};
  for (const std::string &Dir : concat<const std::string>(
           Read.Flags.SystemIncludeDirs, Read.Flags.IncludeDirs))
    if (holdsHipHeaders(Dir))
      Roots.push_back(parent_path(Dir).str());
  auto [Known, IsNew] =
      Context.Rocms.try_emplace({Named, Read.HipCompiler + join(Roots, ":")});
  if (IsNew) {
    append_range(Roots, rocmRootsOf(Read.HipCompiler));
    if (Error Missing = findRocm(Named, Roots).moveInto(Known->second)) {
      Context.Rocms.erase(Known);
      return Missing;
    }
  }
  Rocm Found = Known->second;
  Found.Compiler = Read.HipCompiler;
  if (holdsDeviceLibraries(Read.DeviceLibraryPath))
    Found.DeviceLibraries = Read.DeviceLibraryPath;
  return Found;
}

Expected<Language> UnitBuilder::languageByIncludes(StringRef File,
                                                   Language Presumed,
                                                   const DatabaseEntry *Entry,
                                                   const Settings &Config) {
  if (Presumed != Language::Cuda && Presumed != Language::Cxx)
    return Presumed;
  Command Read = readFlags(File, Entry, /*Assumed=*/std::nullopt, Config);
  Unit Source{File.str(), Read.Flags};
  if (Error Missing = toolkitFor(Read, Config).moveInto(Source.Cuda))
    return Missing;
  VendorUse Use = Headers.vendorUse(Source);
  if (Use.UsesHip)
    return Language::Hip;
  if (Presumed == Language::Cxx && !Headers.needsCuda(Source))
    return Language::Cxx;
  if (Use.MayUseCuda || fileKind(File) == FileKind::CudaSource)
    return Language::Cuda;
  // A header that names no vendor is in the language of the build around it.
  Expected<Origin> AsCuda = findCommands(File, Language::Cuda, Config);
  if (!AsCuda)
    return AsCuda.takeError();
  bool HasOnlyHip =
      !AsCuda->Entries.front() &&
      cantFail(findCommands(File, Language::Hip, Config)).Entries.front();
  return HasOnlyHip ? Language::Hip : Language::Cuda;
}

Expected<Unit> UnitBuilder::makeUnit(StringRef File, const Command &Read,
                                     Vendor Maker, bool Listed,
                                     const Settings &Config) {
  for (const std::string &Unread : Read.Flags.UnreadFiles)
    Context.Remarks.insert("cannot read the response file '" +
                           displayPath(Unread) +
                           "', so some flags are missing");
  Unit Source{File.str(), Read.Flags, std::nullopt, isHeader(fileKind(File))};
  Language Lang = Source.Flags.Lang;
  if (Lang != Language::Hip && Lang != Language::OpenCl)
    if (Error Missing = toolkitFor(Read, Config).moveInto(Source.Cuda))
      return Missing;
  if (Lang != Language::Cuda)
    if (Error Missing = rocmFor(Read, Config).moveInto(Source.Amd))
      return Missing;
  setArchitectures(Source, Read.Architectures, Maker);
  if (hasDeviceSide(Lang) &&
      any_of(Read.Architectures, [](const CodeRequest &Request) {
        return Request.Architecture == "native";
      }))
    Context.Remarks.insert(
        "the architecture 'native' depends on the machine, so " +
        Source.firstArchitecture().name() +
        " is assumed; name yours under 'architectures' in the settings");
  dropToolkitDirs(Source.Flags.IncludeDirs);
  dropToolkitDirs(Source.Flags.SystemIncludeDirs);
  demoteRocmDirs(Source.Flags);
  demotePackageDirs(Source);
  if (!Listed || !Read.Flags.UnreadFiles.empty())
    Headers.completeFlags(Source);
  if (!Listed && Lang != Language::C && Source.Flags.Standard.empty() &&
      Headers.needsCxx20(Source))
    Source.Flags.Standard = "c++20";
  return Source;
}

UnitBuilder::BuilderFlags UnitBuilder::extensionFlags(const Unit &Source,
                                                      const PyTorchUse &Use) {
  const Extension *Built = Context.Scripts.extensionOf(
      Source.File, Tree.Root, /*MayBorrow=*/Use.Possible);
  Context.Remarks.merge(Context.Scripts.Remarks);
  if (!Built && !Use.Certain)
    return {};
  return {Context.pyTorch().builderFlags(Built, Source.Flags.Lang),
          Built ? Built->Dir : Tree.Root};
}

void UnitBuilder::addPyTorchHeaders(Unit &Source, const PyTorchUse &Use) {
  // Stand-ins never fill the gaps of a real PyTorch.
  if (!Use.Possible || !Use.MissesHeader ||
      (Use.FindsPyTorch && !Context.pyTorch().isInstalled()))
    return;
  Context.pyTorch().addHeaders(Source.Flags);
  if (Source.Flags.LacksPyTorch)
    Context.Remarks.insert(
        "PyTorch is not installed, so built-in declarations stand in for its "
        "headers; 'verify' and 'report' need the real ones");
}

Expected<Unit> UnitBuilder::makeOwnUnit(StringRef File,
                                        const DatabaseEntry *Entry,
                                        std::optional<Language> Assumed,
                                        bool Listed, const Settings &Config,
                                        Command &Read) {
  Vendor Maker = vendorOf(Read.Flags.Lang);
  Expected<Unit> Source = makeUnit(File, Read, Maker, Listed, Config);
  if (!Source)
    return Source.takeError();
  if (Read.Flags.Lang == Language::Cuda && !Listed &&
      Headers.vendorUse(*Source).UsesHip)
    useHipOnNvidia(Source->Flags);
  // HIP's headers do not work in plain C or C++ without this.
  if (!hasDeviceSide(Read.Flags.Lang) && !Listed &&
      !Read.Flags.isHipOnNvidia() && !Read.Flags.isHipOnAmd())
    if (VendorUse Use = Headers.vendorUse(*Source);
        Use.MayUseHip && !Use.MayUseCuda)
      Source->Flags.Macros.push_back({"__HIP_PLATFORM_AMD__"});
  PyTorchUse Use;
  if (!Listed || namesPyTorchFolder(Source->Flags))
    Use = Headers.pyTorchUse(*Source);
  if (BuilderFlags Builder =
          Entry ? BuilderFlags() : extensionFlags(*Source, Use);
      !Builder.Words.empty()) {
    Command Built = readFlags(File, Entry, Assumed, Config, Builder);
    // A script that is only read must not choose what `verify` runs.
    Built.Flags.HostCompiler = Read.Flags.HostCompiler;
    Built.CudaPath = Read.CudaPath;
    Built.RocmPath = Read.RocmPath;
    Read = std::move(Built);
    Source = makeUnit(File, Read, Maker, Listed, Config);
    if (!Source)
      return Source.takeError();
    Use = Headers.pyTorchUse(*Source);
    Use.Possible = true;
  }
  addPyTorchHeaders(*Source, Use);
  return Source;
}

Error UnitBuilder::addForEachVendor(Unit Own, Command Read,
                                    const std::set<Vendor> &Built,
                                    const Settings &Config,
                                    FileBuilds &Builds) {
  const std::set<Vendor> &Asked = Context.Options.Vendors;
  auto IsWanted = [&](Vendor Maker) {
    return Asked.empty() ? namesVendor(Read.Architectures, Maker)
                         : Asked.contains(Maker);
  };
  Vendor Maker = Own.vendor(), Other = otherThan(Maker);
  bool HasOther = hasDeviceSide(Own.Flags.Lang) && IsWanted(Other);
  if (HasOther && !Built.contains(Other)) {
    VendorUse Use = Headers.vendorUse(Own);
    HasOther = Other == Vendor::Nvidia || Use.buildsForAmd();
    if (HasOther) {
      Read.Flags = forOtherVendor(std::move(Read.Flags), Use);
      Expected<Unit> Twin =
          makeUnit(Own.File, Read, Other, Builds.Listed, Config);
      if (!Twin)
        return Twin.takeError();
      Twin->Guessed = Own.Guessed;
      Builds.Units.push_back(std::move(*Twin));
    }
  }
  // A project names a vendor also by building for it, or by writing its
  // language.
  bool IsNamed = Asked.empty() && (Builds.Listed || Maker == Vendor::Amd);
  if (!HasOther || IsWanted(Maker) || IsNamed)
    Builds.Units.push_back(std::move(Own));
  return Error::success();
}

Error UnitBuilder::addOpenClUnits(StringRef File, const Settings &Config,
                                  FileBuilds &Builds) {
  if (!Context.Scans.of(File).Defect.empty() &&
      !Context.Scans.of(File).SaysKernel)
    return Error::success();
  std::set<std::string> StandIns;
  for (const OpenClBuild &Build : OpenCl.buildsOf(File, StandIns)) {
    Command Read = readFlags(File, /*Entry=*/nullptr, Language::OpenCl, Config,
                             {Build.Words, Tree.Root});
    Expected<Unit> Source =
        makeUnit(File, Read, Vendor::Amd, /*Listed=*/false, Config);
    if (!Source)
      return Source.takeError();
    Source->Guessed = Build.Guessed;
    if (is_contained(Build.Words, SingleConstantsOption))
      Context.Remarks.insert(formatv("the host seems to pass {0} always, so "
                                     "OpenCL's literals are read as floats",
                                     SingleConstantsOption));
    if (Error Failure = addForEachVendor(std::move(*Source), Read,
                                         {Vendor::Amd}, Config, Builds))
      return Failure;
  }
  for (const MacroFlag &Given :
       readFlags(File, nullptr, Language::OpenCl, Config).Flags.Macros)
    StandIns.erase(Given.name().str());
  if (!StandIns.empty())
    Context.Remarks.insert(formatv(
        "the host sets {0} at run time, so '{1}' is read with made-up numbers; "
        "give real ones under 'flags' in the settings",
        join(StandIns, ", "), displayPath(File)));
  return Error::success();
}

Expected<FileBuilds> UnitBuilder::buildsOf(StringRef File) {
  Expected<const Settings &> Config =
      Context.AllSettings.nearest(parent_path(File));
  if (!Config)
    return Config.takeError();
  Language Presumed = presumedLanguage(File);
  Expected<Origin> From = findCommands(File, Presumed, *Config);
  if (From && !From->Listed) {
    Expected<Language> Found =
        languageByIncludes(File, Presumed, From->Entries.front(), *Config);
    if (!Found)
      return Found.takeError();
    if (std::exchange(Presumed, *Found) != *Found)
      From = findCommands(File, Presumed, *Config);
  }
  if (!From)
    return From.takeError();

  FileBuilds Builds{{}, From->Listed, From->FallbackDatabase};
  if (!From->Listed && Presumed == Language::OpenCl) {
    Builds.FallbackDatabase = {};
    if (Error Failure = addOpenClUnits(File, *Config, Builds))
      return Failure;
    return Builds;
  }
  std::optional<Language> Assumed;
  if (!From->Listed && hasDeviceSide(Presumed))
    Assumed = Presumed;
  std::vector<Command> Commands;
  std::set<Vendor> Built;
  for (const DatabaseEntry *Entry : From->Entries) {
    Commands.push_back(readFlags(File, Entry, Assumed, *Config));
    if (Language Lang = Commands.back().Flags.Lang; hasDeviceSide(Lang))
      Built.insert(vendorOf(Lang));
  }
  for (auto [Entry, Read] : zip_equal(From->Entries, Commands)) {
    if (!hasDeviceSide(Read.Flags.Lang) && !Context.Options.WithHostUnits)
      continue;
    Expected<Unit> Source =
        makeOwnUnit(File, Entry, Assumed, From->Listed, *Config, Read);
    if (!Source)
      return Source.takeError();
    if (Error Failure =
            addForEachVendor(std::move(*Source), Read, Built, *Config, Builds))
      return Failure;
  }
  return Builds;
}

} // namespace floatclean
