#include "floatclean/Verify/OutputCache.h"
#include "floatclean/Support/Serialize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace floatclean::verify {
namespace {

struct Entry {
  std::vector<FileStamp> Stamps;
  uint64_t Size = 0;
  std::string Compressed;
};

} // namespace

OutputCache::OutputCache(const CompileRequest &Request, const Workspace &Files,
                         const RunOptions &Run, StringRef Folder,
                         StringRef Command)
    : Files(Files), IsOn(!Run.CacheDir.empty()), Store(Run.CacheDir, Folder) {
  std::map<std::string, std::optional<uint64_t>> UserFiles;
  for (const std::string &File : Request.UserFiles)
    UserFiles[File] = Files.hashOf(File);
  Key = serialize(Command.str(), Request.Input.Source.File, UserFiles,
                  Request.readsOverlay(Files));
}

std::optional<std::string> OutputCache::load() {
  auto Found = deserialize<Entry>(Store.get(Key).value_or(""));
  SmallVector<uint8_t, 0> Bytes;
  // The overlay reaches a compiler only as copies of the user's files, whose
  // hashes are in the key.
  if (!Found || !Files.withoutOverlay().matches(Found->Stamps) ||
      errorToBool(compression::zstd::decompress(
          arrayRefFromStringRef(Found->Compressed), Bytes, Found->Size)))
    return std::nullopt;
  Stamps = std::move(Found->Stamps);
  return toStringRef(Bytes).str();
}

void OutputCache::save(StringRef Output, ArrayRef<std::string> FilesRead) {
  if (!IsOn)
    return;
  // This looks at the disk afresh. If a file was saved after the run first saw
  // it, the compiler may have read the new text, and the entry must not pass
  // for that of the old.
  Workspace DiskNow;
  for (const std::string &File : FilesRead)
    Stamps.push_back({File, DiskNow.hashOf(File).value_or(0)});
  SmallVector<uint8_t, 0> Packed;
  compression::zstd::compress(arrayRefFromStringRef(Output), Packed,
                              compression::zstd::BestSpeedCompression);
  Store.put(Key,
            serialize(Entry{Stamps, Output.size(), toStringRef(Packed).str()}));
}

} // namespace floatclean::verify
