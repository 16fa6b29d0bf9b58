#include "floatclean/Support/Cache.h"
#include "floatclean/Support/FileChange.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <link.h>
#include <utime.h>

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace floatclean {
namespace {

constexpr uint64_t DefaultMegabytes = 2048;
constexpr size_t ChecksumDigits = 16;

/// Covers the key too, so that an entry under the wrong name is a miss.
std::string checksumOf(StringRef Key, StringRef Bytes) {
  return utohexstr(xxh3_64bits(Bytes) + 3 * xxh3_64bits(Key),
                   /*LowerCase=*/true, ChecksumDigits);
}

void writeWhole(const std::string &Path, const Twine &Bytes) {
  std::string Temporary =
      formatv("{0}.{1}-{2}.tmp", Path, sys::Process::getProcessId(),
              sys::Process::GetRandomNumber());
  std::error_code Failure;
  raw_fd_ostream Out(Temporary, Failure, fs::CD_CreateNew);
  if (Failure)
    return;
  Out << Bytes;
  Out.close();
  if (Out.has_error() || fs::rename(Temporary, Path))
    std::ignore = fs::remove(Temporary);
  Out.clear_error();
}

} // namespace

std::string openCacheFolder() {
  SmallString<256> Folder(
      sys::Process::GetEnv("FLOATCLEAN_CACHE_DIR").value_or(""));
  if (Folder.empty()) {
    if (!sys::path::cache_directory(Folder))
      return "";
    sys::path::append(Folder, "floatclean");
  }
  // The user's folder may hold other things, which pruning must not reach.
  sys::path::append(Folder, "floatclean-store-1");
  if (fs::make_absolute(Folder) || fs::create_directories(Folder))
    return "";
  std::string Ignore = (Folder + "/.gitignore").str();
  if (!fs::exists(Ignore))
    writeWhole(Ignore, "*\n");
  return Folder.str().str();
}

void pruneCache(StringRef CacheDir) {
  if (CacheDir.empty())
    return;
  uint64_t Megabytes = DefaultMegabytes;
  to_integer(sys::Process::GetEnv("FLOATCLEAN_CACHE_SIZE").value_or(""),
             Megabytes, 10);
  std::vector<std::tuple<sys::TimePoint<>, uint64_t, std::string>> Files;
  uint64_t Total = 0;
  std::error_code Failure;
  for (fs::recursive_directory_iterator
           Entry(CacheDir, Failure, /*follow_symlinks=*/false),
       End;
       Entry != End && !Failure; Entry.increment(Failure)) {
    ErrorOr<fs::basic_file_status> Status = Entry->status();
    if (!Status || !fs::is_regular_file(*Status) ||
        sys::path::filename(Entry->path()) == ".gitignore")
      continue;
    Files.emplace_back(Status->getLastModificationTime(), Status->getSize(),
                       Entry->path());
    Total += Status->getSize();
  }
  sort(Files);
  for (const auto &[Used, Size, Path] : Files)
    if (divideCeil(Total, 1U << 20) > Megabytes && !fs::remove(Path))
      Total -= Size;
}

std::string buildIdentity() {
  std::string Notes;
  dl_iterate_phdr(
      [](dl_phdr_info *Program, size_t, void *Out) {
        for (const auto &Segment :
             ArrayRef(Program->dlpi_phdr, Program->dlpi_phnum))
          if (Segment.p_type == PT_NOTE)
            static_cast<std::string *>(Out)->append(
                // NOLINTNEXTLINE(performance-no-int-to-ptr)
                reinterpret_cast<char *>(Program->dlpi_addr + Segment.p_vaddr),
                Segment.p_memsz);
        return 1;
      },
      &Notes);
  return Notes;
}

BlobStore::BlobStore(StringRef CacheDir, StringRef Kind)
    : Folder(CacheDir.empty() ? "" : joinPath(CacheDir, Kind)) {}

std::string BlobStore::pathOf(StringRef Key) const {
  return joinPath(Folder, digestOf(Key));
}

std::optional<std::string> BlobStore::get(StringRef Key) const {
  std::optional<Blob> Found = open(Key, readRegularFile);
  return Found ? std::optional(Found->Bytes.str()) : std::nullopt;
}

std::optional<BlobStore::Blob> BlobStore::map(StringRef Key) const {
  return open(Key, [](const Twine &Path) -> std::unique_ptr<MemoryBuffer> {
    if (!fs::is_regular_file(Path))
      return nullptr;
    auto Mapped = MemoryBuffer::getFile(Path);
    return Mapped ? std::move(*Mapped) : nullptr;
  });
}

std::optional<BlobStore::Blob> BlobStore::open(
    StringRef Key,
    function_ref<std::unique_ptr<MemoryBuffer>(const Twine &)> Read) const {
  if (Folder.empty())
    return std::nullopt;
  std::string Path = pathOf(Key);
  std::unique_ptr<MemoryBuffer> Entry = Read(Path);
  if (!Entry)
    return std::nullopt;
  StringRef Bytes = Entry->getBuffer().substr(ChecksumDigits);
  if (!Entry->getBuffer().starts_with(checksumOf(Key, Bytes)))
    return std::nullopt;
  // Pruning takes the entries that were used longest ago.
  utime(Path.c_str(), nullptr);
  return Blob{std::move(Entry), Bytes};
}

void BlobStore::put(StringRef Key, StringRef Bytes) const {
  if (!Folder.empty() && !fs::create_directories(Folder))
    writeWhole(pathOf(Key), checksumOf(Key, Bytes) + Bytes);
}

void BlobStore::whileLocked(StringRef Key, function_ref<void()> Make) const {
  int Lock = -1;
  if (Folder.empty() || fs::create_directories(Folder) ||
      fs::openFileForWrite(pathOf(Key) + ".lock", Lock))
    return;
  // The lock only saves work, so a holder that is stuck is not waited for.
  std::ignore = fs::tryLockFile(Lock, std::chrono::seconds(30));
  Make();
  std::ignore = fs::remove(pathOf(Key) + ".lock");
  std::ignore = fs::closeFile(Lock);
}

std::string digestOf(StringRef Bytes) {
  return toHex(BLAKE3::hash<16>(arrayRefFromStringRef(Bytes)),
               /*LowerCase=*/true);
}

} // namespace floatclean
