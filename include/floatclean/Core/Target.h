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

enum class Vendor { Nvidia, Amd };

enum class Language { Cuda, Cxx, C, Hip, OpenCl };

inline bool hasDeviceSide(Language Lang) {
  return Lang != Language::Cxx && Lang != Language::C;
}

/// As in `sm_86`, `sm_90a` or `gfx90a`. The default serves CUDA projects that
/// name none.
struct GpuArch {
  Vendor Maker = Vendor::Nvidia;
  /// 86 for `sm_86`, and 0x90a for `gfx90a`.
  unsigned Number = 86;
  /// `a` for code that needs exactly this GPU, `f` for its family, else empty.
  std::string Suffix;

  /// Also reads `compute_90a`, `lto_90a` and `gfx90a:xnack-`. `native` and
  /// `all` give nothing.
  static std::optional<GpuArch> parse(llvm::StringRef Name);
  /// For a project that names none of this vendor's.
  static GpuArch defaultOf(Vendor Maker);
  std::string name() const;

  /// Whether it is one of AMD's Radeon line, from gfx10 on.
  bool isRdna() const { return Maker == Vendor::Amd && Number >= 0x1000; }

  auto operator<=>(const GpuArch &) const = default;
};

/// The options that decide which instructions a piece of source becomes.
/// `--use_fast_math` is already resolved into the fields that it implies.
struct CodegenMode {
  /// `powf` and its kin are replaced by their fast intrinsics.
  bool FastMath = false;
  bool FlushToZero = false;
  bool PreciseDivision = true;
  bool PreciseSqrt = true;
  bool FusedMultiplyAdd = true;
  /// nvcc's `-G` or Clang's `-O0`: nothing is optimised.
  bool DeviceDebug = false;
  /// `-mwavefrontsize64`, which widens the waves of a Radeon card.
  bool WideWaves = false;

  bool operator==(const CodegenMode &) const = default;
};

/// Each folds other expressions.
enum class Optimizer { Nvcc, NvccFromSm100, Clang };

struct Target {
  GpuArch Architecture;
  CodegenMode Codegen;
  Language Lang = Language::Cuda;

  /// How many threads run in lockstep.
  unsigned warpSize() const;
  /// Shared memory is dealt out to this many banks, `bankBytes` to each in
  /// turn.
  unsigned bankCount() const;
  /// The least that one access to global memory moves.
  unsigned sectorBytes() const {
    return Architecture.Maker == Vendor::Amd ? 64 : 32;
  }
  unsigned bankBytes() const { return 4; }
  Optimizer optimizer() const;
  /// Whether the compiler joins adjacent accesses at any alignment.
  bool joinsUnaligned() const { return Architecture.Maker == Vendor::Amd; }

  /// Whether the checks find the same in one tree for both.
  bool isJudgedLike(const Target &Other) const;
};

} // namespace floatclean

#endif
