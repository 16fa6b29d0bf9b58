// Which files a run covers, and with which flags.

#ifndef FLOATCLEAN_PROJECT_PROJECT_H
#define FLOATCLEAN_PROJECT_PROJECT_H

#include "floatclean/Core/Job.h"
#include "floatclean/Project/CheckLevel.h"
#include "llvm/Support/Error.h"
#include <map>
#include <set>

namespace floatclean {

struct ProjectOptions {
  /// Files and folders; empty means the current folder.
  std::vector<std::string> Paths;
  /// `-p`; empty means that the compile database is looked for.
  std::string BuildDir;
  /// A folder, `none`, or empty to look for a toolkit.
  std::string CudaPath;
  /// The same for ROCm.
  std::string RocmPath;
  /// If not empty, the vendors of `--arch`. Source that builds for them is read
  /// for them alone.
  std::set<Vendor> Vendors;
  /// What follows `--`.
  std::vector<std::string> ExtraFlags;
  /// Also take the C and C++ units, which hold no device code.
  bool WithHostUnits = false;
  /// The names of all checks, against which the settings are read.
  std::vector<std::string> CheckNames;
  /// The headers that the front end provides. No namesake in the project is
  /// taken for one of them.
  std::vector<std::string> BuiltinHeaders;
  /// Texts that stand for their files, by real path. The files need not exist.
  std::map<std::string, std::string> Unsaved;
};

struct Project {
  /// The sources and headers under the given paths, sorted. Only these are
  /// edited.
  std::vector<std::string> SelectedFiles;
  /// The project's other files that the sources given by name seem to include,
  /// sorted. They are reported on too, since a source's kernels may be there.
  std::vector<std::string> IncludedFiles;
  /// The selected sources, and the units elsewhere that seem to include a
  /// selected header. A file built with several sets of flags is here for each.
  std::vector<Unit> Units;
  /// The selected headers that may hold device code, each as a unit of its
  /// own. One is parsed only if no unit turns out to read it.
  std::vector<Unit> Headers;
  /// If a compile database lists some files, the others.
  std::set<std::string> UnlistedFiles;
  /// The levels that the settings give, for the selected files that have any.
  std::map<std::string, CheckLevels> Levels;
  /// The files for which the settings say `ignore-folded: true`.
  std::set<std::string> IgnoreFolded;
  /// For a selected or included file, the files of the units that seem to
  /// include it, sorted.
  std::map<std::string, std::vector<std::string>> Includers;
  /// Things to tell the user that do not stop the run.
  std::vector<std::string> Remarks;
  /// Those of them that say that device code is left unchecked.
  std::vector<std::string> SkippedCode;
  /// For a header that has a fix, the files of any kind whose directives name
  /// it. No parse need have read them. `Readers` fills this in.
  std::map<std::string, std::vector<std::string>> NamedBy;
  /// What it was loaded with; unset for a project in memory.
  std::optional<ProjectOptions> Options;

  bool selects(const std::string &File) const;
  bool reportsOn(const std::string &File) const;
};

llvm::Expected<Project> loadProject(const ProjectOptions &Options);

/// The project of some selected headers alone, with the C and C++ units that
/// seem to include them. Finding those takes time, so `check` does it only for
/// the headers that it has a fix for.
llvm::Expected<Project> loadWithHostUnits(const Project &Input,
                                          std::vector<std::string> Headers);

/// Finds `Project::NamedBy` by reading every file of the headers' trees.
std::map<std::string, std::vector<std::string>>
findFilesNaming(llvm::ArrayRef<std::string> Headers);

} // namespace floatclean

#endif
