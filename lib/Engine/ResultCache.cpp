#include "ResultCache.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace floatclean {

ResultCache::ResultCache(const Task &TheTask, const Workspace &Files,
                         StringRef CacheDir)
    : Files(Files), Store(CacheDir, "results"),
      TaskKey(serialize(buildIdentity(), TheTask)) {
  // The variables that the front end and Clang's driver read.
  for (StringRef Variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                             "FLOATCLEAN_PARSE_ALL_BODIES"})
    TaskKey += serialize(sys::Process::GetEnv(Variable).value_or(""));
}

std::string ResultCache::keyOf(const Job &TheJob, bool WithOverlay) const {
  return serialize(TaskKey, TheJob, WithOverlay);
}

ResultCache::Lookup ResultCache::find(const Job &TheJob) const {
  Lookup Result;
  for (bool WithOverlay : {Files.hasOverlay(), !Files.hasOverlay()}) {
    std::optional<JobOutput> Stored = deserialize<JobOutput>(
        Store.get(keyOf(TheJob, WithOverlay)).value_or(""));
    if (!Stored)
      continue;
    Result.Microseconds = Stored->Microseconds;
    if (Files.isCurrent(Stored->Parse)) {
      Result.Current = std::move(Stored);
      break;
    }
  }
  return Result;
}

void ResultCache::store(const Job &TheJob, const JobOutput &Output) const {
  // What made a parse fail, such as a file's permissions, is in no stamp.
  if (!Output.Parse.hasFailed())
    Store.put(keyOf(TheJob, Files.hasOverlay()), serialize(Output));
}

} // namespace floatclean
