// The back end for NVIDIA's GPUs. It needs nvcc and nvdisasm, and no GPU.
//
//   nvcc -cubin -lineinfo  ->  PTX:   the source lines of each line of PTX
//                              log:   ptxas's warnings, and the registers
//                              cubin  ->  nvdisasm  ->  SASS, with PTX lines
//
// Ptxas.h reads the first two texts and Listing.h the last. Joined, they give
// each instruction its source lines. Attribution.h then finds the instructions
// that `verify` explains, and Profiler.h the mix that `report` prices.

#include "Attribution.h"
#include "LibraryCode.h"
#include "NvccCache.h"
#include "Profiler.h"
#include "Ptxas.h"
#include "floatclean/Core/Gpu.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::verify::nvidia {
namespace {

void restorePaths(PtxLines &Lines, const NvccOutput &Output) {
  std::map<std::string, std::string> Originals;
  for (InlineChain &Chain : Lines.Chains)
    for (SourceLine &Line : Chain) {
      auto [Entry, IsNew] = Originals.try_emplace(Line.File);
      if (IsNew)
        Entry->second = originalPath(Line.File, Output.ScratchDir);
      Line.File = Entry->second;
    }
}

/// Unset if the function was not disassembled, or has no lines.
std::optional<SourceLine> firstLineOf(const Listing &Code, StringRef Symbol) {
  auto Found = Code.FunctionIndex.find(Symbol);
  if (Found == Code.FunctionIndex.end())
    return std::nullopt;
  for (const Instruction &I : Code.Functions[Found->second].Code)
    if (!Code.Chains[I.Chain].empty())
      return Code.Chains[I.Chain].back();
  return std::nullopt;
}

CompiledJob readOutput(const CompileRequest &Request,
                       const NvccOutput &Output) {
  PtxasLog Log = parsePtxasLog(Output.Log);
  PtxLines Lines = mapPtxLines(Output.Ptx, Log);
  restorePaths(Lines, Output);
  Listing Code = parseListing(Output.Sass);
  attachLines(Code, Lines);

  CompiledJob Result;
  Result.Instructions = attributeInstructions(
      Code, [&](const std::string &File) { return Request.isUserFile(File); });
  for (const InlineChain &Chain : Lines.Chains)
    Result.LinesWithCode.insert(Chain.begin(), Chain.end());
  for (auto [Chain, Count] : Lines.WarningsByChain)
    Result.Warnings[Lines.Chains[Chain]] += Count;
  Result.WarningsWithoutLine = Log.InternalWarnings;

  std::map<std::string, Profile> Profiles;
  if (Request.AssumedTrips)
    Profiles = profileKernels(Code, *Request.AssumedTrips);
  SourceLine WholeUnit{Request.Input.Source.File};
  for (const auto &[Symbol, Registers] : Log.Kernels)
    Result.Kernels.push_back({demangledName(Symbol),
                              firstLineOf(Code, Symbol).value_or(WholeUnit),
                              Registers, std::move(Profiles[Symbol])});
  return Result;
}

class NvidiaBackend : public Backend {
public:
  explicit NvidiaBackend(Toolchain Found) : Tools(std::move(Found)) {
    assert(!Tools.Capabilities.empty() && "nvcc must list an architecture");
  }

  ToolNames names() const override {
    return {.Compiler = "nvcc",
            .MachineCode = "SASS",
            .Assembler = "ptxas",
            .Runtime = "the CUDA runtime"};
  }

  Expected<GpuArch> architectureFor(const GpuArch &Wanted) const override {
    if (is_contained(Tools.Capabilities, Wanted.Number))
      return Wanted;
    if (Error Unknown = findGpu(Wanted).takeError())
      return Unknown;
    if (Wanted.Number < Tools.Capabilities.front())
      return GpuArch{.Number = Tools.Capabilities.front()};
    auto Known = map_range(Tools.Capabilities, [](unsigned Number) {
      return GpuArch{.Number = Number}.name();
    });
    return createStringError(Tools.Nvcc + " cannot compile for " +
                             Wanted.name() + "; it knows " +
                             join(to_vector(Known), ", "));
  }

  Expected<CompiledJob> compile(const CompileRequest &Request,
                                const Workspace &Files,
                                const RunOptions &Run) const override {
    Expected<NvccOutput> Output =
        compileThroughCache(Request, Files, Tools, Run);
    if (!Output)
      return Output.takeError();
    return readOutput(Request, *Output);
  }

  LibraryFunction describeFunction(StringRef Name) const override {
    return describeLibraryFunction(Name);
  }

private:
  Toolchain Tools;
};

} // namespace

Expected<std::unique_ptr<Backend>>
createBackend(const std::optional<Toolkit> &Cuda, const ToolOptions &Options,
              const std::stop_token &Stop) {
  Expected<Toolchain> Tools = findToolchain(Cuda, Options, Stop);
  if (!Tools)
    return Tools.takeError();
  return std::make_unique<NvidiaBackend>(std::move(*Tools));
}

} // namespace floatclean::verify::nvidia
