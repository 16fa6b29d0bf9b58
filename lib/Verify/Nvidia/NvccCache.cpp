#include "NvccCache.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Serialize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace floatclean::verify::nvidia {
namespace {

struct CacheEntry {
  /// Raise this when the fields or nvcc's command line change.
  static constexpr unsigned Version = 4;

  NvccOutput Output;
  std::vector<FileStamp> Stamps;
};

struct Compressed {
  uint64_t Size = 0;
  std::string Bytes;
};

std::string keyOf(const CompileRequest &Request, const Workspace &Files,
                  const Toolchain &Tools) {
  std::map<std::string, std::optional<uint64_t>> UserFiles;
  for (const std::string &File : Request.UserFiles)
    UserFiles[File] = Files.hashOf(File);
  return serialize(CacheEntry::Version, Tools.Nvcc, Tools.Versions,
                   nvccFlags(Request.Input), Request.Input.Source.File,
                   UserFiles, Request.readsOverlay(Files));
}

/// `Workspace::isCurrent` also needs the paths at which a header was sought in
/// vain, and nvcc does not tell those. The key makes up for it: it lists the
/// user's files that this run's parse found, so a new header that hides another
/// changes the key.
///
/// The overlay is left out, since it reaches nvcc only as copies of the user's
/// files, whose hashes are in the key too.
bool isCurrent(const CacheEntry &Entry, const Workspace &Files) {
  return Files.withoutOverlay().matches(Entry.Stamps);
}

/// This looks at the disk afresh. If a file was saved after the run first saw
/// it, nvcc may have read the new text, and the entry must not pass for that of
/// the old.
std::vector<FileStamp> stampFiles(ArrayRef<std::string> Files) {
  Workspace DiskNow;
  std::vector<FileStamp> Stamps;
  for (const std::string &File : Files)
    Stamps.push_back({File, DiskNow.hashOf(File).value_or(0)});
  return Stamps;
}

std::optional<CacheEntry> load(const BlobStore &Store, StringRef Key) {
  auto Packed = deserialize<Compressed>(Store.get(Key).value_or(""));
  SmallVector<uint8_t, 0> Bytes;
  if (!Packed ||
      errorToBool(compression::zstd::decompress(
          arrayRefFromStringRef(Packed->Bytes), Bytes, Packed->Size)))
    return std::nullopt;
  return deserialize<CacheEntry>(toStringRef(Bytes));
}

void save(const BlobStore &Store, StringRef Key, const CacheEntry &Entry) {
  std::string Bytes = serialize(Entry);
  SmallVector<uint8_t, 0> Packed;
  compression::zstd::compress(arrayRefFromStringRef(Bytes), Packed,
                              compression::zstd::BestSpeedCompression);
  Store.put(Key,
            serialize(Compressed{Bytes.size(), toStringRef(Packed).str()}));
}

/// nvdisasm takes as long as nvcc on a small unit, so it runs only if needed.
bool needsSass(const CompileRequest &Request, const NvccOutput &Output) {
  return Request.WantsAccesses || Request.AssumedTrips ||
         StringRef(Output.Ptx).contains(".f64") ||
         StringRef(Output.Log).contains("double precision");
}

} // namespace

Expected<NvccOutput> compileThroughCache(const CompileRequest &Request,
                                         const Workspace &Files,
                                         const Toolchain &Tools,
                                         const RunOptions &Run) {
  BlobStore Store(Run.CacheDir, "nvcc");
  std::string Key = keyOf(Request, Files, Tools);
  std::optional<CacheEntry> Entry = load(Store, Key);
  bool Changed = !Entry || !isCurrent(*Entry, Files);
  if (Changed)
    if (Error Failure = runNvcc(Request, Files, Tools, Run.Stop)
                            .moveInto(Entry.emplace().Output))
      return Failure;
  NvccOutput &Output = Entry->Output;
  if (Output.Sass.empty() && needsSass(Request, Output)) {
    if (Error Failure = disassemble(Output, Tools, Run.Stop))
      return Failure;
    Changed = true;
  }
  if (Changed && !Run.CacheDir.empty()) {
    // A loaded entry has its stamps already, in place of the list of files.
    append_range(Entry->Stamps,
                 stampFiles(std::exchange(Output.FilesRead, {})));
    save(Store, Key, *Entry);
  }
  return std::move(Output);
}

} // namespace floatclean::verify::nvidia
