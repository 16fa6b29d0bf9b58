#include "RunTool.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include <cstring>

using namespace llvm;

namespace floatclean {

Expected<ProcessResult> sass::runTool(std::vector<std::string> Words,
                                      const Scratch &Temporary,
                                      unsigned TimeoutSeconds) {
  std::string Program = Words.front();
  // The flags in nvcc's variables are already part of the job, less those that
  // name outputs or hide warnings.
  Expected<ProcessResult> Tool =
      runProcess({.Words = std::move(Words),
                  .Environment = {{"TMPDIR", Temporary.dir()},
                                  {"NVCC_PREPEND_FLAGS", std::nullopt},
                                  {"NVCC_APPEND_FLAGS", std::nullopt}},
                  .TimeoutSeconds = TimeoutSeconds});
  if (!Tool)
    return createStringError("cannot run " + Program + ": " +
                             toString(Tool.takeError()));
  StringRef Name = sys::path::filename(Program);
  if (Tool->How == ProcessResult::Ending::Exited)
    return Tool;
  if (Tool->How == ProcessResult::Ending::Signalled)
    return createStringError(Name + " failed: " + strsignal(Tool->Code));
  if (Tool->How == ProcessResult::Ending::TimedOut)
    return createStringError(
        formatv("{0} timed out after {1} s; --timeout raises the limit", Name,
                TimeoutSeconds));
  return createStringError(Name + " was cancelled");
}

} // namespace floatclean
