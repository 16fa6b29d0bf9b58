#include "floatclean/Project/Rocm.h"
#include "floatclean/Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using sys::path::parent_path;

namespace floatclean {

/// AMD's installer, conda-forge and Debian each have their own.
constexpr StringRef LibraryFolders[] = {"amdgcn/bitcode", "lib/amdgcn/bitcode",
                                        "lib/llvm/amdgcn/bitcode",
                                        "lib/x86_64-linux-gnu/amdgcn/bitcode"};

static std::string variable(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

bool holdsDeviceLibraries(StringRef Dir) {
  return !Dir.empty() && sys::fs::exists(Dir + "/ocml.bc");
}

static void readVersion(Rocm &Found) {
  auto Header = MemoryBuffer::getFile(Found.IncludeDir + "/hip/hip_version.h");
  if (!Header)
    return;
  StringRef Text = (*Header)->getBuffer();
  Text.split("HIP_VERSION_MAJOR")
      .second.ltrim()
      .consumeInteger(10, Found.Major);
  Text.split("HIP_VERSION_MINOR")
      .second.ltrim()
      .consumeInteger(10, Found.Minor);
}

/// Adds what `Root` has and `Found` lacks.
static void addParts(StringRef Root, Rocm &Found) {
  if (Root.empty())
    return;
  bool WasEmpty = Found.IncludeDir.empty() && Found.DeviceLibraries.empty();
  if (Found.IncludeDir.empty() &&
      sys::fs::exists(Root + "/include/hip/hip_runtime.h")) {
    Found.IncludeDir = realPath(joinPath(Root, "include"));
    Found.Root = realPath(Root);
    readVersion(Found);
  }
  for (StringRef Folder : LibraryFolders)
    if (std::string Dir = joinPath(Root, Folder);
        Found.DeviceLibraries.empty() && holdsDeviceLibraries(Dir)) {
      Found.DeviceLibraries = realPath(Dir);
      if (WasEmpty)
        Found.Root = realPath(Root);
    }
}

std::vector<std::string> rocmRootsOf(StringRef Compiler) {
  if (Compiler.empty())
    return {};
  ErrorOr<std::string> Path = sys::findProgramByName(Compiler);
  if (!Path || !sys::fs::exists(*Path))
    return {};
  // As in bin/hipcc, llvm/bin/clang++ and lib/llvm/bin/clang++.
  std::string Real = realPath(*Path);
  auto Parents = pathAndParents(parent_path(parent_path(Real)));
  auto Nearest = ArrayRef(Parents).take_front(3);
  return {Nearest.begin(), Nearest.end()};
}

Expected<Rocm> findRocm(StringRef RocmPath, ArrayRef<std::string> Preferred) {
  Rocm Found;
  if (RocmPath.empty()) {
    std::vector<std::string> Roots = Preferred;
    append_values(Roots, variable("ROCM_PATH"), variable("HIP_PATH"));
    append_range(Roots, rocmRootsOf("hipcc"));
    append_values(Roots, variable("CONDA_PREFIX"), "/opt/rocm", "/usr");
    for (const std::string &Root : Roots)
      addParts(Root, Found);
  } else if (RocmPath != "none") {
    addParts(RocmPath, Found);
    if (Found.Root.empty())
      return createStringError(
          "--rocm-path: '" + RocmPath + "' " +
          (sys::fs::is_directory(RocmPath)
               ? "holds no ROCm (include/hip/hip_runtime.h or "
                 "amdgcn/bitcode/ocml.bc is needed)"
               : "is not a folder") +
          "; --rocm-path=none uses the built-in declarations");
  }
  // Clang and hipcc heed this variable too.
  if (std::string Dir = variable("HIP_DEVICE_LIB_PATH");
      holdsDeviceLibraries(Dir))
    Found.DeviceLibraries = realPath(Dir);
  return Found;
}

} // namespace floatclean
