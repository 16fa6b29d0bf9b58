#include "Tools.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace floatclean::verify::amd {

using sys::path::filename;
using sys::path::parent_path;

/// The first Clang that knows every card in the table of rates but gfx950.
constexpr unsigned OldestClang = 18;

static bool isHipcc(StringRef Program) {
  return filename(Program).contains("hipcc");
}

/// Where ROCm keeps its own LLVM.
static std::vector<std::string> rocmPrograms(const Rocm &Installed,
                                             StringRef Name) {
  std::vector<std::string> Paths;
  if (!Installed.Root.empty())
    for (StringRef Folder : {"/llvm/bin/", "/lib/llvm/bin/"})
      Paths.push_back((Installed.Root + Folder + Name).str());
  return Paths;
}

/// Debian's `clang` is often older than one beside it that has a number.
static std::vector<std::string> numberedPrograms(StringRef Name) {
  std::vector<std::string> Names;
  for (unsigned Major = LLVM_VERSION_MAJOR + 4; Major >= OldestClang; --Major)
    Names.push_back((Name + "-" + Twine(Major)).str());
  Names.push_back(Name.str());
  return Names;
}

static std::string firstProgram(ArrayRef<std::string> Candidates) {
  for (const std::string &Name : Candidates)
    if (std::string Path = Name.empty() ? "" : findProgram(Name); !Path.empty())
      return Path;
  return "";
}

static Expected<std::string> findCompiler(const Unit &Source,
                                          const ToolOptions &Options) {
  bool IsHip = Source.Flags.Lang == Language::Hip;
  const Rocm &Installed = Source.Amd;
  std::vector<std::string> Candidates;
  // hipcc compiles no OpenCL.
  if (!Options.AmdCompiler.empty() &&
      (IsHip || !isHipcc(Options.AmdCompiler))) {
    if (std::string Path = findProgram(Options.AmdCompiler); !Path.empty())
      return Path;
    return createStringError("--amd-compiler: '" + Options.AmdCompiler +
                             "' is not a program");
  }
  if (IsHip)
    Candidates.push_back(Installed.Compiler);
  append_range(Candidates, rocmPrograms(Installed, "clang"));
  // A hipcc brings its own headers, so it must be that of the ROCm in use.
  if (IsHip && !Installed.IncludeDir.empty())
    Candidates.push_back(Installed.Root + "/bin/hipcc");
  append_range(Candidates, numberedPrograms("clang"));
  if (std::string Path = firstProgram(Candidates); !Path.empty())
    return Path;
  return createStringError(
      "neither hipcc nor Clang was found\nhelp: install ROCm from "
      "https://rocm.docs.amd.com, or Clang with 'apt install clang-22' or "
      "'conda install -c conda-forge clang', or name one with --amd-compiler; "
      "'floatclean check' needs none");
}

static Error checkParts(const Unit &Source) {
  if (Source.Flags.Lang == Language::Hip && Source.Amd.IncludeDir.empty())
    return createStringError(
        "HIP's headers were not found\nhelp: install ROCm from "
        "https://rocm.docs.amd.com, or the headers with 'apt install "
        "libamdhip64-dev', and name its folder with --rocm-path; 'floatclean "
        "check' needs none");
  if (Source.Amd.DeviceLibraries.empty())
    return createStringError(
        "ROCm's device libraries (ocml.bc) were not found\nhelp: install ROCm "
        "from https://rocm.docs.amd.com, or the libraries with 'conda install "
        "-c conda-forge --no-deps rocm-device-libs', and name the folder with "
        "--rocm-path or in HIP_DEVICE_LIB_PATH; 'floatclean check' needs none");
  return Error::success();
}

Expected<Toolchain> findToolchain(const Unit &Source,
                                  const ToolOptions &Options,
                                  const std::stop_token &Stop) {
  Toolchain Tools{.TimeoutSeconds = Options.TimeoutSeconds};
  if (Error Missing = findCompiler(Source, Options).moveInto(Tools.Compiler))
    return Missing;
  Tools.IsHipcc = isHipcc(Tools.Compiler);
  if (Error Missing = Tools.IsHipcc ? Error::success() : checkParts(Source))
    return Missing;
  Expected<ProcessResult> Answer =
      askTool({Tools.Compiler, "--version"}, Tools.TimeoutSeconds, Stop);
  if (!Answer)
    return Answer.takeError();
  Tools.Version = Answer->Out;

  // An older disassembler may not know the GPU, so the compiler's comes first.
  StringRef OwnDir =
      StringRef(Tools.Version).split("InstalledDir: ").second.split('\n').first;
  std::vector<std::string> Candidates = {
      joinPath(parent_path(realPath(Tools.Compiler)), "llvm-objdump")};
  if (!OwnDir.empty())
    Candidates.push_back(joinPath(OwnDir.trim(), "llvm-objdump"));
  append_range(Candidates, rocmPrograms(Source.Amd, "llvm-objdump"));
  append_range(Candidates, numberedPrograms("llvm-objdump"));
  Tools.Objdump = firstProgram(Candidates);
  if (Tools.Objdump.empty())
    return createStringError(
        "llvm-objdump was not found beside the compiler or on PATH\nhelp: "
        "install it with 'apt install llvm-22' or 'conda install -c "
        "conda-forge llvm-tools'");
  return Tools;
}

} // namespace floatclean::verify::amd
