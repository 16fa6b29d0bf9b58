// What device code is compiled for: a vendor's architecture and a
// floating-point mode. The analyses ask it for whatever differs from one GPU to
// another.

#ifndef FLOATCLEAN_CORE_TARGET_H
#define FLOATCLEAN_CORE_TARGET_H

#include "llvm/ADT/StringRef.h"
#include <compare>
#include <optional>
#include <string>

namespace floatclean {

enum class Vendor { Nvidia };

/// As in `sm_86` or `sm_90a`. The default serves projects that name none.
struct GpuArch {
  Vendor Maker = Vendor::Nvidia;
  /// 86 for `sm_86`.
  unsigned Number = 86;
  /// `a` for code that needs exactly this GPU, `f` for its family, else empty.
  std::string Suffix;

  /// Also reads `compute_90a` and `lto_90a`. `native` and `all` give nothing.
  static std::optional<GpuArch> parse(llvm::StringRef Name);
  std::string name() const;

  auto operator<=>(const GpuArch &) const = default;
};

/// The nvcc options that decide which instructions a piece of source becomes.
/// `--use_fast_math` is already resolved into the fields that it implies.
struct CodegenMode {
  /// `powf` and its kin are replaced by their fast intrinsics.
  bool FastMath = false;
  bool FlushToZero = false;
  bool PreciseDivision = true;
  bool PreciseSqrt = true;
  bool FusedMultiplyAdd = true;
  /// `-G`: nothing is optimised.
  bool DeviceDebug = false;

  bool operator==(const CodegenMode &) const = default;
};

struct Target {
  GpuArch Architecture;
  CodegenMode Codegen;

  /// How many threads run in lockstep.
  unsigned warpSize() const { return 32; }
  /// Shared memory is dealt out to this many banks, `bankBytes` to each in
  /// turn.
  unsigned bankCount() const { return 32; }
  unsigned bankBytes() const { return 4; }
  /// From sm_100 on nvcc uses a newer optimiser, which folds other expressions.
  bool usesNewOptimizer() const { return Architecture.Number >= 100; }
};

} // namespace floatclean

#endif
