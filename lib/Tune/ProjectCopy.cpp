#include "ProjectCopy.h"
#include "floatclean/Support/Git.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <filesystem>
#include <unistd.h>

using namespace llvm;
namespace files = std::filesystem;

namespace floatclean::tune {
namespace {

using Kind = TreeListing::Kind;

constexpr uint64_t SmallRepository = 100U << 20;
constexpr uint64_t LargestTree = 2048U << 20;
/// What an entry costs on a disk, however small it is.
constexpr uint64_t BlockBytes = 4096;
constexpr StringRef LockName = "tune.lock";

bool holds(StringRef Folder, StringRef Name) {
  return sys::fs::exists(Folder + "/" + Name);
}

bool isBuildFolder(StringRef Folder) {
  return holds(Folder, "CMakeCache.txt") || holds(Folder, "meson-private");
}

/// Whether CMake or Meson wrote it, with the paths of the project in it.
bool isConfigured(StringRef Path) {
  StringRef Folder = sys::path::parent_path(Path);
  StringRef Name = sys::path::filename(Path);
  return is_contained({"CMakeCache.txt", "CMakeFiles", "meson-private"},
                      Name) ||
         (is_contained({"Makefile", "build.ninja"}, Name) &&
          (isBuildFolder(Folder) || holds(Folder, "cmake_install.cmake")));
}

/// Unset if the tree is larger than `Limit`.
std::optional<TreeListing> listTree(StringRef Root, uint64_t Limit,
                                    StringRef CacheDir) {
  TreeListing Tree{Root.str()};
  for (std::vector<std::string> Pending{Root.str()}; !Pending.empty();) {
    std::vector<std::string> Paths = listFolder(Pending.back());
    Pending.pop_back();
    for (std::string &Path : Paths) {
      sys::fs::file_status Status;
      Tree.LacksBuildFolder |= isConfigured(Path);
      if (sys::path::filename(Path) == ".git" || Path == CacheDir ||
          isConfigured(Path) || sys::fs::status(Path, Status, /*follow=*/false))
        continue;
      TreeListing::Entry New{relativePath(Path, Root)};
      if (is_symlink_file(Status)) {
        New.What = Kind::Link;
      } else if (is_directory(Status)) {
        New.What = Kind::Folder;
        Pending.push_back(std::move(Path));
      } else if (is_regular_file(Status) && access(Path.c_str(), R_OK) == 0) {
        New.Bytes = Status.getSize();
        New.Modified =
            Status.getLastModificationTime().time_since_epoch().count();
      } else {
        continue;
      }
      Tree.Bytes += New.Bytes + BlockBytes;
      if (Tree.Bytes > Limit)
        return std::nullopt;
      Tree.Entries.push_back(std::move(New));
    }
  }
  return Tree;
}

/// The lock lasts until this process ends, however it does.
bool lock(const Twine &Path, sys::fs::CreationDisposition How) {
  int File = -1;
  if (sys::fs::openFileForWrite(Path, File, How))
    return false;
  if (!sys::fs::tryLockFile(File))
    return true;
  std::ignore = sys::fs::closeFile(File);
  return false;
}

void removeAbandonedFolders(const Scratch &Ours) {
  for (const std::string &Folder :
       listFolder(sys::path::parent_path(Ours.dir()))) {
    sys::fs::file_status Status;
    if (sys::path::filename(Folder).starts_with("floatclean-") &&
        !sys::fs::status(Folder, Status, /*follow=*/false) &&
        is_directory(Status) && Status.getUser() == geteuid() &&
        lock(Folder + "/" + LockName, sys::fs::CD_OpenExisting))
      std::ignore = sys::fs::remove_directories(Folder);
  }
}

std::error_code copyEntry(const TreeListing &Tree,
                          const TreeListing::Entry &Each, StringRef Folder) {
  std::string From = Tree.Root + "/" + Each.Path;
  std::string To = (Folder + "/" + Each.Path).str();
  std::error_code Failure;
  if (Each.What == Kind::Folder) {
    files::create_directory(To, Failure);
  } else if (Each.What == Kind::Link) {
    // A link into the project must lead into the copy.
    std::string Target = realPath(From);
    if (isWithin(Target, Tree.Root))
      Target = (Folder + "/" + relativePath(Target, Tree.Root)).str();
    files::create_symlink(Target, To, Failure);
  } else if (files::copy_file(From, To, Failure)) {
    files::last_write_time(To, files::last_write_time(From, Failure), Failure);
  }
  // An editor's swap file may be gone by now.
  return Failure == std::errc::no_such_file_or_directory ? std::error_code()
                                                         : Failure;
}

} // namespace

Expected<TreeListing> listProject(StringRef Root,
                                  const std::set<std::string> &Sources,
                                  StringRef CacheDir) {
  std::string Here = realPath(".");
  std::vector<std::string> Needed{Here + "/."};
  append_range(Needed, Sources);
  std::string Smallest = commonFolder(Needed);
  if (!Root.empty() && !isWithin(Smallest, realPath(Root)))
    return createStringError(
        "--root must hold the current folder and the sources, as " + Smallest +
        " does");
  if (StringRef Top = findRepository(Smallest); Root.empty() && !Top.empty())
    if (std::optional<TreeListing> Tree =
            listTree(Top, SmallRepository, CacheDir))
      return std::move(*Tree);
  std::string Chosen = Root.empty() ? Smallest : realPath(Root);
  if (std::optional<TreeListing> Tree = listTree(Chosen, LargestTree, CacheDir))
    return std::move(*Tree);
  return createStringError(
      formatv("{0} holds more than {1} MB, which is too much to copy for each "
              "candidate\n"
              "help: move large data out of it, and reach that by a symbolic "
              "link or an absolute path",
              Chosen, LargestTree >> 20));
}

Expected<Scratch> createCopiesFolder() {
  Expected<Scratch> Folder = Scratch::create();
  if (!Folder)
    return Folder;
  removeAbandonedFolders(*Folder);
  // Under its real name the lock is never free while we live.
  if (lock(Folder->path("lock"), sys::fs::CD_CreateNew))
    std::ignore = sys::fs::rename(Folder->path("lock"), Folder->path(LockName));
  return Folder;
}

Error copyProject(const TreeListing &Tree, const Workspace &Texts,
                  const std::set<std::string> &Sources, StringRef Folder) {
  std::ignore = sys::fs::remove_directories(Folder);
  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return createFileError(Folder, Failure);
  for (const TreeListing::Entry &Each : Tree.Entries)
    if (std::error_code Failure = copyEntry(Tree, Each, Folder))
      return createFileError(Folder + "/" + Each.Path, Failure);

  // These are written as they were analysed, even if the user saves meanwhile.
  std::set<std::string> Written = Sources;
  for (std::string &File : Texts.overlaidFiles())
    Written.insert(std::move(File));
  for (const std::string &File : Written) {
    assert(isWithin(File, Tree.Root) && "the root holds all that is edited");
    std::string Path = (Folder + "/" + relativePath(File, Tree.Root)).str();
    std::ignore = sys::fs::create_directories(sys::path::parent_path(Path));
    if (Error Failure = writeToOutput(Path, [&](raw_ostream &OS) {
          OS << Texts.get(File).text();
          return Error::success();
        }))
      return Failure;
  }
  return Error::success();
}

TreeListing listCopy(StringRef Folder) {
  return listTree(Folder, UINT64_MAX, "").value_or(TreeListing{});
}

Error restoreCopy(const TreeListing &Tree, const TreeListing &Built) {
  StringSet<> Known;
  for (const TreeListing::Entry &Each : Built.Entries)
    Known.insert(Each.Path);
  std::set<TreeListing::Entry> Changed(Built.Entries.begin(),
                                       Built.Entries.end());
  std::error_code Ignored;
  for (const TreeListing::Entry &Each : listCopy(Built.Root).Entries)
    if (!Changed.erase(Each) && !Known.contains(Each.Path))
      files::remove_all(Built.Root + "/" + Each.Path, Ignored);
  for (const TreeListing::Entry &Each : Tree.Entries)
    if (Changed.contains(Each)) {
      files::remove_all(Built.Root + "/" + Each.Path, Ignored);
      if (std::error_code Failure = copyEntry(Tree, Each, Built.Root))
        return createFileError(Built.Root + "/" + Each.Path, Failure);
    }
  return Error::success();
}

} // namespace floatclean::tune
