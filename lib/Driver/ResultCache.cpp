#include "ResultCache.h"
#include "floatclean/Core/Serialize.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace floatclean {

// Structured bindings stop compiling when a field is added, so that none can
// be left out of the key.
static auto fieldsOf(CodegenMode &V) {
  auto &[Fast, Flush, Division, Sqrt, Fma, Debug] = V;
  return std::tie(Fast, Flush, Division, Sqrt, Fma, Debug);
}
static auto fieldsOf(MacroFlag &V) {
  auto &[Text, Undefine] = V;
  return std::tie(Text, Undefine);
}
static auto fieldsOf(CompileFlags &V) {
  auto &[Lang, Clang, Dirs, QuoteDirs, SystemDirs, Forced, Macros, Standard,
         Architectures, Codegen, Relaxed, Lambda, Relocatable, Host, HostFlags,
         DeviceFlags] = V;
  return std::tie(Lang, Clang, Dirs, QuoteDirs, SystemDirs, Forced, Macros,
                  Standard, Architectures, Codegen, Relaxed, Lambda,
                  Relocatable, Host, HostFlags, DeviceFlags);
}
static auto fieldsOf(Toolkit &V) {
  auto &[Root, Dirs, Major, Minor, Nvcc] = V;
  return std::tie(Root, Dirs, Major, Minor, Nvcc);
}
static auto fieldsOf(Unit &V) {
  auto &[File, Flags, Cuda, IsHeader] = V;
  return std::tie(File, Flags, Cuda, IsHeader);
}
static auto fieldsOf(Job &V) {
  auto &[Source, Target, Architecture] = V;
  return std::tie(Source, Target, Architecture);
}
static auto fieldsOf(ResultCache::Entry &V) {
  return std::tie(V.Result, V.Microseconds);
}

static bool isCacheable(const Task &Work) {
  return !Work.CacheKey.empty() && Work.Parse.Overlay.empty();
}

ResultCache::ResultCache(const Task &Work, const RunOptions &Options)
    : Store(isCacheable(Work) ? Options.CacheDir : "", "results") {
  std::vector<std::string> Parts = {buildIdentity(), Work.CacheKey,
                                    serialize(Work.Parse.SkipLibraryBodies),
                                    serialize(Work.Parse.RecordPreprocessing)};
  // The variables that the front end and Clang's driver read.
  for (StringRef Variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                             "FLOATCLEAN_PARSE_ALL_BODIES"})
    Parts.push_back(sys::Process::GetEnv(Variable).value_or(""));
  TaskKey = serialize(Parts);
}

std::string ResultCache::keyOf(const Job &Work) const {
  return TaskKey + serialize(Work);
}

std::optional<ResultCache::Entry> ResultCache::find(const Job &Work) const {
  std::optional<std::string> Bytes = Store.get(keyOf(Work));
  return Bytes ? deserialize<Entry>(*Bytes) : std::nullopt;
}

bool ResultCache::isCurrent(const ParseReport &Parse) {
  // The user's own files are few, and the likeliest to have changed.
  return all_of(Parse.FilesRead,
                [&](const FileStamp &Read) {
                  return Read.IsSystem || Disk.holds(Read);
                }) &&
         Disk.holds(Parse.FilesRead) && Disk.resolves(Parse.PathsFound) &&
         Disk.lacks(Parse.FilesAbsent);
}

void ResultCache::store(const Job &Work, const Entry &Finished) const {
  // What made a parse fail, such as a file's permissions, is in no stamp.
  if (Finished.Result.Parse.Status != ParseStatus::Failed)
    Store.put(keyOf(Work), serialize(Finished));
}

} // namespace floatclean
