#ifndef FLOATCLEAN_CORE_CODEGENMODE_H
#define FLOATCLEAN_CORE_CODEGENMODE_H

namespace floatclean {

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

} // namespace floatclean

#endif
