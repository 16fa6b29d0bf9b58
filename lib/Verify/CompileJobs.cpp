#include "CompileJobs.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Support/Cache.h"
#include "floatclean/Support/Parallel.h"
#include "floatclean/Support/Paths.h"
#include "floatclean/Support/Process.h"
#include "floatclean/Support/Serialize.h"
#include "llvm/Support/Compression.h"

using namespace llvm;

namespace floatclean {
namespace {

/// Holds the programs' own output, so it stays good when floatclean changes.
/// Raise the version when this struct or nvcc's command line does.
struct CacheEntry {
  static constexpr StringRef Version = "3";

  sass::Compilation Output;
  std::vector<FileStamp> Stamps;
};

struct Compressed {
  uint64_t Size = 0;
  std::string Bytes;
};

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
  return Entry && Workspace().matches(Entry->Stamps) ? Entry : std::nullopt;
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
    Workspace Disk;
    for (const std::string &File : std::exchange(Output.FilesRead, {}))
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
  DeferredInterrupt CleanUpFirst;
  std::vector<std::string> Labels;
  Labels.reserve(Jobs.size());
  for (const CompileJob &Job : Jobs)
    Labels.push_back("nvcc " + displayPath(Job.Work.Source.File));
  runInParallel(Labels, Run.Workers, [&](size_t Index) {
    if (auto Output = compileThrough(Run.CacheDir, Jobs[Index]))
      Results[Index] = OutputReader(Jobs[Index], *Output).read();
    else
      Results[Index].Failure = toString(Output.takeError());
  });
  pruneCache(Run.CacheDir);
  return Results;
}

} // namespace floatclean
