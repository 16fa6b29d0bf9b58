// The back end for AMD's GPUs. It needs hipcc or Clang with ROCm's device
// libraries, and llvm-objdump, and no GPU.
//
//   clang -gline-tables-only  ->  object: lines, kernels and their registers
//                                 object  ->  llvm-objdump  ->  instructions
//
// Listing.h and CodeObject.h read those. Attribution.h then finds the
// instructions that `verify` explains, and Profiler.h the mix that `report`
// prices.

#include "Attribution.h"
#include "LibraryCode.h"
#include "Profiler.h"
#include "floatclean/Core/Gpu.h"
#include "llvm/TargetParser/TargetParser.h"

using namespace llvm;

namespace floatclean::verify::amd {
namespace {

Expected<CompiledJob> readOutput(const CompileRequest &Request,
                                 const CompilerOutput &Output) {
  auto IsUser = [&](const std::string &File) {
    return Request.isUserFile(File);
  };
  Listing Code = parseListing(Output.Listing);
  Expected<Kernels> Entries = attachSites(Output, IsUser, Code);
  if (!Entries)
    return Entries.takeError();

  const Unit &Source = Request.Input.Source;
  CompiledJob Result;
  Result.Instructions = attributeInstructions(
      Code, *Entries, IsUser,
      /*WithUncalled=*/Source.Flags.Lang == Language::Hip);
  for (const Site &Each : Code.Sites)
    Result.LinesWithCode.insert(Each.Chain.begin(), Each.Chain.end());
  std::map<std::string, Profile> Profiles;
  if (Request.AssumedTrips)
    Profiles = profileKernels(Code, *Entries, *Request.AssumedTrips);
  for (const auto &[Symbol, Kernel] : *Entries)
    Result.Kernels.push_back(
        {functionNameOf(Symbol),
         Kernel.Where.Line ? Kernel.Where : SourceLine{Source.File},
         Kernel.Registers, std::move(Profiles[Symbol])});
  return Result;
}

class AmdBackend : public Backend {
public:
  explicit AmdBackend(Toolchain Found) : Tools(std::move(Found)) {}

  ToolNames names() const override {
    return {.Compiler = Tools.IsHipcc ? "hipcc" : "Clang",
            .MachineCode = "AMDGPU code",
            .Runtime = "ROCm's runtime"};
  }

  Expected<GpuArch> architectureFor(const GpuArch &Wanted) const override {
    // Whether this compiler is new enough is for it to say.
    if (AMDGPU::parseArchAMDGCN(Wanted.name()) == AMDGPU::GK_NONE)
      if (Error Unknown = findGpu(Wanted).takeError())
        return Unknown;
    return Wanted;
  }

  Expected<CompiledJob> compile(const CompileRequest &Request,
                                const Workspace &Files,
                                const RunOptions &Run) const override {
    Expected<CompilerOutput> Output = compileJob(Request, Files, Tools, Run);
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

Expected<std::unique_ptr<Backend>> createBackend(const Unit &Source,
                                                 const ToolOptions &Options,
                                                 const std::stop_token &Stop) {
  Expected<Toolchain> Tools = findToolchain(Source, Options, Stop);
  if (!Tools)
    return Tools.takeError();
  return std::make_unique<AmdBackend>(std::move(*Tools));
}

} // namespace floatclean::verify::amd
