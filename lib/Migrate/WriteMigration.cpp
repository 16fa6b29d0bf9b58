#include "floatclean/Migrate/Migration.h"
#include "floatclean/Support/Git.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

static Error requireCommitted(const Project &Input,
                              ArrayRef<FileChange> Changes) {
  std::string Folder = commonFolder(Input.SelectedFiles);
  StringRef Top = findRepository(Folder);
  if (Top.empty() || Changes.empty())
    return Error::success();
  Expected<std::string> Status =
      runGit(Folder, {"status", "--porcelain", "-z", "--no-renames",
                      "--untracked-files=all", "--", "."});
  if (!Status)
    return createStringError(toString(Status.takeError()) +
                             "\nhelp: --allow-dirty writes without asking git");
  for (StringRef Record : split(StringRef(*Status).rtrim('\0'), '\0')) {
    if (Record.empty())
      continue;
    std::string File = joinPath(Top, Record.substr(3));
    // An untracked file matters only if it is about to be overwritten.
    if (!Record.starts_with("??") ||
        any_of(Changes, [&](const FileChange &C) { return C.File == File; }))
      return createStringError(
          "nothing was written, because " + displayPath(File) +
          " has uncommitted changes\nhelp: commit or stash them, or pass "
          "--allow-dirty");
  }
  return Error::success();
}

Error writeMigration(const MigrationResult &Result, const Project &Input,
                     bool AllowDirty) {
  std::vector<FileChange> Changes = Result.Texts.changes();
  if (!AllowDirty)
    if (Error Dirty = requireCommitted(Input, Changes))
      return Dirty;
  return writeChanges(Changes);
}

} // namespace floatclean
