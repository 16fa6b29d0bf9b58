#include "floatclean/Migrate/Migration.h"
#include "floatclean/Support/Diff.h"
#include "floatclean/Support/Git.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean {

static Error refuse(StringRef File, StringRef Why, StringRef Cure) {
  return createStringError("nothing was written, because " + displayPath(File) +
                           " " + Why + "\nhelp: " + Cure +
                           ", or pass --allow-dirty");
}

static Expected<std::vector<std::string>>
gitRecords(StringRef Folder, ArrayRef<StringRef> Words) {
  Expected<std::string> Output = runGit(Folder, Words);
  if (!Output)
    return createStringError(toString(Output.takeError()) +
                             "\nhelp: --allow-dirty writes without asking git");
  std::vector<std::string> Records;
  for (StringRef Record : split(*Output, '\0'))
    if (!Record.empty())
      Records.emplace_back(Record);
  return Records;
}

/// `Folder` is in the repository that holds `Files`, and above them all.
static Error requireCommitted(StringRef Folder, ArrayRef<StringRef> Files) {
  auto Changed =
      gitRecords(Folder, {"status", "--porcelain", "-z", "--no-renames",
                          "--untracked-files=no", "--", "."});
  if (!Changed)
    return Changed.takeError();
  if (!Changed->empty())
    return refuse(joinPath(findRepository(Folder), Changed->front().substr(3)),
                  "has uncommitted changes", "commit or stash them");

  // `H` marks a tracked file whose changes git has not been told to overlook.
  auto Listed = gitRecords(Folder, {"ls-files", "-v", "-z"});
  if (!Listed)
    return Listed.takeError();
  StringSet<> Watched;
  for (StringRef Record : *Listed)
    if (Record.consume_front("H "))
      Watched.insert(joinPath(Folder, Record));
  for (StringRef File : Files)
    if (!Watched.contains(File))
      return refuse(File, "has uncommitted changes, or is ignored by git",
                    "commit it, or leave it out");
  return Error::success();
}

static Error saveUndoPatch(ArrayRef<FileChange> Changes,
                           MigrationResult &Result) {
  SmallString<128> Path;
  int Descriptor = 0;
  if (std::error_code Failure = sys::fs::createTemporaryFile(
          "floatclean-migration", "patch", Descriptor, Path))
    return createStringError("nothing was written, because no backup could be "
                             "made: " +
                             Failure.message() +
                             "\nhelp: --allow-dirty writes without one");
  raw_fd_ostream Patch(Descriptor, /*shouldClose=*/true);
  Patch.enable_colors(false);
  printUnifiedDiff(Patch, Changes);
  Result.Summary.push_back(
      formatv("Git does not hold these files. To undo the changes, run "
              "'patch -R -p1 < {0}' in {1}.",
              Path, patchFolder(Changes)));
  return Error::success();
}

Error writeMigration(MigrationResult &Result, const Project &Input,
                     bool AllowDirty) {
  std::vector<FileChange> Changes = Result.Texts.changes();
  if (AllowDirty || Changes.empty())
    return writeChanges(Changes);

  // A submodule is a repository of its own.
  std::map<StringRef, std::vector<StringRef>> ByRepository;
  for (const FileChange &Change : Changes)
    if (sys::fs::exists(Change.File))
      ByRepository[findRepository(sys::path::parent_path(Change.File))]
          .push_back(Change.File);
  std::string Folder = commonFolder(Input.SelectedFiles);
  for (const auto &[Top, Files] : ByRepository) {
    if (Top.empty())
      continue;
    bool IsInFolder =
        isWithin(Folder, Top) &&
        all_of(Files, [&](StringRef File) { return isWithin(File, Folder); });
    if (Error Dirty =
            requireCommitted(IsInFolder ? StringRef(Folder) : Top, Files))
      return Dirty;
  }
  if (ByRepository.contains(""))
    if (Error Failure = saveUndoPatch(Changes, Result))
      return Failure;
  return writeChanges(Changes);
}

} // namespace floatclean
