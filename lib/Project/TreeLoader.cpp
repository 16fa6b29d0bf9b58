#include "TreeLoader.h"
#include "floatclean/Core/SourceFile.h"
#include "floatclean/Project/FileKind.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sys::path::filename;
using sys::path::parent_path;

namespace floatclean {

static bool isSource(StringRef File) { return isSource(fileKind(File)); }

Expected<const Settings *> TreeLoader::findExcludingSettings(StringRef File) {
  // From the top, so that a vendored folder's own settings cannot undo it.
  for (StringRef Dir : pathsDownTo(parent_path(File), Tree.Root)) {
    Expected<const Settings &> Found = Context.AllSettings.nearest(Dir);
    if (!Found)
      return Found.takeError();
    if ((Dir == Tree.Root || Dir == Found->Dir) && Found->Excluded.covers(File))
      return &*Found;
  }
  return nullptr;
}

void TreeLoader::enterFrameworks(StringRef Dir) {
  for (StringRef Outer : pathsDownTo(Dir, Tree.Root))
    FrameworkAt[Outer] = nullptr;
}

bool TreeLoader::isInFramework(StringRef File) {
  return any_of(pathsDownTo(parent_path(File), Tree.Root), [&](StringRef Dir) {
    auto [Entry, IsNew] = FrameworkAt.try_emplace(Dir);
    if (IsNew)
      Entry->second = frameworkAt(Dir);
    if (IsNew && Entry->second)
      Context.Remarks.insert(
          formatv("'{0}' is a copy of {1}, and is checked only if you name it",
                  displayPath(Dir), Entry->second->Name));
    return Entry->second != nullptr;
  });
}

bool TreeLoader::isIncludedByName(StringRef File) {
  if (!IncludedNames) {
    IncludedNames.emplace();
    std::vector<StringRef> Pending;
    copy_if(Tree.files(), std::back_inserter(Pending),
            [](StringRef Path) { return fileKind(Path) != FileKind::Other; });
    // The list grows while it is read.
    for (size_t Done = 0; Done < Pending.size(); ++Done)
      for (const IncludeLine &Line : Context.Scans.of(Pending[Done]).Includes) {
        StringRef Name = filename(Line.Name);
        // `<version>` is the standard library's.
        bool IsStandard =
            Line.Angled && Line.Name.find_first_of("./") == std::string::npos;
        if (fileKind(Name) == FileKind::Other && !IsStandard &&
            IncludedNames->insert(Name).second)
          append_range(Pending, Tree.filesNamed(Name));
      }
  }
  return IncludedNames->contains(filename(File));
}

bool TreeLoader::isHeaderFile(StringRef File) const {
  return isHeader(fileKind(File)) || OtherHeaders.contains(File);
}

Error TreeLoader::selectFolder(StringRef Dir) {
  if (Error Broken = Context.AllSettings.nearest(Dir).takeError())
    return Broken;
  Expected<std::vector<std::string>> Files = Tree.filesIn(Dir);
  if (!Files)
    return Files.takeError();
  for (const std::string &Path : *Files) {
    if (isInFramework(Path))
      continue;
    bool IsOther = fileKind(Path) == FileKind::Other;
    if (IsOther && !isIncludedByName(Path))
      continue;
    Expected<const Settings *> Excluder = findExcludingSettings(Path);
    if (!Excluder)
      return Excluder.takeError();
    if (*Excluder)
      continue;
    std::string File = sys::fs::is_symlink_file(Path) ? realPath(Path) : Path;
    if (isWithin(File, Dir) && sys::fs::is_regular_file(File)) {
      if (IsOther)
        OtherHeaders.insert(File);
      Selected.insert(std::move(File));
    } else {
      Context.Remarks.insert(
          formatv("'{0}' is skipped: it leads to no file within '{1}'",
                  displayPath(Path), displayPath(Dir)));
    }
  }
  return Error::success();
}

Error TreeLoader::selectFile(StringRef File) {
  Expected<const Settings *> Excluder = findExcludingSettings(File);
  if (!Excluder)
    return Excluder.takeError();
  if (*Excluder) {
    Exclusions.push_back(formatv("'{0}' is excluded by {1}", displayPath(File),
                                 displayPath((*Excluder)->Path)));
    return Error::success();
  }
  Selected.emplace(File);
  if (isHeader(fileKind(File)))
    return Error::success();

  Expected<FileBuilds &> Found = buildsOf(File.str());
  if (!Found)
    return Found.takeError();
  if (Found->Units.empty() && !Found->Listed &&
      fileKind(File) != FileKind::OpenClSource)
    NamedForHost.push_back(*Selected.find(File.str()));
  bool NamesLanguage = any_of(Context.Options.ExtraFlags, [](StringRef Flag) {
    return Flag.ltrim('-').starts_with("x");
  });
  if (isSource(File) || Found->Listed || NamesLanguage)
    Named.emplace(File);
  else if (isIncludedByName(File))
    OtherHeaders.insert(File);
  else
    return createStringError("'" + displayPath(File) +
                             "' is not a CUDA, HIP, OpenCL, C++ or C file; to "
                             "read it as CUDA, add '-- -x cu'");
  return Error::success();
}

Expected<FileBuilds &> TreeLoader::buildsOf(const std::string &File) {
  auto [Entry, IsNew] = Builds.try_emplace(File);
  if (IsNew)
    if (Error Failure = Builder.buildsOf(File).moveInto(Entry->second))
      return Failure;
  return Entry->second;
}

bool TreeLoader::mayBeFragment(StringRef File, const FileBuilds &Found) {
  return !Found.Listed && !Found.Units.empty() &&
         !Context.Scans.of(File).HasMain;
}

Error TreeLoader::findIncludable() {
  for (const std::string &File : Selected) {
    if (isHeaderFile(File)) {
      Includable.insert(File);
      continue;
    }
    Expected<FileBuilds &> Found = buildsOf(File);
    if (!Found)
      return Found.takeError();
    if (mayBeFragment(File, *Found))
      Includable.insert(File);
  }
  return Error::success();
}

std::vector<std::string> TreeLoader::possibleIncluders() {
  std::vector<std::string> Files(Selected.begin(), Selected.end());
  if (any_of(Includable.keys(),
             [](StringRef File) { return !isSource(File); })) {
    append_range(Files, Tree.files());
    for (const std::string &File : make_first_range(Context.Options.Unsaved))
      if (isWithin(File, Tree.Root))
        Files.push_back(File);
  } else {
    // A source that is included is usually included from nearby. Looking no
    // further keeps a run on one file independent of the project's size.
    StringSet<> Names, Dirs;
    for (StringRef File : Includable.keys()) {
      Names.insert(filename(File));
      auto Parents = pathAndParents(parent_path(File), Tree.Root);
      Dirs.insert_range(ArrayRef(Parents).take_front(2));
    }
    for (StringRef Dir : Dirs.keys())
      for (std::string &File : listFolder(Dir))
        if (isSource(File) && hasDeviceSide(languageOf(fileKind(File))) &&
            any_of(Context.Scans.of(File).Includes,
                   [&](const IncludeLine &Line) {
                     return Names.contains(filename(Line.Name));
                   }))
          Files.push_back(std::move(File));
  }
  erase_if(Files, [](StringRef File) {
    return !isSource(File) || sys::fs::is_symlink_file(File);
  });
  sort(Files);
  Files.erase(unique(Files), Files.end());
  return Files;
}

Error TreeLoader::findIncluders() {
  if (Includable.empty())
    return Error::success();
  for (const std::string &File : possibleIncluders()) {
    Expected<const Settings *> Excluder = findExcludingSettings(File);
    if (!Excluder)
      return Excluder.takeError();
    if (*Excluder || isInFramework(File))
      continue;
    Expected<FileBuilds &> Found = buildsOf(File);
    if (!Found)
      return Found.takeError();
    for (const Unit &Source : Found->Units)
      for (StringRef Read : Headers.includedFiles(Source)) {
        // Other code includes an OpenCL file for its text, not for its kernels.
        if (Source.Flags.Lang != Language::OpenCl && isOpenClFile(Read))
          continue;
        Included.insert(Read);
        if (Includable.contains(Read))
          Includers[File].insert(Read);
      }
  }
  return Error::success();
}

bool TreeLoader::mayHoldDeviceCode(const Unit &Header) {
  const SourceScan &Scan = Context.Scans.of(Header.File);
  bool MayBeForHost = fileKind(Header.File) == FileKind::Header ||
                      OtherHeaders.contains(Header.File);
  if (!MayBeForHost || Scan.SaysDevice || Scan.SaysGlobal)
    return true;
  std::vector<std::string> Macros = Scan.DeviceMacros;
  for (StringRef File : Headers.includedFiles(Header))
    append_range(Macros, Context.Scans.of(File).DeviceMacros);
  return !Macros.empty() &&
         Context.Scans.scanAgain(Header.File, Macros).SaysDevice;
}

Error TreeLoader::addLevels(const std::string &File, Project &Result) {
  Expected<const Settings &> Config =
      Context.AllSettings.nearest(parent_path(File));
  if (!Config)
    return Config.takeError();
  bool IgnoreFolded = false;
  for (const SettingsSection *Section : Config->sectionsFor(File)) {
    IgnoreFolded = Section->IgnoreFolded.value_or(IgnoreFolded);
    for (const auto &[Check, Level] : Section->Levels)
      Result.Levels[File][Check] = Level;
  }
  if (IgnoreFolded)
    Result.IgnoreFolded.insert(File);
  return Error::success();
}

Error TreeLoader::addSelected(const std::string &File, Project &Result) {
  Result.SelectedFiles.push_back(File);
  Expected<FileBuilds &> Found = buildsOf(File);
  if (!Found)
    return Found.takeError();
  size_t Before = Result.Units.size() + Result.Headers.size();
  for (Unit Source : Found->Units) {
    Source.IsHeader |= OtherHeaders.contains(File) ||
                       (Included.contains(File) && mayBeFragment(File, *Found));
    if (!Source.IsHeader)
      Result.Units.push_back(std::move(Source));
    else if (mayHoldDeviceCode(Source))
      Result.Headers.push_back(std::move(Source));
  }
  const SourceScan &Scan = Context.Scans.of(File);
  if (Scan.HasDeviceCode && Found->Units.empty() && !Included.contains(File) &&
      (Found->Listed || !Named.contains(File)))
    BuiltForHost.emplace_back(File);
  if (Scan.QuotesKernel && fileKind(File) != FileKind::OpenClSource)
    WithQuotedKernels.emplace_back(File);
  // One that gets parsed is named by its failure.
  if (StringRef Defect = Scan.Defect;
      !Defect.empty() && Result.Units.size() + Result.Headers.size() == Before)
    Context.Remarks.insert(
        formatv("'{0}' is skipped: it {1}", displayPath(File), Defect));
  return addLevels(File, Result);
}

Error TreeLoader::addIncludedFiles(Project &Result) {
  std::map<std::string, std::set<std::string>> Readers;
  for (const std::string &File : Named)
    for (const Unit &Source : Builds[File].Units)
      for (StringRef Read : Headers.includedFiles(Source))
        Readers[Read.str()].insert(File);
  for (const auto &[File, Sources] : Readers) {
    if (Selected.contains(File) || !Tree.holds(File))
      continue;
    Expected<const Settings *> Excluder = findExcludingSettings(File);
    if (!Excluder)
      return Excluder.takeError();
    if (*Excluder || isInFramework(File))
      continue;
    Result.IncludedFiles.push_back(File);
    append_range(Result.Includers[File], Sources);
    if (Error Failure = addLevels(File, Result))
      return Failure;
  }
  return Error::success();
}

/// As in "'a.cu' and 2 more".
static std::string nameFirstOf(ArrayRef<StringRef> Files) {
  std::string Text = "'" + displayPath(Files.front()) + "'";
  if (Files.size() > 1)
    Text += formatv(" and {0} more", Files.size() - 1);
  return Text;
}

void TreeLoader::remarkOnUncheckedFiles(Project &Result) {
  append_range(Result.SkippedCode, Exclusions);
  if (!WithQuotedKernels.empty())
    Result.SkippedCode.push_back(
        formatv("the OpenCL kernels in the strings of {0} were skipped; move "
                "them to a .cl file to have them checked",
                nameFirstOf(WithQuotedKernels)));
  if (!NamedForHost.empty())
    Context.Remarks.insert(
        formatv("no device code was found in {0}; if there is some, add "
                "'-- -x cu' or '-- -x hip'",
                nameFirstOf(NamedForHost)));
  if (!BuiltForHost.empty())
    Result.SkippedCode.push_back(formatv(
        "the device code in {0} was skipped, since it is built as C or C++; "
        "give a build for the GPU with -p, or add '-- -x cu'",
        nameFirstOf(BuiltForHost)));
  Context.Remarks.insert(Result.SkippedCode.begin(), Result.SkippedCode.end());
}

void TreeLoader::remarkOnBorrowedFlags(const Project &Result) {
  std::map<StringRef, std::vector<StringRef>> FilesByDatabase;
  for (const Unit &Source : Result.Units)
    if (auto Found = Builds.find(Source.File);
        Found != Builds.end() && !Found->second.FallbackDatabase.empty())
      FilesByDatabase[Found->second.FallbackDatabase].push_back(Source.File);
  for (const auto &[Database, Files] : FilesByDatabase)
    Context.Remarks.insert(formatv(
        "{0} has no command for {1}; using the flags of the nearest file "
        "that it has",
        displayPath(Database), nameFirstOf(Files)));
}

Error TreeLoader::addTo(Project &Result) {
  if (Error Failure = findIncludable())
    return Failure;
  if (Error Failure = findIncluders())
    return Failure;
  for (const std::string &File : Selected)
    if (Error Failure = addSelected(File, Result))
      return Failure;
  for (const auto &[File, Reads] : Includers) {
    if (Included.contains(File) && mayBeFragment(File, Builds[File]))
      continue;
    for (StringRef Read : Reads)
      Result.Includers[Read.str()].push_back(File);
    if (!Selected.contains(File))
      append_range(Result.Units, Builds[File].Units);
  }
  if (any_of(make_second_range(Builds), std::mem_fn(&FileBuilds::Listed)))
    for (const auto &[File, Found] : Builds)
      if (!Found.Listed)
        Result.UnlistedFiles.emplace(File);
  remarkOnBorrowedFlags(Result);
  remarkOnUncheckedFiles(Result);
  Error Failure = addIncludedFiles(Result);
  Context.Remarks.merge(Tree.Git.Remarks);
  return Failure;
}

} // namespace floatclean
