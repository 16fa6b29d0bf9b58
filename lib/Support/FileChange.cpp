// Every new content is first written in full beside its file. Only then are the
// files renamed into place, which needs no more room on the disk.

#include "floatclean/Support/FileChange.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"
#include <csignal>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace floatclean {
namespace {

Error cannotWrite(StringRef File, const Twine &Reason) {
  return createStringError("cannot write " + displayPath(File) + ": " + Reason);
}

/// Removes what it made unless that was put to use.
class Transaction {
public:
  Transaction() = default;
  Transaction(const Transaction &) = delete;
  ~Transaction() {
    // A temporary that was renamed is gone; a folder in use is not empty.
    for (const std::string &Path : reverse(Made))
      std::ignore = fs::remove(Path);
  }

  Error stage(const FileChange &Change);
  Error commit();

private:
  struct StagedFile {
    const FileChange *Change;
    SmallString<256> Target;
    std::string New;
    /// A copy of the old content, with which a rename is taken back.
    std::string Old;
  };

  std::error_code makeFolder(StringRef Folder);
  std::error_code writeBeside(StringRef Target, StringRef Bytes,
                              std::string &Temporary);
  Error rollBack(ArrayRef<StagedFile> Renamed);

  std::vector<StagedFile> Staged;
  std::vector<std::string> Made;
};

std::error_code Transaction::makeFolder(StringRef Folder) {
  if (Folder.empty() || fs::exists(Folder))
    return {};
  if (std::error_code Failure = makeFolder(sys::path::parent_path(Folder)))
    return Failure;
  Made.push_back(Folder.str());
  return fs::create_directory(Folder, /*IgnoreExisting=*/true, fs::all_all);
}

std::error_code Transaction::writeBeside(StringRef Target, StringRef Bytes,
                                         std::string &Temporary) {
  fs::file_status Original;
  bool Exists = !fs::status(Target, Original);
  // Only the name is a pattern: a folder may have a '%' in its own.
  SmallString<256> Name;
  fs::createUniquePath(".floatclean-%%%%%%%%%%%%", Name,
                       /*MakeAbsolute=*/false);
  SmallString<256> Path = sys::path::parent_path(Target);
  sys::path::append(Path, Name);
  int Descriptor = -1;
  if (std::error_code Failure =
          fs::openFileForWrite(Path, Descriptor, fs::CD_CreateNew, fs::OF_None,
                               Exists ? 0600 : 0666))
    return Failure;
  Temporary = Made.emplace_back(Path);

  raw_fd_ostream Out(Descriptor, /*shouldClose=*/true, /*unbuffered=*/true);
  Out << Bytes;
  std::error_code Failure;
  if (Exists) {
    // Only root may give a file away, but a member may keep its group.
    if (fs::changeFileOwnership(Descriptor, Original.getUser(),
                                Original.getGroup()))
      std::ignore =
          fs::changeFileOwnership(Descriptor, -1, Original.getGroup());
    Failure = fs::setPermissions(Descriptor, Original.permissions());
  }
  if (fsync(Descriptor) != 0)
    Failure = errnoAsErrorCode();
  Out.close();
  if (Out.has_error())
    Failure = Out.error();
  Out.clear_error();
  return Failure;
}

Error Transaction::stage(const FileChange &Change) {
  StagedFile &File = Staged.emplace_back(StagedFile{&Change});
  std::error_code Failure;
  if (Change.Before) {
    Failure = fs::real_path(Change.File, File.Target);
    if (!Failure)
      Failure = fs::access(File.Target, fs::AccessMode::Write);
    if (!Failure)
      Failure = writeBeside(File.Target, *Change.Before, File.Old);
  } else {
    File.Target = Change.File;
    Failure = makeFolder(sys::path::parent_path(File.Target));
  }
  if (!Failure)
    Failure = writeBeside(File.Target, Change.After, File.New);
  return Failure ? cannotWrite(Change.File, Failure.message())
                 : Error::success();
}

Error Transaction::commit() {
  for (const StagedFile &File : Staged) {
    const std::optional<std::string> &Before = File.Change->Before;
    if (!Before) {
      if (fs::exists(File.Target) || fs::is_symlink_file(File.Target))
        return cannotWrite(File.Target, fs::is_directory(File.Target)
                                            ? "it is a folder"
                                            : "it already exists");
      continue;
    }
    auto Now = MemoryBuffer::getFileAsStream(File.Target);
    if (!Now || (*Now)->getBuffer() != *Before)
      return cannotWrite(File.Target, "it has changed since it was read");
  }
  for (auto [Index, File] : enumerate(Staged))
    if (std::error_code Failure = fs::rename(File.New, File.Target))
      return joinErrors(cannotWrite(File.Target, Failure.message()),
                        rollBack(ArrayRef(Staged).take_front(Index)));
  return Error::success();
}

Error Transaction::rollBack(ArrayRef<StagedFile> Renamed) {
  Error Failures = Error::success();
  for (const StagedFile &File : Renamed) {
    if (File.Old.empty()) {
      Made.emplace_back(File.Target);
    } else if (fs::rename(File.Old, File.Target)) {
      erase(Made, File.Old);
      Failures = joinErrors(
          std::move(Failures),
          createStringError(displayPath(File.Target) +
                            " could not be put back; its old content is in " +
                            displayPath(File.Old)));
    }
  }
  return Failures;
}

} // namespace

uint64_t fileVersion(const std::string &Path) {
  constexpr time_t CoarsestTickSeconds = 2;
  struct stat Status{};
  if (stat(Path.c_str(), &Status) != 0 ||
      Status.st_ctim.tv_sec + CoarsestTickSeconds >= time(nullptr))
    return 0;
  const int64_t Parts[] = {int64_t(Status.st_dev), int64_t(Status.st_ino),
                           Status.st_size,         Status.st_mtim.tv_sec,
                           Status.st_ctim.tv_sec,  Status.st_ctim.tv_nsec};
  return xxh3_64bits({reinterpret_cast<const uint8_t *>(Parts), sizeof(Parts)});
}

std::unique_ptr<MemoryBuffer> readRegularFile(const Twine &Path) {
  if (!fs::is_regular_file(Path))
    return nullptr;
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/true,
                                      /*IsVolatile=*/true);
  return Buffer ? std::move(*Buffer) : nullptr;
}

Error writeChanges(ArrayRef<FileChange> Changes) {
  sigset_t All;
  sigset_t Previous;
  sigfillset(&All);
  sigprocmask(SIG_BLOCK, &All, &Previous);
  scope_exit Unblock([&] { sigprocmask(SIG_SETMASK, &Previous, nullptr); });

  Transaction Writing;
  for (const FileChange &Change : Changes)
    if (Change.Before != Change.After)
      if (Error Failure = Writing.stage(Change))
        return Failure;
  return Writing.commit();
}

} // namespace floatclean
