// One file with everything needed to parse or compile it.

#ifndef FLOATCLEAN_CORE_JOB_H
#define FLOATCLEAN_CORE_JOB_H

#include "floatclean/Core/Target.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace floatclean {

enum class Side { Device, Host };

struct MacroFlag {
  /// `NAME` or `NAME=VALUE`.
  std::string Text;
  bool Undefine = false;
  /// As after Clang's `-Xarch_host`; unset for both sides.
  std::optional<Side> OnlyFor;

  llvm::StringRef name() const {
    return llvm::StringRef(Text).take_front(Text.find_first_of("=("));
  }
  bool operator==(const MacroFlag &) const = default;
};

/// What a command line means, whichever compiler it was written for. All paths
/// are absolute. Nothing here names an output.
struct CompileFlags {
  Language Lang = Language::Cuda;
  /// Whether the project compiles this with `clang -x cuda` rather than nvcc.
  bool ClangCuda = false;
  std::vector<std::string> IncludeDirs;
  std::vector<std::string> QuoteIncludeDirs;
  std::vector<std::string> SystemIncludeDirs;
  std::vector<std::string> ForcedIncludes;
  std::vector<MacroFlag> Macros;
  /// As in `c++17`; empty for the compiler's default.
  std::string Standard;
  /// All of one vendor, and ascending; empty if the project names none.
  std::vector<GpuArch> Architectures;
  /// For those of `Architectures` whose code is made from an older one's PTX,
  /// as with `arch=compute_80,code=sm_86`.
  std::map<GpuArch, GpuArch> VirtualArchitectures;
  CodegenMode Codegen;
  bool RelaxedConstexpr = false;
  bool ExtendedLambda = false;
  bool RelocatableDeviceCode = false;
  /// `-ccbin`; empty for the default.
  std::string HostCompiler;
  /// Host compiler flags that change how source parses and that Clang accepts,
  /// such as `-fopenmp` and `-mavx2`.
  std::vector<std::string> HostFlags;
  /// Other nvcc flags that change device code, such as `-maxrregcount=32`.
  std::vector<std::string> DeviceCodeFlags;
  /// Their like for HIP, such as `-munsafe-fp-atomics`.
  std::vector<std::string> HipFlags;
  /// The options that only OpenCL has, such as `-cl-std=CL2.0`.
  std::vector<std::string> OpenClFlags;
  /// Response files that could not be read, so that flags are missing.
  std::vector<std::string> UnreadFiles;
  /// Whether the unit names PyTorch's headers and they are not installed, so
  /// that built-in declarations stand in. No compiler can use those.
  bool LacksPyTorch = false;
  /// If there are very many folders: the one that has each header which the
  /// unit seems to include in quotes, and in angle brackets. It only saves
  /// searching.
  std::map<std::string, std::string> QuotedHeaders, AngledHeaders;

  /// The architecture that the source and the optimiser see.
  GpuArch virtualFor(const GpuArch &Real) const {
    auto Found = VirtualArchitectures.find(Real);
    return Found == VirtualArchitectures.end() ? Real : Found->second;
  }
  /// Whether this is HIP source that nvcc builds, as CUDA.
  bool isHipOnNvidia() const;
  /// Whether a C or C++ unit is built to call AMD's runtime.
  bool isHipOnAmd() const;
  bool operator==(const CompileFlags &) const = default;
};

struct Toolkit {
  std::string Root;
  /// The folder of `cuda_runtime.h` first, then CCCL's if it has its own.
  std::vector<std::string> IncludeDirs;
  unsigned Major = 0;
  unsigned Minor = 0;
  /// Empty if only the headers are installed.
  std::string Nvcc;

  bool operator==(const Toolkit &) const = default;
};

/// What is installed of AMD's ROCm. Its parts come in packages of their own, so
/// each may be missing.
struct Rocm {
  std::string Root;
  /// The folder above `hip/hip_runtime.h`. Empty means the built-in
  /// declarations.
  std::string IncludeDir;
  /// The folder of `ocml.bc`.
  std::string DeviceLibraries;
  /// hipcc, or the Clang that the build names.
  std::string Compiler;
  /// Of the headers.
  unsigned Major = 0;
  unsigned Minor = 0;
};

/// An OpenCL program is put together at run time, so its flags are read from
/// the host's text. Each way to do so is a unit. The survey keeps those that
/// parse, and of those the kind that comes first here.
enum class Guess { None, HostOptions, WithOtherFiles };

/// A source file, or a header on its own, as the project builds it.
struct Unit {
  /// Absolute, with symbolic links resolved.
  std::string File;
  CompileFlags Flags;
  /// Unset means the built-in CUDA declarations.
  std::optional<Toolkit> Cuda;
  bool IsHeader = false;
  /// Empty unless the unit uses HIP or OpenCL.
  Rocm Amd;
  Guess Guessed = Guess::None;

  GpuArch firstArchitecture() const;
  Vendor vendor() const { return firstArchitecture().Maker; }
};

/// One parse or compilation of a unit.
struct Job {
  Unit Source;
  /// Ignored for C, C++ and OpenCL units, which have one side.
  Side CompiledFor = Side::Device;
  GpuArch Architecture;

  GpuArch virtualArchitecture() const {
    return Source.Flags.virtualFor(Architecture);
  }
  Target target() const {
    return {virtualArchitecture(), Source.Flags.Codegen, Source.Flags.Lang};
  }
};

} // namespace floatclean

#endif
