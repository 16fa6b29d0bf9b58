#include "NvccCache.h"
#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Support/Serialize.h"
#include "floatclean/Verify/OutputCache.h"

using namespace llvm;

namespace floatclean::verify::nvidia {
namespace {

/// Raise this when the output's fields or nvcc's command line change.
constexpr unsigned Version = 5;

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
  OutputCache Cache(
      Request, Files, Run, "nvcc",
      serialize(Version, Tools.Nvcc, Tools.Versions, nvccFlags(Request.Input)));
  auto Output = deserialize<NvccOutput>(Cache.load().value_or(""));
  bool Changed = !Output;
  if (Changed)
    if (Error Failure =
            runNvcc(Request, Files, Tools, Run.Stop).moveInto(Output.emplace()))
      return Failure;
  if (Output->Sass.empty() && needsSass(Request, *Output)) {
    if (Error Failure = disassemble(*Output, Tools, Run.Stop))
      return Failure;
    Changed = true;
  }
  if (Changed) {
    std::vector<std::string> Read = std::exchange(Output->FilesRead, {});
    Cache.save(serialize(*Output), Read);
  }
  return std::move(*Output);
}

} // namespace floatclean::verify::nvidia
