#include "CompileJobs.h"
#include "Progress.h"
#include "floatclean/Core/Cache.h"
#include "floatclean/Core/Serialize.h"
#include "floatclean/Core/Wording.h"
#include "floatclean/Project/FlagReader.h"
#include "floatclean/Sass/Program.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace floatclean {
namespace {

/// Holds the programs' own output, so it stays good when floatclean changes.
/// Raise the version when this struct or nvcc's command line does.
struct CacheEntry {
  static constexpr StringRef Version = "2";

  sass::Compilation Output;
  std::vector<FileStamp> Stamps;
};

auto fieldsOf(CacheEntry &V) {
  return std::tie(V.Stamps, V.Output.Log, V.Output.Ptx, V.Output.Cubin,
                  V.Output.Sass, V.Output.ScratchDir);
}

struct Compressed {
  uint64_t Size = 0;
  std::string Bytes;
};

auto fieldsOf(Compressed &V) { return std::tie(V.Size, V.Bytes); }

std::string keyOf(const CompileJob &Job) {
  std::vector<std::string> Parts = nvccFlags(Job.Work);
  append_values(Parts, CacheEntry::Version.str(), Job.Work.Source.File,
                Job.Programs.Nvcc, Job.Programs.Versions);
  // The stamps alone would miss a new header that hides another.
  for (const auto &[File, Hash] : Job.UserFiles)
    append_values(Parts, File, std::to_string(Hash));
  for (const auto &[File, Text] : Job.Texts)
    append_values(Parts, File, Text);
  return serialize(Parts);
}

std::optional<CacheEntry> load(const BlobStore &Store, StringRef Key) {
  auto Packed = deserialize<Compressed>(Store.get(Key).value_or(""));
  SmallVector<uint8_t, 0> Bytes;
  if (!Packed ||
      errorToBool(compression::zstd::decompress(
          arrayRefFromStringRef(Packed->Bytes), Bytes, Packed->Size)))
    return std::nullopt;
  std::optional<CacheEntry> Entry = deserialize<CacheEntry>(toStringRef(Bytes));
  return Entry && DiskSnapshot().holds(Entry->Stamps) ? Entry : std::nullopt;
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
bool needsListing(const CompileJob &Job, const sass::Compilation &Output) {
  return Job.WantsAccesses || Job.TripCount ||
         StringRef(Output.Ptx).contains(".f64") ||
         StringRef(Output.Log).contains("double precision");
}

Expected<sass::Compilation> compileThrough(StringRef CacheDir,
                                           const CompileJob &Job) {
  BlobStore Store(CacheDir, "nvcc");
  std::string Key = keyOf(Job);
  std::optional<CacheEntry> Entry = load(Store, Key);
  bool Changed = !Entry;
  if (!Entry)
    if (Error Failure = sass::compile(Job.Work, Job.Programs, Job.Texts)
                            .moveInto(Entry.emplace().Output))
      return Failure;
  sass::Compilation &Output = Entry->Output;
  if (Output.Sass.empty() && needsListing(Job, Output)) {
    if (Error Failure = sass::disassemble(Output, Job.Programs))
      return Failure;
    Changed = true;
  }
  if (Changed && !CacheDir.empty()) {
    DiskSnapshot Disk;
    for (const std::string &File : Output.FilesRead)
      Entry->Stamps.push_back({File, Disk.hashOf(File).value_or(0)});
    save(Store, Key, *Entry);
  }
  return std::move(Output);
}

class OutputReader {
public:
  OutputReader(const CompileJob &Job, const sass::Compilation &Output)
      : Job(Job), Output(Output) {}

  CompiledJob read() {
    CompiledJob Result;
    sass::PtxasLog Log = sass::parsePtxasLog(Output.Log);
    Result.InternalWarnings = Log.InternalWarnings;
    sass::PtxLines Lines = sass::mapPtxLines(Output.Ptx, Log);
    for (sass::InlineChain &Chain : Lines.Chains) {
      Chain = resolve(Chain);
      Result.LinesWithCode.insert(Chain.begin(), Chain.end());
    }
    for (auto [Chain, Count] : Lines.WarningsByChain)
      Result.Warnings[Lines.Chains[Chain]] += Count;

    sass::Listing Code = sass::parseListing(Output.Sass);
    sass::attachLines(Code, Lines);
    Result.Sites = sass::findSites(
        Code, [&](const std::string &File) { return Job.isUserFile(File); });

    std::map<std::string, sass::Profile> Profiles;
    if (Job.TripCount)
      Profiles = sass::profileKernels(Code, *Job.TripCount);
    for (const auto &[Symbol, Uses] : Log.Kernels)
      Result.Kernels.push_back({sass::demangledName(Symbol),
                                firstLineOf(Code, Symbol), Uses,
                                std::move(Profiles[Symbol])});
    return Result;
  }

private:
  sass::InlineChain resolve(sass::InlineChain Chain) {
    for (sass::SourceLine &Line : Chain) {
      auto [Entry, IsNew] = RealPaths.try_emplace(Line.File);
      if (IsNew)
        Entry->second = Output.originalPath(Line.File);
      Line.File = Entry->second;
    }
    return Chain;
  }

  sass::SourceLine firstLineOf(const sass::Listing &Code, StringRef Symbol) {
    if (auto Found = Code.FunctionIndex.find(Symbol);
        Found != Code.FunctionIndex.end())
      for (const sass::Instruction &I : Code.Functions[Found->second].Code)
        if (!Code.Chains[I.Chain].empty())
          return Code.Chains[I.Chain].back();
    return {Job.Work.Source.File};
  }

  const CompileJob &Job;
  const sass::Compilation &Output;
  std::map<std::string, std::string> RealPaths;
};

} // namespace

bool CompileJob::isUserFile(const std::string &File) const {
  if (UserFiles.contains(File))
    return true;
  StringRef Path = File;
  const std::optional<Toolkit> &Cuda = Work.Source.Cuda;
  return MayHaveMoreUserFiles && !Path.starts_with("/usr/") &&
         !(Cuda && Path.starts_with(Cuda->Root + "/"));
}

std::vector<CompiledJob> compileJobs(ArrayRef<CompileJob> Jobs,
                                     const RunOptions &Run) {
  std::vector<CompiledJob> Results(Jobs.size());
  sass::DeferredInterrupt CleanUpFirst;
  Progress Meter(Jobs.size());
  DefaultThreadPool Pool(hardware_concurrency(Run.Workers));
  std::atomic<size_t> Done = 0;
  // The pool's own futures are deferred: a timed wait on one returns at once.
  std::vector<std::promise<void>> Finished(Jobs.size());
  for (size_t Index = 0; Index < Jobs.size(); ++Index)
    Pool.async([&, Index] {
      if (!sass::DeferredInterrupt::isPending()) {
        if (auto Output = compileThrough(Run.CacheDir, Jobs[Index]))
          Results[Index] = OutputReader(Jobs[Index], *Output).read();
        else
          Results[Index].Failure = toString(Output.takeError());
      }
      ++Done;
      Finished[Index].set_value();
    });
  for (auto [Job, Signal] : zip(Jobs, Finished)) {
    std::future<void> Future = Signal.get_future();
    while (Future.wait_for(std::chrono::milliseconds(100)) !=
           std::future_status::ready)
      Meter.show(Done, "nvcc " + displayPath(Job.Work.Source.File));
  }
  Pool.wait();
  pruneCache(Run.CacheDir);
  return Results;
}

} // namespace floatclean
