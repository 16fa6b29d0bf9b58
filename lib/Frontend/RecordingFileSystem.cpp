#include "RecordingFileSystem.h"
#include "EmbeddedHeaders.h"
#include "LaunchBrackets.h"
#include "floatclean/Support/RawTokens.h"
#include "floatclean/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace floatclean {
namespace {

constexpr uint64_t MaxFileMebibytes = 32;

class OpenSource : public vfs::File {
public:
  OpenSource(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t, bool NullTerminated, bool) override {
    return MemoryBuffer::getMemBuffer(Text, Name.str(), NullTerminated);
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  StringRef Text;
};

IntrusiveRefCntPtr<vfs::FileSystem> diskOverMemory(const Workspace &Texts,
                                                   const Unit &Source) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  // Without a current folder it fails to resolve the paths that it holds.
  std::ignore = Memory->setCurrentWorkingDirectory("/");
  addEmbeddedHeaders(*Memory, Source);
  for (const std::string &Path : Texts.overlaidFiles())
    Memory->addFile(Path, 0,
                    MemoryBuffer::getMemBuffer(Texts.get(Path).text()));
  auto Layers = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Memory);
  Layers->pushOverlay(vfs::createPhysicalFileSystem());
  return Layers;
}

/// A job's paths are absolute, so the current folder plays no part.
bool isOnDisk(StringRef Path) {
  return sys::path::is_absolute(Path) && !Path.starts_with(EmbeddedRoot);
}

ParseProblem problemWithFile(const std::string &Path, const Twine &Cause,
                             StringRef Help) {
  return {{}, ("'" + Path + "' " + Cause).str(), Help.str()};
}

std::optional<ParseProblem> checkIsText(const std::string &Path,
                                        StringRef Bytes) {
  if (isUtf16(Bytes))
    return problemWithFile(Path, "is encoded in UTF-16", "save it as UTF-8");
  // Compilers pass over a stray null byte.
  StringRef Sample = Bytes.take_front(8192);
  size_t Controls = count_if(
      Sample, [](unsigned char Byte) { return Byte < ' ' && !isSpace(Byte); });
  if (Controls > 2 && Controls * 100 > Sample.size())
    return problemWithFile(Path, "is a binary file, not source code",
                           "leave it out of the run");
  return std::nullopt;
}

} // namespace

RecordingFileSystem::RecordingFileSystem(const Workspace &Texts,
                                         const Unit &Source)
    : ProxyFileSystem(diskOverMemory(Texts, Source)), Texts(Texts),
      Lang(Source.Flags.Lang), HeaderMaps(headerMapsOf(Source.Flags)) {
  for (const HeaderMapFile &Map : HeaderMaps)
    addUnrecorded(Map.Path, Map.Bytes);
}

void RecordingFileSystem::addUnrecorded(StringRef Path, StringRef Bytes) {
  Unrecorded[Path] = {
      vfs::Status(Path, vfs::getNextVirtualUniqueID(), {}, 0, 0, Bytes.size(),
                  sys::fs::file_type::regular_file, sys::fs::all_read),
      Bytes};
}

std::string RecordingFileSystem::resolve(StringRef Path) {
  auto [Entry, IsNew] = Found.try_emplace(Path.str(), Path);
  if (!IsNew)
    return Entry->second;
  // Many headers share a folder, which is then resolved only once.
  SmallString<256> Real;
  StringRef Folder = sys::path::parent_path(Path);
  if (!Folder.empty() && sys::fs::get_file_type(Path, /*Follow=*/false) ==
                             sys::fs::file_type::regular_file)
    sys::path::append(Real, resolve(Folder), sys::path::filename(Path));
  else if (getRealPath(Path, Real))
    Real = Path;
  return Entry->second = Real.str();
}

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Name) {
  std::string Path = Name.str();
  if (auto Given = Unrecorded.find(Path); Given != Unrecorded.end())
    return Given->second.first;
  if (Absent.contains(Path))
    return std::make_error_code(std::errc::no_such_file_or_directory);
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  if (!Status) {
    if (isOnDisk(Path))
      Absent.insert(std::move(Path));
    return Status;
  }
  if (std::string Real = resolve(Path); Texts.isOverlaid(Real))
    return vfs::Status::copyWithNewSize(*Status, Texts.get(Real).text().size());
  return Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Name) {
  std::string Path = Name.str();
  ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  if (auto Given = Unrecorded.find(Path); Given != Unrecorded.end())
    return std::make_unique<OpenSource>(*Status, Given->second.second);
  if (Status->isDirectory())
    return std::make_error_code(std::errc::is_a_directory);
  // Reading a pipe or a device might never end.
  if (!Status->isRegularFile())
    return std::make_error_code(std::errc::invalid_argument);
  ErrorOr<StringRef> Text = load(resolve(Path), Status->getSize());
  if (!Text)
    return Text.getError();
  return std::make_unique<OpenSource>(
      vfs::Status::copyWithNewSize(*Status, Text->size()), *Text);
}

ErrorOr<StringRef> RecordingFileSystem::load(const std::string &RealPath,
                                             uint64_t Size) {
  if (auto Known = Read.find(RealPath); Known != Read.end())
    return Known->second.Text->getBuffer();
  auto Refuse = [&](ParseProblem Why) {
    if (!Refusal)
      Refusal = std::move(Why);
    return std::make_error_code(std::errc::invalid_argument);
  };
  if (Size > MaxFileMebibytes << 20)
    return Refuse(problemWithFile(
        RealPath,
        formatv("is larger than the size limit of {0} MiB", MaxFileMebibytes),
        "split it, or leave it out of the run"));

  uint64_t Version = Texts.isOverlaid(RealPath) ? 0 : fileVersion(RealPath);
  // Read, not mapped: the hash must be of the bytes that get parsed.
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text =
      Texts.isOverlaid(RealPath)
          ? MemoryBuffer::getMemBuffer(Texts.get(RealPath).text())
          : getUnderlyingFS().getBufferForFile(RealPath, -1, true,
                                               /*IsVolatile=*/true);
  if (!Text)
    return Text.getError();
  StringRef Bytes = (*Text)->getBuffer();
  if (std::optional<ParseProblem> Problem = checkIsText(RealPath, Bytes))
    return Refuse(*Problem);

  Loaded &Entry = Read[RealPath];
  Entry.Hash = xxh3_64bits(Bytes);
  Entry.Version = Version;
  std::optional<std::string> Adapted;
  if (Lang != Language::OpenCl)
    Adapted = joinLaunchBrackets(Bytes);
  else if (isOpenClFile(RealPath))
    Adapted = unwrapRawStrings(Bytes);
  Entry.Text =
      Adapted ? MemoryBuffer::getMemBufferCopy(*Adapted) : std::move(*Text);
  return Entry.Text->getBuffer();
}

void RecordingFileSystem::markAsUserFile(StringRef Path) {
  if (auto Known = Read.find(resolve(Path)); Known != Read.end())
    Known->second.IsSystem = false;
}

void RecordingFileSystem::describeIn(ParseReport &Report) const {
  for (const auto &[Path, Entry] : Read)
    if (isOnDisk(Path))
      Report.FilesRead.push_back(
          {Path, Entry.Hash, Entry.IsSystem, Entry.Version});
  Report.FilesAbsent.assign(Absent.begin(), Absent.end());
  for (const auto &[Path, Real] : Found) {
    // A file that was read and is no link needs no entry: its hash is checked,
    // and so is the entry of its folder.
    bool Implied = Read.contains(Real) && !sys::fs::is_symlink_file(Path);
    if (!Implied && isOnDisk(Path) && !Unrecorded.contains(Path))
      Report.PathsFound.push_back({Path, Real});
  }
}

} // namespace floatclean
