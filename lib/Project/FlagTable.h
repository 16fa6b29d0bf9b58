// The compiler flags that matter, or whose values must be stepped over.

#ifndef FLOATCLEAN_LIB_PROJECT_FLAGTABLE_H
#define FLOATCLEAN_LIB_PROJECT_FLAGTABLE_H

#include "llvm/ADT/StringRef.h"
#include <optional>

namespace floatclean {

enum class FlagMeaning {
  Ignore,
  Define,
  Undefine,
  Include,
  QuoteInclude,
  SystemInclude,
  ForcedInclude,
  Standard,
  Language,
  Architecture,
  Code,
  GenerateCode,
  FastMath,
  FlushToZero,
  PreciseDivision,
  PreciseSqrt,
  FusedMultiplyAdd,
  DeviceDebug,
  DeviceOptimisation,
  Optimisation,
  RelaxedConstexpr,
  ExtendedLambda,
  Relocatable,
  DefaultStream,
  HostCompiler,
  CudaPath,
  RocmPath,
  DeviceLibraryPath,
  WideWaves,
  Sysroot,
  Triple,
  OpenMP,
  OneSide,
  HostOptions,
  PreprocessorOptions,
  PtxasOptions,
  OptionsFile,
  KeepForHost,
  KeepForDevice,
  KeepForHip,
  KeepForOpenCl,
};

enum class FlagShape {
  /// `-G`
  Bare,
  /// `-std=c++17` or `-std c++17`; also `-Idir`.
  Value,
  /// `--include=a.h` or `--include a.h`, but not `--includea.h`.
  Separate,
  /// As `Value`, and nvcc splits it at commas.
  List,
};

struct FlagMatch {
  FlagMeaning Meaning;
  FlagShape Shape;
  llvm::StringRef Name;
  /// Unset if the value is the next word. A bare flag has `true` or `false`.
  std::optional<llvm::StringRef> Value;
};

std::optional<FlagMatch> matchNvccFlag(llvm::StringRef Word);

/// A flag of Clang or GCC.
std::optional<FlagMatch> matchHostFlag(llvm::StringRef Word);

} // namespace floatclean

#endif
