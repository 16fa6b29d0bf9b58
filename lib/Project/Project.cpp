#include "floatclean/Project/Project.h"
#include "TreeLoader.h"
#include "floatclean/Project/Rocm.h"
#include "floatclean/Project/Toolkit.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {
namespace {

class ProjectLoader {
public:
  explicit ProjectLoader(const ProjectOptions &Options) : Context(Options) {}

  Expected<Project> load() {
    const ProjectOptions &Options = Context.Options;
    if (Error Failure = checkOptions())
      return Failure;
    for (StringRef Path :
         Options.Paths.empty() ? std::vector<std::string>{"."} : Options.Paths)
      if (Error Failure = enter(Path))
        return Failure;
    for (const auto &[Tree, Path, IsFolder] : Given)
      if (Error Failure =
              IsFolder ? Tree->selectFolder(Path) : Tree->selectFile(Path))
        return Failure;
    Project Result;
    for (auto &[Root, Tree] : Trees)
      if (Error Failure = Tree.addTo(Result))
        return Failure;
    removeRepeats(Result);
    append_range(Result.Remarks, Context.AllSettings.Remarks);
    append_range(Result.Remarks, Context.Remarks);
    Result.Options = Options;
    return Result;
  }

private:
  /// A bad option is an error even if no file would have needed it.
  Error checkOptions() {
    const ProjectOptions &Options = Context.Options;
    if (!Options.CudaPath.empty())
      if (Error Missing = findToolkit(Options.CudaPath).takeError())
        return Missing;
    if (!Options.RocmPath.empty())
      if (Error Missing = findRocm(Options.RocmPath).takeError())
        return Missing;
    return Options.BuildDir.empty()
               ? Error::success()
               : Context.Databases.named(Options.BuildDir).takeError();
  }

  Error enter(StringRef Path) {
    std::string Real = realPath(Path);
    sys::fs::file_status Status(sys::fs::file_type::regular_file);
    if (!Context.Options.Unsaved.contains(Real))
      if (std::error_code Missing = sys::fs::status(Path, Status))
        return createFileError(Path, Missing);
    bool IsFolder = sys::fs::is_directory(Status);
    if (!IsFolder && !sys::fs::is_regular_file(Status))
      return createStringError("'" + Path + "' is neither a file nor a folder");
    StringRef Dir = IsFolder ? StringRef(Real) : sys::path::parent_path(Real);
    std::string &Root = Roots[Dir];
    if (Root.empty())
      Root = findProjectRoot(Dir);
    TreeLoader &Tree = Trees.try_emplace(Root, Context, Root).first->second;
    Tree.enterFrameworks(Dir);
    Given.push_back({&Tree, Real, IsFolder});
    return Error::success();
  }

  /// A database can list a file twice, and one tree can lie within another.
  static void removeRepeats(Project &Result) {
    for (auto *Files : {&Result.SelectedFiles, &Result.IncludedFiles}) {
      sort(*Files);
      Files->erase(unique(*Files), Files->end());
    }
    for (std::vector<Unit> *Units : {&Result.Units, &Result.Headers}) {
      std::multimap<std::string, Unit> ByFile;
      for (const Unit &Source : *Units)
        if (none_of(
                make_second_range(make_range(ByFile.equal_range(Source.File))),
                [&](const Unit &Other) { return Other.Flags == Source.Flags; }))
          ByFile.emplace(Source.File, Source);
      Units->clear();
      append_range(*Units, make_second_range(ByFile));
    }
  }

  struct GivenPath {
    TreeLoader *Tree;
    std::string Path;
    bool IsFolder;
  };

  LoadContext Context;
  std::vector<GivenPath> Given;
  /// By folder.
  StringMap<std::string> Roots;
  std::map<std::string, TreeLoader> Trees;
};

} // namespace

bool Project::selects(const std::string &File) const {
  return binary_search(SelectedFiles, File);
}

bool Project::reportsOn(const std::string &File) const {
  return selects(File) || binary_search(IncludedFiles, File);
}

Expected<Project> loadProject(const ProjectOptions &Options) {
  return ProjectLoader(Options).load();
}

Expected<Project> loadWithHostUnits(const Project &Input,
                                    std::vector<std::string> Headers) {
  if (!Input.Options)
    return Input;
  ProjectOptions Options = *Input.Options;
  Options.Paths = std::move(Headers);
  Options.WithHostUnits = true;
  return loadProject(Options);
}

} // namespace floatclean
