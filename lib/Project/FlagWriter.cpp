#include "floatclean/Project/FlagWriter.h"
#include "floatclean/Project/HostCompiler.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean {

/// nvcc would split a value at its commas, and pair its quotes.
static std::string escapeValue(StringRef Value) {
  std::string Result;
  for (char C : Value) {
    if (C == ',' || C == '"' || C == '\\')
      Result += '\\';
    Result += C;
  }
  return Result;
}

/// In a path, only quotes protect a comma.
static std::string quotePath(StringRef Path) {
  return Path.contains(',') ? ("\"" + Path + "\"").str() : Path.str();
}

/// nvcc knows no drafts' names, and nothing after C++20.
static StringRef nvccStandard(StringRef Standard) {
  StringRef Version = Standard.split("++").second;
  return StringSwitch<StringRef>(Version)
      .Case("98", "03")
      .Case("0x", "11")
      .Case("1y", "14")
      .Case("1z", "17")
      .StartsWith("2", "20")
      .Default(Version);
}

/// Those that nvcc's host compiler takes, quoted for nvcc's shell.
static std::vector<std::string> hostFlagsForNvcc(const CompileFlags &Flags) {
  bool TakesClangFlags = StringRef(Flags.HostCompiler).contains("clang");
  std::vector<std::string> Kept;
  for (StringRef Flag : Flags.HostFlags) {
    auto [Name, Value] = Flag.split('=');
    // A build with Clang can be for a machine that nvcc's GCC knows nothing of.
    bool NeedsClang = Name == "--target" || Name == "-stdlib" ||
                      (Flags.ClangCuda && Value != "native" &&
                       (Name == "-march" || Name == "--sysroot"));
    // nvcc compiles only for 64 bits.
    if (Name == "-m32" || (NeedsClang && !TakesClangFlags))
      continue;
    Kept.push_back(Name == "--sysroot" ? (Name + "=\"" + Value + "\"").str()
                                       : Flag.str());
  }
  return Kept;
}

/// C and C++ units have only a host side.
static bool appliesTo(const MacroFlag &Macro, const Job &TheJob) {
  bool HasDevice = hasDeviceSide(TheJob.Source.Flags.Lang);
  return !Macro.OnlyFor ||
         Macro.OnlyFor == (HasDevice ? TheJob.CompiledFor : Side::Host);
}

std::vector<std::string> nvccFlags(const Job &TheJob) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  const CodegenMode &Codegen = Flags.Codegen;
  std::vector<std::string> Words = {"-x", "cu"};
  std::string Real = TheJob.Architecture.name();
  if (std::string Virtual = TheJob.virtualArchitecture().name();
      Virtual == Real)
    Words.push_back("-arch=" + Real);
  else
    append_values(Words, "-arch=compute" + Virtual.substr(Virtual.find('_')),
                  "-code=" + Real);
  auto Add = [&](StringRef Flag, ArrayRef<std::string> Values) {
    for (const std::string &Value : Values)
      append_values(Words, Flag.str(), escapeValue(Value));
  };
  auto AddPaths = [&](StringRef Flag, ArrayRef<std::string> Paths) {
    for (const std::string &Path : Paths)
      append_values(Words, Flag.str(), quotePath(Path));
  };
  auto AddIf = [&](bool Wanted, std::string Flag) {
    if (Wanted)
      Words.push_back(std::move(Flag));
  };
  auto AddSwitch = [&](StringRef Flag, bool Value, bool Implied) {
    AddIf(Value != Implied, (Flag + (Value ? "=true" : "=false")).str());
  };

  StringRef Version = nvccStandard(Flags.Standard);
  AddIf(!Version.empty(), ("-std=c++" + Version).str());
  AddIf(!Flags.HostCompiler.empty(), "-ccbin=" + Flags.HostCompiler);
  for (const std::string &Dir : Flags.QuoteIncludeDirs)
    Add("-Xcompiler", "-iquote\"" + Dir + '"');
  AddPaths("-I", Flags.IncludeDirs);
  AddPaths("-isystem", Flags.SystemIncludeDirs);
  AddPaths("-include", Flags.ForcedIncludes);
  for (const MacroFlag &Macro : Flags.Macros)
    if (appliesTo(Macro, TheJob))
      Add(Macro.Undefine ? "-U" : "-D", Macro.Text);
  Add("-Xcompiler", hostFlagsForNvcc(Flags));

  AddIf(Codegen.FastMath, "--use_fast_math");
  AddSwitch("-ftz", Codegen.FlushToZero, Codegen.FastMath);
  AddSwitch("-prec-div", Codegen.PreciseDivision, !Codegen.FastMath);
  AddSwitch("-prec-sqrt", Codegen.PreciseSqrt, !Codegen.FastMath);
  AddSwitch("-fmad", Codegen.FusedMultiplyAdd, true);
  AddIf(Codegen.DeviceDebug, "-G");
  // Clang allows both without being asked.
  AddIf(Flags.RelaxedConstexpr || Flags.ClangCuda, "--expt-relaxed-constexpr");
  AddIf(Flags.ExtendedLambda || Flags.ClangCuda, "--extended-lambda");
  AddIf(Flags.RelocatableDeviceCode, "-rdc=true");
  append_range(Words, Flags.DeviceCodeFlags);
  return Words;
}

static void addStockCudaFlags(const Job &TheJob,
                              std::vector<std::string> &Words) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  // Clang knows no family targets such as sm_100f.
  GpuArch Architecture = TheJob.virtualArchitecture();
  if (Architecture.Suffix == "f")
    Architecture.Suffix.clear();
  append_values(Words, "-x", "cuda", "--cuda-gpu-arch=" + Architecture.name(),
                TheJob.CompiledFor == Side::Device ? "--cuda-device-only"
                                                   : "--cuda-host-only",
                "-nocudainc", "-nocudalib");
  // Naming the headers spares Clang from recognising the toolkit's layout.
  if (const std::optional<Toolkit> &Cuda = TheJob.Source.Cuda) {
    for (const std::string &Dir : Cuda->IncludeDirs)
      append_values(Words, "-isystem", Dir);
    append_values(
        Words, "-include", "__clang_cuda_runtime_wrapper.h", "-Xclang",
        formatv("-target-sdk-version={0}.{1}", Cuda->Major, Cuda->Minor).str());
  }
  const std::pair<bool, StringRef> Switches[] = {
      {Flags.Codegen.FastMath, "-ffast-math"},
      // nvcc's fast math keeps infinities and NaNs.
      {Flags.Codegen.FastMath, "-fno-finite-math-only"},
      {Flags.Codegen.FlushToZero, "-fgpu-flush-denormals-to-zero"},
      {Flags.RelocatableDeviceCode, "-fgpu-rdc"}};
  for (auto [Wanted, Flag] : Switches)
    if (Wanted)
      Words.emplace_back(Flag);
}

static std::vector<std::string> hipCodeFlags(const Job &TheJob) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  std::vector<std::string> Words = {
      "-x", "hip", "--offload-arch=" + TheJob.Architecture.name(),
      TheJob.CompiledFor == Side::Device ? "--offload-device-only"
                                         : "--offload-host-only",
      "-D__HIP_PLATFORM_AMD__=1"};
  // HIP's headers up to version 6 need these, which newer Clangs have dropped.
  for (StringRef Suffix : {"", "__"})
    Words.push_back(formatv("-D__AMDGCN_WAVEFRONT_SIZE{0}={1}", Suffix,
                            TheJob.target().warpSize()));
  const std::pair<bool, StringRef> Switches[] = {
      {Flags.Codegen.FastMath, "-ffast-math"},
      {Flags.Codegen.FlushToZero, "-fgpu-flush-denormals-to-zero"},
      {!Flags.Codegen.FusedMultiplyAdd, "-ffp-contract=off"},
      {Flags.Codegen.WideWaves, "-mwavefrontsize64"}};
  for (auto [Wanted, Flag] : Switches)
    if (Wanted)
      Words.emplace_back(Flag);
  append_range(Words, Flags.HipFlags);
  return Words;
}

static std::vector<std::string> openClCodeFlags(const Job &TheJob) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  std::vector<std::string> Words = {"-x", "cl", "-cl-std=CL1.2"};
  if (TheJob.Architecture.Maker == Vendor::Amd)
    append_values(Words, "--target=amdgcn-amd-amdhsa",
                  "-mcpu=" + TheJob.Architecture.name());
  else
    Words.emplace_back("--target=spir64");
  if (Flags.Codegen.FastMath)
    Words.emplace_back("-cl-fast-relaxed-math");
  if (Flags.Codegen.FlushToZero)
    Words.emplace_back("-cl-denorms-are-zero");
  append_range(Words, Flags.OpenClFlags);
  return Words;
}

std::vector<std::string> amdCodeFlags(const Job &TheJob) {
  return TheJob.Source.Flags.Lang == Language::Hip ? hipCodeFlags(TheJob)
                                                   : openClCodeFlags(TheJob);
}

static std::vector<std::string> stockAmdFlags(const Job &TheJob) {
  const Rocm &Installed = TheJob.Source.Amd;
  std::vector<std::string> Words = amdCodeFlags(TheJob);
  if (TheJob.Source.Flags.Lang == Language::Hip &&
      !Installed.IncludeDir.empty())
    // Without a version, Clang would leave out its own math functions.
    append_values(
        Words, "--rocm-path=" + Installed.Root,
        formatv("--hip-version={0}.{1}.0", Installed.Major, Installed.Minor)
            .str());
  Words.push_back(Installed.DeviceLibraries.empty()
                      ? "-nogpulib"
                      : "--rocm-device-lib-path=" + Installed.DeviceLibraries);
  return Words;
}

std::vector<std::string> clangPreprocessorFlags(const Job &TheJob) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  std::vector<std::string> Words;
  for (auto [Flag, Dirs] : {std::pair("-iquote", &Flags.QuoteIncludeDirs),
                            std::pair("-I", &Flags.IncludeDirs),
                            std::pair("-isystem", &Flags.SystemIncludeDirs)})
    for (const std::string &Dir : *Dirs)
      append_values(Words, Flag, Dir);
  for (const MacroFlag &Macro : Flags.Macros)
    if (appliesTo(Macro, TheJob))
      Words.push_back((Macro.Undefine ? "-U" : "-D") + Macro.Text);
  return Words;
}

std::vector<std::string> stockClangFlags(const Job &TheJob) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  std::vector<std::string> Words;
  if (Flags.Lang == Language::Cuda)
    addStockCudaFlags(TheJob, Words);
  else if (hasDeviceSide(Flags.Lang))
    Words = stockAmdFlags(TheJob);
  else
    Words = {"-x", Flags.Lang == Language::C ? "c" : "c++"};
  bool HasHost = Flags.Lang != Language::OpenCl;
  if (HasHost && !Flags.Standard.empty())
    Words.push_back("-std=" + Flags.Standard);
  append_range(Words, clangPreprocessorFlags(TheJob));
  for (const std::string &Header : Flags.ForcedIncludes)
    append_values(Words, "-include", Header);
  // Clang would apply the host compiler's fast math to device code too.
  for (const std::string &Flag : Flags.HostFlags)
    if (HasHost)
      Words.push_back(Flag == "-ffast-math" ? "-D__FAST_MATH__" : Flag);
  if (HasHost && !hasSystemCxxHeaders() &&
      none_of(Flags.HostFlags, selectsLibrary))
    append_range(Words, hostCompiler().ClangFlags);
  return Words;
}

} // namespace floatclean
