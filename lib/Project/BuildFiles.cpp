#include "floatclean/Project/BuildFiles.h"
#include "CompileDatabase.h"
#include "FileTree.h"
#include "Settings.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

std::vector<std::string> findBuildFiles(StringRef File,
                                        const ProjectOptions &Options) {
  std::vector<std::string> Paths;
  StringRef Folder = sys::path::parent_path(File);
  SettingsFiles Settings(Options.CheckNames);
  for (StringRef Dir : pathAndParents(Folder))
    Paths.push_back(Settings.findIn(Dir));
  CompileDatabases Databases;
  std::string Root = findProjectRoot(Folder);
  for (StringRef Dir : pathAndParents(Folder, Root)) {
    append_range(Paths, Databases.candidatesIn(Dir));
    Paths.push_back(joinPath(Dir, "setup.py"));
  }
  append_range(Paths, Databases.candidatesIn(realPath(".")));
  std::string Named = Options.BuildDir;
  if (auto Config = Settings.nearest(Folder); !Config)
    consumeError(Config.takeError());
  else if (Named.empty())
    Named = Config->BuildDir;
  if (!Named.empty())
    Paths.push_back(CompileDatabases::pathOf(Named));
  return Paths;
}

} // namespace floatclean
