#include "HeaderSearch.h"
#include "PyTorch.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Project/Frameworks.h"
#include "floatclean/Project/HostCompiler.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::parent_path;

namespace floatclean {
namespace {

constexpr StringRef SystemDirs[] = {"/usr/include", "/usr/local/include",
                                    "/usr/include/x86_64-linux-gnu",
                                    "/usr/include/aarch64-linux-gnu"};

/// The compiler's own headers, which are in none of those folders.
constexpr StringRef CompilerHeaders[] = {"float.h", "stdarg.h", "stdbool.h",
                                         "stddef.h", "immintrin.h"};

constexpr StringRef Cxx20Headers[] = {
    "bit",    "compare", "concepts",       "numbers",
    "ranges", "span",    "source_location"};

/// Where a header is looked for first, in each folder above its includer.
constexpr StringRef NearbyFolders[] = {"", "include", "inc", "src"};

/// Whether two folders lie side by side, and the first one's name differs only
/// by a last word that names a GPU's language.
bool isPortOf(StringRef Port, StringRef Original) {
  auto Stem = [](StringRef Dir) {
    return Dir.take_front(Dir.find_last_of("-_/") + 1);
  };
  StringRef Common = Stem(Port);
  return is_contained({"cuda", "hip"}, Port.drop_front(Common.size())) &&
         Common == Stem(Original);
}

} // namespace

StringRef HeaderSearch::fileAt(StringRef Dir, StringRef Name) {
  SmallString<256> Path(sys::path::is_absolute(Name) ? "" : Dir);
  sys::path::append(Path, Name);
  auto [Entry, IsNew] = RealFiles.try_emplace(Path);
  if (IsNew && (sys::fs::is_regular_file(Path) || Scans.isUnsaved(Path)))
    Entry->second = realPath(Path);
  return Entry->second;
}

StringRef HeaderSearch::folderOf(const IncludeLine &Line,
                                 const CompileFlags &Flags, Indexes &Known) {
  SmallVector<StringRef> Dirs;
  if (!Line.Angled)
    Dirs = Known.Quoted.candidates(Flags.QuoteIncludeDirs, Line.Name);
  Dirs.append(Known.Angled.candidates(Flags.IncludeDirs, Line.Name));
  for (StringRef Dir : Dirs)
    if (!fileAt(Dir, Line.Name).empty())
      return Dir;
  return "";
}

StringRef HeaderSearch::resolve(const IncludeLine &Line, StringRef FromDir,
                                const CompileFlags &Flags, Indexes &Known) {
  StringRef File = Line.Angled ? "" : fileAt(FromDir, Line.Name);
  if (StringRef Dir = File.empty() ? folderOf(Line, Flags, Known) : "";
      !Dir.empty())
    return fileAt(Dir, Line.Name);
  for (ArrayRef Dirs = Flags.SystemIncludeDirs; File.empty() && !Dirs.empty();)
    File = fileAt(Dirs.consume_front(), Line.Name);
  return File;
}

bool HeaderSearch::isInstalled(StringRef Name, const Unit &Source) {
  auto Holds = [&](StringRef Dir) { return !fileAt(Dir, Name).empty(); };
  return Name.find_first_of("./") == StringRef::npos ||
         is_contained(CompilerHeaders, Name) ||
         is_contained(BuiltinHeaders, Name) || any_of(SystemDirs, Holds) ||
         (!hasSystemCxxHeaders() && !hostCompiler().CIncludeDir.empty() &&
          Holds(hostCompiler().CIncludeDir)) ||
         (Source.Cuda && any_of(Source.Cuda->IncludeDirs, Holds)) ||
         (!Source.Amd.IncludeDir.empty() && Holds(Source.Amd.IncludeDir));
}

bool HeaderSearch::holdsProgram(StringRef Dir) {
  auto [Entry, IsNew] = ProgramDirs.try_emplace(Dir);
  if (IsNew)
    Entry->second = any_of(listFolder(Dir), [&](StringRef File) {
      return isSource(fileKind(File)) && Scans.of(File).HasMain;
    });
  return Entry->second;
}

HeaderSearch::Candidate HeaderSearch::findNearby(StringRef Name,
                                                 StringRef FromDir) {
  for (StringRef Parent : pathAndParents(FromDir, Tree.Root))
    for (StringRef Folder : NearbyFolders) {
      std::string Dir = joinPath(Parent, Folder);
      if (StringRef File = fileAt(Dir, Name); !File.empty())
        return {File, Dir};
    }
  return {};
}

HeaderSearch::Candidate HeaderSearch::findInTree(StringRef Name,
                                                 StringRef FromDir,
                                                 StringRef UnitFile) {
  StringRef Best;
  ArrayRef<StringRef> Files = Tree.filesNamed(sys::path::filename(Name));
  std::tuple<bool, bool, unsigned, unsigned> BestRank;
  for (StringRef Dir : Files) {
    if (!Dir.consume_back(Name) || !Dir.consume_back("/"))
      continue;
    // A port such as `blur-hip` often borrows from its original, `blur-cuda`.
    bool IsSibling = isPortOf(parent_path(UnitFile), Dir);
    std::tuple Rank(!IsSibling, Files.size() > 1 && holdsProgram(Dir),
                    pathDistance(FromDir, Dir), pathDistance(UnitFile, Dir));
    if (Best.empty() || Rank < BestRank)
      std::tie(Best, BestRank) = std::tie(Dir, Rank);
  }
  return Best.empty() ? Candidate() : Candidate{fileAt(Best, Name), Best.str()};
}

StringRef HeaderSearch::guess(const IncludeLine &Line, StringRef From,
                              Unit &Source) {
  StringRef Name = Line.Name, FromDir = parent_path(From);
  CompileFlags &Flags = Source.Flags;
  // A namesake somewhere in the tree must not hide a system header.
  bool Installed = isInstalled(Name, Source);
  if (Installed && Line.Angled && !Name.contains('/'))
    return "";
  Candidate Found = findNearby(Name, FromDir);
  if (Found.File.empty() && !Installed)
    Found = findInTree(Name, FromDir, Source.File);
  // A wrapper often has the name of the library's header that it includes.
  if (!Found.File.empty() && Found.File != From) {
    (Line.Angled ? Flags.IncludeDirs : Flags.QuoteIncludeDirs)
        .push_back(Found.Dir);
    return Found.File;
  }
  return "";
}

std::vector<StringRef> HeaderSearch::follow(Unit &Source, bool MayGuess,
                                            bool WithConditional) {
  std::vector<StringRef> Files;
  StringSet<> Seen = {Source.File};
  Indexes Known;
  auto Visit = [&](const IncludeLine &Line, StringRef From) {
    if (Line.Conditional && !WithConditional)
      return;
    StringRef File = resolve(Line, parent_path(From), Source.Flags, Known);
    if (File.empty() && MayGuess)
      File = guess(Line, From, Source);
    if (!File.empty() && isWithin(File, Tree.Root) && Seen.insert(File).second)
      Files.push_back(File);
  };
  for (const std::string &Name : Source.Flags.ForcedIncludes)
    Visit({Name}, Source.File);
  for (const IncludeLine &Line : Scans.of(Source.File).Includes)
    Visit(Line, Source.File);
  // The list grows while it is read.
  for (size_t Done = 0; Done < Files.size(); ++Done)
    for (const IncludeLine &Line : Scans.of(Files[Done]).Includes)
      Visit(Line, Files[Done]);
  return Files;
}

std::vector<StringRef> HeaderSearch::includedFiles(const Unit &Source) {
  Unit Copy = Source;
  return follow(Copy, /*MayGuess=*/false);
}

void HeaderSearch::completeFlags(Unit &Source) {
  std::vector<StringRef> Files = filesOf(Source, /*WithConditional=*/true);
  CompileFlags &Flags = Source.Flags;
  if (Flags.QuoteIncludeDirs.size() + Flags.IncludeDirs.size() <=
      FolderIndex::FewFolders)
    return;
  Indexes Known;
  for (StringRef File : Files)
    for (const IncludeLine &Line : Scans.of(File).Includes)
      // Clang moves a folder that is also a system folder to the end.
      if (StringRef Dir = folderOf(Line, Flags, Known);
          isWithin(Dir, Tree.Root) &&
          !is_contained(Flags.SystemIncludeDirs, Dir) &&
          !sys::path::is_absolute(Line.Name))
        (Line.Angled ? Flags.AngledHeaders : Flags.QuotedHeaders)[Line.Name] =
            Dir;
}

PyTorchUse HeaderSearch::pyTorchUse(const Unit &Source) {
  PyTorchUse Use;
  Indexes Known;
  Unit Copy = Source;
  auto Note = [&](StringRef From, bool WithConditional) {
    for (const IncludeLine &Line : Scans.of(From).Includes) {
      bool IsPyTorch = isPyTorchHeader(Line.Name);
      if (!IsPyTorch && !Line.Name.starts_with("pybind11/"))
        continue;
      StringRef File = resolve(Line, parent_path(From), Source.Flags, Known);
      Use.MissesHeader |= File.empty() && !isInstalled(Line.Name, Source);
      // A project may have a folder `torch` of its own.
      if (IsPyTorch &&
          (File.empty() || !isWithin(File, Tree.Root) || !Tree.holds(File))) {
        Use.Possible = true;
        Use.Certain |= !WithConditional && !Line.Conditional;
      }
    }
  };
  for (bool WithConditional : {true, false}) {
    Note(Source.File, WithConditional);
    for (StringRef File : follow(Copy, /*MayGuess=*/false, WithConditional))
      Note(File, WithConditional);
    if (!Use.Possible && !Use.MissesHeader)
      return Use;
  }
  Use.FindsPyTorch = isInstalled(PyTorchLandmark, Source) ||
                     !resolve({PyTorchLandmark.str(), /*Angled=*/true}, "",
                              Source.Flags, Known)
                          .empty();
  return Use;
}

std::vector<StringRef> HeaderSearch::filesOf(Unit &Source,
                                             bool WithConditional) {
  std::vector<StringRef> Files =
      follow(Source, /*MayGuess=*/true, WithConditional);
  Files.emplace_back(Source.File);
  return Files;
}

bool HeaderSearch::needsCxx20(Unit Source) {
  return any_of(
      filesOf(Source, /*WithConditional=*/false), [&](StringRef File) {
        return any_of(Scans.of(File).Includes, [](const IncludeLine &Line) {
          return Line.Angled && !Line.Conditional &&
                 is_contained(Cxx20Headers, Line.Name);
        });
      });
}

VendorUse HeaderSearch::vendorUse(Unit Source) {
  VendorUse Use;
  Indexes Known;
  bool HasHipByDefault = false, TestsForCuda = false;
  for (bool WithConditional : {true, false}) {
    for (StringRef File : filesOf(Source, WithConditional)) {
      const SourceScan &Scan = Scans.of(File);
      TestsForCuda |= Scan.TestsForCuda;
      Use.TestsForHip |= Scan.TestsForHip;
      Use.MayUseCuda |= Scan.CallsCuda;
      Use.UsesCuda |= Scan.CallsCuda && !WithConditional;
      for (const IncludeLine &Line : Scan.Includes) {
        bool IsHip = isRocmHeader(Line.Name);
        bool IsCuda = isCudaHeader(Line.Name) || isPyTorchHeader(Line.Name);
        if (!IsHip && !IsCuda)
          continue;
        // A project may have a folder `hip` of its own.
        if (StringRef Own =
                resolve(Line, parent_path(File), Source.Flags, Known);
            !Own.empty() && isWithin(Own, Tree.Root) &&
            !Line.Name.starts_with("hip/hip_"))
          continue;
        bool IsCertain = !WithConditional && !Line.Conditional;
        Use.MayUseHip |= IsHip;
        bool IsForDevice = IsHip && Line.Name != "hip/hip_runtime_api.h";
        Use.UsesHip |= IsForDevice && IsCertain;
        HasHipByDefault |= IsForDevice && !WithConditional && Line.ByDefault;
        Use.MayUseCuda |= IsCuda;
        Use.UsesCuda |= IsCuda && IsCertain;
      }
    }
  }
  Use.UsesHip |= HasHipByDefault && !Use.MayUseCuda && !TestsForCuda;
  return Use;
}

bool HeaderSearch::needsCuda(Unit Source) {
  std::vector<StringRef> Files = filesOf(Source, /*WithConditional=*/false);
  std::vector<std::string> Macros;
  for (StringRef File : Files)
    append_range(Macros, Scans.of(File).KernelMacros);
  return any_of(Files,
                [&](StringRef File) {
                  return Scans.of(File).NeedsCuda ||
                         (!Macros.empty() &&
                          Scans.scanAgain(File, Macros).NeedsCuda);
                }) &&
         none_of(filesOf(Source, /*WithConditional=*/true),
                 [&](StringRef File) { return Scans.of(File).DefinesSpaces; });
}

} // namespace floatclean
