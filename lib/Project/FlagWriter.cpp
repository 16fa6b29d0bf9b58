#include "floatclean/Project/FlagWriter.h"
#include "llvm/ADT/STLExtras.h"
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

std::vector<std::string> nvccFlags(const Job &TheJob) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  const CodegenMode &Codegen = Flags.Codegen;
  std::vector<std::string> Words = {"-x", "cu",
                                    "-arch=" + TheJob.Architecture.name()};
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

  StringRef Version = StringRef(Flags.Standard).split("++").second;
  AddIf(!Version.empty(), ("-std=c++" + Version).str());
  AddIf(!Flags.HostCompiler.empty(), "-ccbin=" + Flags.HostCompiler);
  for (const std::string &Dir : Flags.QuoteIncludeDirs)
    Add("-Xcompiler", "-iquote\"" + Dir + '"');
  AddPaths("-I", Flags.IncludeDirs);
  AddPaths("-isystem", Flags.SystemIncludeDirs);
  AddPaths("-include", Flags.ForcedIncludes);
  for (const MacroFlag &Macro : Flags.Macros)
    Add(Macro.Undefine ? "-U" : "-D", Macro.Text);
  Add("-Xcompiler", Flags.HostFlags);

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
  GpuArch Architecture = TheJob.Architecture;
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

std::vector<std::string> clangPreprocessorFlags(const CompileFlags &Flags) {
  std::vector<std::string> Words;
  for (auto [Flag, Dirs] : {std::pair("-iquote", &Flags.QuoteIncludeDirs),
                            std::pair("-I", &Flags.IncludeDirs),
                            std::pair("-isystem", &Flags.SystemIncludeDirs)})
    for (const std::string &Dir : *Dirs)
      append_values(Words, Flag, Dir);
  for (const MacroFlag &Macro : Flags.Macros)
    Words.push_back((Macro.Undefine ? "-U" : "-D") + Macro.Text);
  return Words;
}

std::vector<std::string> stockClangFlags(const Job &TheJob) {
  const CompileFlags &Flags = TheJob.Source.Flags;
  std::vector<std::string> Words;
  if (Flags.Lang == Language::Cuda)
    addStockCudaFlags(TheJob, Words);
  else
    Words = {"-x", Flags.Lang == Language::C ? "c" : "c++"};
  if (!Flags.Standard.empty())
    Words.push_back("-std=" + Flags.Standard);
  append_range(Words, clangPreprocessorFlags(Flags));
  for (const std::string &Header : Flags.ForcedIncludes)
    append_values(Words, "-include", Header);
  append_range(Words, Flags.HostFlags);
  return Words;
}

} // namespace floatclean
