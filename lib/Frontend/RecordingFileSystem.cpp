#include "RecordingFileSystem.h"
#include "EmbeddedHeaders.h"
#include "LaunchBrackets.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"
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
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBuffer(Text, Name.str());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  StringRef Text;
};

IntrusiveRefCntPtr<vfs::FileSystem>
diskOverMemory(const std::map<std::string, std::string> &Overlay) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  addEmbeddedHeaders(*Memory);
  for (const auto &[Path, Text] : Overlay)
    Memory->addFile(Path, 0, MemoryBuffer::getMemBuffer(Text));
  auto Layers = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Memory);
  Layers->pushOverlay(vfs::createPhysicalFileSystem());
  return Layers;
}

ParseProblem problemWithFile(const std::string &Path, const Twine &Cause,
                             StringRef Cure) {
  return {{}, ("'" + Path + "' " + Cause).str(), Cure.str()};
}

std::optional<ParseProblem> checkIsText(const std::string &Path,
                                        StringRef Bytes) {
  // Without a byte order mark, UTF-16 shows in the high bytes of ASCII.
  StringRef Start = Bytes.take_front(64);
  bool Wide = Start.size() >= 8 && Start.count('\0') == Start.size() / 2 &&
              !Start.contains(StringRef("\0\0", 2));
  if (Wide || hasUTF16ByteOrderMark({Bytes.data(), Bytes.size()}))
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

RecordingFileSystem::RecordingFileSystem(
    const std::map<std::string, std::string> &Overlay)
    : ProxyFileSystem(diskOverMemory(Overlay)), Overlay(Overlay) {}

std::string RecordingFileSystem::resolve(const Twine &Path) {
  SmallString<256> Real;
  return getRealPath(Path, Real) ? Path.str() : std::string(Real);
}

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Found = ProxyFileSystem::status(Path);
  if (!Found) {
    if (std::string Name = Path.str(); !Name.starts_with(EmbeddedRoot))
      Absent.insert(std::move(Name));
    return Found;
  }
  if (!Overlay.empty())
    if (auto Text = Overlay.find(resolve(Path)); Text != Overlay.end())
      return vfs::Status::copyWithNewSize(*Found, Text->second.size());
  return Found;
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  ErrorOr<vfs::Status> Found = status(Path);
  if (!Found)
    return Found.getError();
  if (Found->isDirectory())
    return std::make_error_code(std::errc::is_a_directory);
  // Reading a pipe or a device might never end.
  if (!Found->isRegularFile())
    return std::make_error_code(std::errc::invalid_argument);
  ErrorOr<StringRef> Text = load(resolve(Path), Found->getSize());
  if (!Text)
    return Text.getError();
  return std::make_unique<OpenSource>(
      vfs::Status::copyWithNewSize(*Found, Text->size()), *Text);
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

  // Read, not mapped: the hash must be of the bytes that get parsed.
  auto Replaced = Overlay.find(RealPath);
  ErrorOr<std::unique_ptr<MemoryBuffer>> Text =
      Replaced != Overlay.end()
          ? MemoryBuffer::getMemBuffer(Replaced->second)
          : getUnderlyingFS().getBufferForFile(RealPath, -1, true,
                                               /*IsVolatile=*/true);
  if (!Text)
    return Text.getError();
  StringRef Bytes = (*Text)->getBuffer();
  if (std::optional<ParseProblem> Problem = checkIsText(RealPath, Bytes))
    return Refuse(*Problem);

  Loaded &Entry = Read[RealPath];
  Entry.Hash = xxh3_64bits(Bytes);
  std::optional<std::string> Joined = joinLaunchBrackets(Bytes);
  Entry.Text =
      Joined ? MemoryBuffer::getMemBufferCopy(*Joined) : std::move(*Text);
  return Entry.Text->getBuffer();
}

void RecordingFileSystem::markAsUserFile(StringRef Path) {
  if (auto Known = Read.find(resolve(Path)); Known != Read.end())
    Known->second.IsSystem = false;
}

void RecordingFileSystem::describeIn(ParseReport &Report) const {
  for (const auto &[Path, Entry] : Read)
    if (!Path.starts_with(EmbeddedRoot))
      Report.FilesRead.push_back({Path, Entry.Hash, Entry.IsSystem});
  Report.FilesAbsent.assign(Absent.begin(), Absent.end());
}

} // namespace floatclean
