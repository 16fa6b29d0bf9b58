#include "Tools.h"
#include "floatclean/Project/Toolkit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <cstring>

using namespace llvm;

namespace floatclean::verify::nvidia {

/// A name is looked for on `PATH`. Empty if there is no such program.
static std::string findProgram(StringRef Name) {
  ErrorOr<std::string> Path = sys::findProgramByName(Name);
  return Path && sys::fs::can_execute(*Path) ? *Path : "";
}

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
  DeferredInterrupt CleanUpFirst;
  Expected<Scratch> Temporary = Scratch::create();
  if (!Temporary)
    return Temporary.takeError();
  auto Ask = [&](const std::string &Program, const std::string &Option,
                 std::string &Answers) -> Error {
    // A program that takes longer over such a question has hung.
    constexpr unsigned PatienceSeconds = 30;
    Expected<ProcessResult> Output =
        runTool({Program, Option}, *Temporary,
                std::min(Tools.TimeoutSeconds, PatienceSeconds), Stop);
    if (!Output)
      return Output.takeError();
    if (!Output->succeeded())
      return createStringError("'" + Program + " " + Option + "' failed\n" +
                               Output->Err);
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

Expected<ProcessResult> runTool(std::vector<std::string> Words,
                                const Scratch &Temporary,
                                unsigned TimeoutSeconds,
                                const std::stop_token &Stop) {
  std::string Program = Words.front();
  // The flags in nvcc's variables are already part of the job, less those that
  // name outputs or hide warnings.
  Expected<ProcessResult> Tool =
      runProcess({.Words = std::move(Words),
                  .Environment = {{"TMPDIR", Temporary.dir()},
                                  {"NVCC_PREPEND_FLAGS", std::nullopt},
                                  {"NVCC_APPEND_FLAGS", std::nullopt}},
                  .TimeoutSeconds = TimeoutSeconds,
                  .Stop = Stop});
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

} // namespace floatclean::verify::nvidia
