#include "Tools.h"
#include "floatclean/Project/Toolkit.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::verify::nvidia {

static Expected<std::string> findNvcc(const std::optional<Toolkit> &Cuda,
                                      const ToolOptions &Options) {
  if (!Options.Nvcc.empty()) {
    if (std::string Path = findProgram(Options.Nvcc); !Path.empty())
      return Path;
    return createStringError("--nvcc: '" + Options.Nvcc +
                             "' is not a program; nvcc comes with the CUDA "
                             "toolkit, or with 'pip install nvidia-cuda-nvcc'");
  }
  std::string Found = findProgram("nvcc");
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
  std::string Path = !Options.Nvdisasm.empty() ? findProgram(Options.Nvdisasm)
                     : Cuda ? findToolkitProgram(*Cuda, "nvdisasm")
                            : findProgram("nvdisasm");
  if (!Path.empty())
    return Path;
  if (!Options.Nvdisasm.empty())
    return createStringError("--nvdisasm: '" + Options.Nvdisasm +
                             "' is not a program" + Help);
  return createStringError(
      "nvdisasm was not found on PATH or in the CUDA toolkit" + Help);
}

/// Fills in `Versions` and `Capabilities`.
static Error queryPrograms(Toolchain &Tools, const std::stop_token &Stop) {
  auto Ask = [&](const std::string &Program, const std::string &Option,
                 std::string &Answers) -> Error {
    Expected<ProcessResult> Output =
        askTool({Program, Option}, Tools.TimeoutSeconds, Stop);
    if (!Output)
      return Output.takeError();
    Answers += Output->Out;
    return Error::success();
  };
  for (const std::string &Program : {Tools.Nvcc, Tools.Nvdisasm})
    if (Error Failure = Ask(Program, "--version", Tools.Versions))
      return Failure;

  std::string List;
  if (Error Failure = Ask(Tools.Nvcc, "--list-gpu-code", List))
    return Failure;
  for (StringRef Line : split(List, '\n'))
    if (std::optional<GpuArch> Listed = GpuArch::parse(Line.trim()))
      Tools.Capabilities.push_back(Listed->Number);
  if (Tools.Capabilities.empty())
    return createStringError("'" + Tools.Nvcc +
                             " --list-gpu-code' names no architecture");
  sort(Tools.Capabilities);
  return Error::success();
}

Expected<Toolchain> findToolchain(const std::optional<Toolkit> &Cuda,
                                  const ToolOptions &Options,
                                  const std::stop_token &Stop) {
  Toolchain Tools{.TimeoutSeconds = Options.TimeoutSeconds};
  if (Error Missing = findNvcc(Cuda, Options).moveInto(Tools.Nvcc))
    return Missing;
  // An older nvdisasm may not read this nvcc's code, so its own comes first.
  std::optional<Toolkit> OfNvcc = toolkitOf(Tools.Nvcc);
  if (Error Missing = findNvdisasm(OfNvcc ? OfNvcc : Cuda, Options)
                          .moveInto(Tools.Nvdisasm))
    return Missing;
  if (Error Failure = queryPrograms(Tools, Stop))
    return Failure;
  return Tools;
}

} // namespace floatclean::verify::nvidia
