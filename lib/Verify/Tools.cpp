// Finds nvcc and nvdisasm, and asks nvcc what it can compile for.

#include "RunTool.h"
#include "floatclean/Core/Gpu.h"
#include "floatclean/Project/Toolkit.h"
#include "floatclean/Verify/Compile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace floatclean::sass {

static std::string onPath(StringRef Name) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  return Path && sys::fs::can_execute(*Path) ? *Path : "";
}

static Expected<std::string> findNvcc(const std::optional<Toolkit> &Cuda,
                                      const ToolOptions &Options) {
  if (!Options.Nvcc.empty()) {
    if (std::string Path = onPath(Options.Nvcc); !Path.empty())
      return Path;
    return createStringError("--nvcc: '" + Options.Nvcc +
                             "' is not a program; nvcc comes with the CUDA "
                             "toolkit, or with 'pip install nvidia-cuda-nvcc'");
  }
  std::string Found = onPath("nvcc");
  // An nvcc on PATH that lies in no toolkit is a wrapper that the user wants.
  bool IsWrapper = !Found.empty() && !toolkitOf(Found);
  if (Cuda && !Cuda->Nvcc.empty() && (Options.ToolkitIsChosen || !IsWrapper))
    return Cuda->Nvcc;
  if (!Found.empty())
    return Found;
  return createStringError(
      "nvcc was not found on PATH or in the CUDA toolkit\n"
      "help: install the toolkit from https://developer.nvidia.com/"
      "cuda-downloads or with 'conda install -c conda-forge cuda-nvcc', or "
      "name the program with --nvcc; 'floatclean check' needs none");
}

static Expected<std::string> findNvdisasm(const std::optional<Toolkit> &Cuda,
                                          const ToolOptions &Options) {
  StringRef Help = "\nhelp: install it with 'pip install nvidia-cuda-nvdisasm' "
                   "or 'conda install -c conda-forge cuda-nvdisasm', or name "
                   "the program with --nvdisasm";
  std::string Path = !Options.Nvdisasm.empty() ? onPath(Options.Nvdisasm)
                     : Cuda ? findToolkitProgram(*Cuda, "nvdisasm")
                            : onPath("nvdisasm");
  if (!Path.empty())
    return Path;
  if (!Options.Nvdisasm.empty())
    return createStringError("--nvdisasm: '" + Options.Nvdisasm +
                             "' is not a program" + Help);
  return createStringError(
      "nvdisasm was not found on PATH or in the CUDA toolkit" + Help);
}

Expected<Tools> findTools(const std::optional<Toolkit> &Cuda,
                          const ToolOptions &Options) {
  Tools Result;
  Result.TimeoutSeconds = Options.TimeoutSeconds;
  if (Error Missing = findNvcc(Cuda, Options).moveInto(Result.Nvcc))
    return Missing;
  std::optional<Toolkit> Own = toolkitOf(Result.Nvcc);
  if (Error Missing =
          findNvdisasm(Own ? Own : Cuda, Options).moveInto(Result.Nvdisasm))
    return Missing;

  DeferredInterrupt CleanUpFirst;
  Expected<Scratch> Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  std::string Answers;
  const std::vector<std::string> Questions[] = {
      {Result.Nvcc, "--version"},
      {Result.Nvdisasm, "--version"},
      {Result.Nvcc, "--list-gpu-code"}};
  for (const std::vector<std::string> &Words : Questions) {
    Result.Versions += Answers;
    // They answer at once, or never.
    constexpr unsigned PatienceSeconds = 30;
    Expected<ProcessResult> Output = runTool(
        Words, *Temporary, std::min(Options.TimeoutSeconds, PatienceSeconds));
    if (!Output)
      return Output.takeError();
    if (!Output->succeeded())
      return createStringError("'" + join(Words, " ") + "' failed\n" +
                               Output->Err);
    Answers = Output->Out;
  }
  for (StringRef Line : split(Answers, '\n'))
    if (std::optional<GpuArch> Listed = GpuArch::parse(Line.trim()))
      Result.Capabilities.push_back(Listed->Number);
  if (Result.Capabilities.empty())
    return createStringError("'" + Result.Nvcc +
                             " --list-gpu-code' names no architecture");
  sort(Result.Capabilities);
  return Result;
}

Expected<GpuArch> Tools::architectureFor(const GpuArch &Wanted) const {
  if (is_contained(Capabilities, Wanted.Number))
    return Wanted;
  if (Expected<const Gpu &> Known = findGpu(Wanted); !Known)
    return Known.takeError();
  if (Wanted.Number < Capabilities.front())
    return GpuArch{.Number = Capabilities.front()};
  std::string Supported;
  for (unsigned Each : Capabilities)
    Supported += (Supported.empty() ? "sm_" : ", sm_") + std::to_string(Each);
  return createStringError(Nvcc + " cannot compile for " + Wanted.name() +
                           "; it knows " + Supported);
}

} // namespace floatclean::sass
