#include "floatclean/Core/Wording.h"
#include "floatclean/Driver/Git.h"
#include "floatclean/Migrate/RunMigration.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

Error requireCommitted(const Project &Input, ArrayRef<FileChange> Changes) {
  std::string Folder = commonFolder(Input.SelectedFiles);
  StringRef Top = Folder;
  while (!Top.empty() && !sys::fs::exists(Top + "/.git"))
    Top = sys::path::parent_path(Top);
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
    SmallString<128> File(Top);
    sys::path::append(File, Record.substr(3));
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

} // namespace floatclean
