#include "FlagTable.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean {
namespace {

using enum FlagMeaning;
using enum FlagShape;

struct NvccFlag {
  StringRef Short, Long;
  FlagMeaning Meaning;
  FlagShape Shape;
};

constexpr NvccFlag NvccFlags[] = {
    {"-D", "--define-macro", Define, List},
    {"-U", "--undefine-macro", Undefine, List},
    {"-I", "--include-path", Include, List},
    {"-isystem", "--system-include", SystemInclude, List},
    {"-include", "--pre-include", ForcedInclude, List},
    {"-std", "--std", Standard, Value},
    {"-x", "--x", Language, Value},
    {"-arch", "--gpu-architecture", Architecture, Value},
    {"-code", "--gpu-code", Code, Value},
    {"-gencode", "--generate-code", GenerateCode, Value},
    {"-use_fast_math", "--use_fast_math", FastMath, Bare},
    {"-use-fast-math", "--use-fast-math", FastMath, Bare},
    {"-ftz", "--ftz", FlushToZero, Value},
    {"-prec-div", "--prec-div", PreciseDivision, Value},
    {"-prec-sqrt", "--prec-sqrt", PreciseSqrt, Value},
    {"-fmad", "--fmad", FusedMultiplyAdd, Value},
    {"-G", "--device-debug", DeviceDebug, Bare},
    {"-expt-relaxed-constexpr", "--expt-relaxed-constexpr", RelaxedConstexpr,
     Bare},
    {"-extended-lambda", "--extended-lambda", ExtendedLambda, Bare},
    {"-expt-extended-lambda", "--expt-extended-lambda", ExtendedLambda, Bare},
    {"-rdc", "--relocatable-device-code", Relocatable, Value},
    {"-dc", "--device-c", Relocatable, Bare},
    {"-default-stream", "--default-stream", DefaultStream, Value},
    {"-ccbin", "--compiler-bindir", HostCompiler, Value},
    {"-Xcompiler", "--compiler-options", HostOptions, List},
    {"-Xptxas", "--ptxas-options", PtxasOptions, List},
    {"-optf", "--options-file", OptionsFile, List},
    {"-ftemplate-depth", "--ftemplate-depth", KeepForHost, Value},
    {"-maxrregcount", "--maxrregcount", KeepForDevice, Value},
    {"-dopt", "--dopt", DeviceOptimisation, Value},
    {"-ewp", "--extensible-whole-program", KeepForDevice, Bare},
    {"-restrict", "--restrict", KeepForDevice, Bare},
    {"-extra-device-vectorization", "--extra-device-vectorization",
     KeepForDevice, Bare},
    {"-allow-unsupported-compiler", "--allow-unsupported-compiler",
     KeepForDevice, Bare},
    // Their values can look like flags.
    {"-Xlinker", "--linker-options", Ignore, List},
    {"-Xarchive", "--archive-options", Ignore, List},
    {"-Xnvlink", "--nvlink-options", Ignore, List},
    {"-Xcudafe", "--cudafe-options", Ignore, List},
    {"-Xfatbin", "--fatbin-options", Ignore, List},
    {"-Xcicc", "--cicc-options", Ignore, List},
    {"-run-args", "--run-args", Ignore, List},
};

struct HostFlag {
  /// One that takes a value is a prefix.
  StringRef Name;
  FlagMeaning Meaning;
  FlagShape Shape = Bare;
  StringRef Setting = "true";
};

constexpr HostFlag HostFlags[] = {
    {"-D", Define, Value},
    {"-U", Undefine, Value},
    {"-I", Include, Value},
    {"-iquote", QuoteInclude, Value},
    {"-isystem", SystemInclude, Value},
    {"-idirafter", SystemInclude, Value},
    {"-include-pch", Ignore, Value},
    {"-include", ForcedInclude, Value},
    {"-imacros", ForcedInclude, Value},
    {"-std=", Standard, Value},
    {"--std", Standard, Separate},
    {"--define-macro", Define, Separate},
    {"--undefine-macro", Undefine, Separate},
    {"--include-directory", Include, Separate},
    {"--include-directory-after", SystemInclude, Separate},
    {"-cxx-isystem", SystemInclude, Value},
    {"--include", ForcedInclude, Separate},
    {"--imacros", ForcedInclude, Separate},
    {"--language", Language, Separate},
    {"-Wp,", PreprocessorOptions, Value},
    {"-Xarch_", OneSide, Value},
    {"--sysroot", Sysroot, Separate},
    {"-isysroot", Sysroot, Value},
    {"--target", Triple, Separate},
    {"-target", Triple, Separate},
    {"-O", Optimisation, Bare, "1"},
    {"-O", Optimisation, Value},
    {"-x", Language, Value},
    {"--cuda-gpu-arch=", Architecture, List},
    {"--offload-arch=", Architecture, List},
    {"--cuda-path=", CudaPath, Value},
    {"--amdgpu-target=", Architecture, List},
    {"--rocm-path=", RocmPath, Value},
    {"--hip-path=", RocmPath, Value},
    {"--rocm-device-lib-path=", DeviceLibraryPath, Value},
    {"--hip-device-lib-path=", DeviceLibraryPath, Value},
    {"-mwavefrontsize64", WideWaves},
    {"-mno-wavefrontsize64", WideWaves, Bare, "false"},
    {"-munsafe-fp-atomics", KeepForHip},
    {"-fgpu-approx-transcendentals", KeepForHip},
    {"-fgpu-defer-diag", KeepForHip},
    {"-fno-hip-fp32-correctly-rounded-divide-sqrt", KeepForHip},
    {"-cl-std=", KeepForOpenCl, Value},
    {"-cl-ext=", KeepForOpenCl, Value},
    {"-cl-single-precision-constant", KeepForOpenCl},
    {"-cl-fp32-correctly-rounded-divide-sqrt", KeepForOpenCl},
    {"-cl-finite-math-only", KeepForOpenCl},
    {"-cl-mad-enable", KeepForOpenCl},
    {"-cl-no-signed-zeros", KeepForOpenCl},
    {"-cl-unsafe-math-optimizations", KeepForOpenCl},
    {"-cl-fast-relaxed-math", FastMath},
    {"-cl-denorms-are-zero", FlushToZero},
    {"-cl-opt-disable", DeviceDebug},
    {"-ffast-math", FastMath},
    {"-fno-fast-math", FastMath, Bare, "false"},
    {"-fgpu-flush-denormals-to-zero", FlushToZero},
    {"-fcuda-flush-denormals-to-zero", FlushToZero},
    {"-ffp-contract=off", FusedMultiplyAdd, Bare, "false"},
    {"--cuda-noopt-device-debug", DeviceDebug},
    {"-fgpu-rdc", Relocatable},
    {"-fcuda-rdc", Relocatable},
    {"-fno-gpu-rdc", Relocatable, Bare, "false"},
    {"-Xcuda-ptxas", Ignore, Value},
    {"-Xlinker", Ignore, Value},
    {"-Xassembler", Ignore, Value},
    {"-mllvm", Ignore, Value},
    {"-ftemplate-depth=", KeepForHost, Value},
    {"-fconstexpr-depth=", KeepForHost, Value},
    {"-fopenmp", OpenMP},
    {"-fopenmp=", OpenMP, Value},
    {"-stdlib=", KeepForHost, Value},
    {"-m32", KeepForHost},
    {"-pthread", KeepForHost},
    {"-fno-exceptions", KeepForHost},
    {"-fno-rtti", KeepForHost},
    {"-fms-extensions", KeepForHost},
    {"-nostdinc++", KeepForHost},
    {"-funsigned-char", KeepForHost},
    {"-fsigned-char", KeepForHost},
    {"-fchar8_t", KeepForHost},
    {"-fno-char8_t", KeepForHost},
    {"-march=", KeepForHost, Value},
    {"-msse3", KeepForHost},
    {"-mssse3", KeepForHost},
    {"-msse4.1", KeepForHost},
    {"-msse4.2", KeepForHost},
    {"-mavx", KeepForHost},
    {"-mavx2", KeepForHost},
    {"-mavx512f", KeepForHost},
    {"-mfma", KeepForHost},
    {"-mf16c", KeepForHost},
};

} // namespace

std::optional<FlagMatch> matchNvccFlag(StringRef Word) {
  auto [Name, Rest] = Word.split('=');
  for (const NvccFlag &Flag : NvccFlags) {
    FlagMatch Match{Flag.Meaning, Flag.Shape, Flag.Short};
    bool Named = Name == Flag.Short || Name == Flag.Long;
    if (Flag.Shape == Bare && Named)
      Match.Value = "true";
    else if (Named && Name != Word)
      Match.Value = Rest;
    else if (!Named && Flag.Shape == List && Flag.Short.size() == 2 &&
             Word.starts_with(Flag.Short))
      Match.Value = Word.drop_front(2);
    else if (!Named)
      continue;
    return Match;
  }
  return std::nullopt;
}

std::optional<FlagMatch> matchHostFlag(StringRef Word) {
  for (const HostFlag &Flag : HostFlags) {
    if (Flag.Shape == Bare       ? Word != Flag.Name
        : Flag.Shape == Separate ? Word.split('=').first != Flag.Name
                                 : !Word.starts_with(Flag.Name))
      continue;
    FlagMatch Match{Flag.Meaning, Flag.Shape, Flag.Name};
    if (Flag.Shape == Bare) {
      Match.Value = Flag.Setting;
    } else if (Flag.Name.ends_with("=")) {
      Match.Name = Flag.Name.drop_back();
      Match.Value = Word.drop_front(Flag.Name.size());
    } else if (Word != Flag.Name) {
      Match.Value =
          Word.drop_front(Flag.Name.size() + (Flag.Shape == Separate));
    }
    return Match;
  }
  return std::nullopt;
}

} // namespace floatclean
