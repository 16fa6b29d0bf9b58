#include "floatclean/Project/Toolkit.h"
#include "PythonPackages.h"
#include "floatclean/Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace floatclean {

/// NVIDIA's installer, Debian and wheels use the first; conda uses the others.
constexpr StringRef IncludeFolders[] = {
    "include", "targets/x86_64-linux/include", "targets/sbsa-linux/include",
    "targets/aarch64-linux/include"};

/// `CUDART_VERSION`, as in 12090; 0 if `Dir` holds no whole set of headers.
static unsigned runtimeVersion(StringRef Dir) {
  // PyTorch's CUDA wheels bring the runtime's headers without the compiler's.
  if (!sys::fs::exists(Dir + "/crt/host_config.h"))
    return 0;
  auto Header = MemoryBuffer::getFile(Dir + "/cuda_runtime_api.h");
  if (!Header)
    return 0;
  StringRef Text =
      (*Header)->getBuffer().split("#define CUDART_VERSION").second.ltrim();
  unsigned Version = 0;
  return Text.consumeInteger(10, Version) ? 0 : Version;
}

std::optional<Toolkit> toolkitAt(StringRef Dir) {
  std::string Root = realPath(Dir);
  if (StringRef Parent = sys::path::parent_path(Root);
      sys::path::filename(Parent) == "targets")
    Root = sys::path::parent_path(Parent).str();
  for (StringRef Folder : IncludeFolders) {
    std::string Include = joinPath(Root, Folder);
    unsigned Version = runtimeVersion(Include);
    if (!Version)
      continue;
    Toolkit Cuda{
        Root, {realPath(Include)}, Version / 1000, Version % 1000 / 10};
    if (sys::fs::is_directory(Include + "/cccl"))
      Cuda.IncludeDirs.push_back(realPath(Include + "/cccl"));
    if (std::string Nvcc = joinPath(Root, "bin/nvcc");
        sys::fs::can_execute(Nvcc))
      Cuda.Nvcc = Nvcc;
    return Cuda;
  }
  return std::nullopt;
}

std::optional<Toolkit> toolkitOf(StringRef Nvcc) {
  ErrorOr<std::string> Path = sys::findProgramByName(Nvcc);
  if (!Path || !sys::fs::exists(*Path))
    return std::nullopt;
  for (const std::string &Program : {realPath(*Path), *Path})
    if (auto Cuda =
            toolkitAt(sys::path::parent_path(sys::path::parent_path(Program))))
      return Cuda;
  return std::nullopt;
}

/// The roots of toolkits that NVIDIA's wheels may have installed.
static std::vector<std::string> wheelRoots() {
  std::vector<std::string> Roots = pythonPackageDirs();
  for (std::string &Root : Roots)
    Root += "/nvidia/cu13";
  return Roots;
}

static std::optional<Toolkit> searchForToolkit() {
  for (StringRef Variable : {"CUDA_HOME", "CUDA_PATH"})
    if (std::string Dir = sys::Process::GetEnv(Variable).value_or("");
        !Dir.empty())
      if (auto Cuda = toolkitAt(Dir))
        return Cuda;
  if (auto Cuda = toolkitOf("nvcc"))
    return Cuda;
  std::vector<std::string> Dirs = wheelRoots();
  append_values(Dirs, "/usr/local/cuda", "/opt/cuda", "/usr");
  for (const std::string &Dir : Dirs)
    if (auto Cuda = toolkitAt(Dir))
      return Cuda;
  return std::nullopt;
}

Expected<std::optional<Toolkit>> findToolkit(StringRef CudaPath) {
  if (CudaPath == "none")
    return std::nullopt;
  if (CudaPath.empty())
    return searchForToolkit();
  if (auto Cuda = toolkitAt(CudaPath))
    return Cuda;
  return createStringError(
      "--cuda-path: '" + CudaPath + "' " +
      (sys::fs::is_directory(CudaPath)
           ? "holds no CUDA toolkit (include/cuda_runtime_api.h and "
             "include/crt are needed)"
           : "is not a folder") +
      "; --cuda-path=none uses the built-in declarations");
}

std::string findToolkitProgram(const Toolkit &Cuda, StringRef Name) {
  std::string BesideNvcc = joinPath(Cuda.Root, ("bin/" + Name).str());
  if (sys::fs::can_execute(BesideNvcc))
    return BesideNvcc;
  if (ErrorOr<std::string> Path = sys::findProgramByName(Name))
    return *Path;
  for (const std::string &Root : wheelRoots())
    if (std::string Path = (Root + "/bin/" + Name).str();
        sys::fs::can_execute(Path))
      return Path;
  return "";
}

} // namespace floatclean
