// Finds the device code in the `#if` branches that a parse did not take.
//
//   #if WITH_GPU                       // the guard, which must become true
//   __global__ void k(float *p) {}     // the device code
//   #endif
//
// Such code has no syntax tree, so this goes by words. It counts kernels and
// device lambdas, also if only the greater part of the body was skipped. Other
// device functions are often one of several versions, so they count only in a
// file with no active device code. Smaller branches count if they hold a double
// literal; the caller decides whether to name those.

#ifndef FLOATCLEAN_FRONTEND_GUARDEDKERNELS_H
#define FLOATCLEAN_FRONTEND_GUARDEDKERNELS_H

#include "floatclean/Support/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace floatclean {

/// What a word says of the code that it stands in; later ones say more.
enum class DeviceWord {
  None,
  /// `__device__`, or a macro for it.
  Function,
  /// `__global__`, or a macro for it or for the head of a device lambda.
  Kernel,
  /// A macro for a kernel with its body.
  Definition
};

/// In bytes, from the directive at which the preprocessor starts to skip to the
/// one at which it stops.
struct SkippedText {
  unsigned Begin = 0, End = 0;
};

struct GuardedKernel {
  unsigned Offset = 0;
  /// The index of the outermost `#if` or `#elif` that keeps it out.
  size_t Guard = 0;
  /// What that would have to be.
  bool Wanted = true;
  /// Whether it is only a smaller branch, with a double literal at `Offset`.
  bool IsBranch = false;
};

/// `Skipped` is ascending, and so is the result.
std::vector<GuardedKernel>
findGuardedKernels(llvm::ArrayRef<RawLine> Lines,
                   llvm::ArrayRef<SkippedText> Skipped,
                   llvm::function_ref<DeviceWord(llvm::StringRef)> MeaningOf);

/// A macro that must be set, or must not.
struct Switch {
  llvm::StringRef Macro;
  bool On = true;

  bool operator==(const Switch &) const = default;
};

/// Switches that together give the condition of `Guard` the value `Wanted`.
/// Empty if it is more than a chain of names, `defined` and `!` with either
/// `&&` or `||`.
std::vector<Switch> switchesFor(const RawLine &Guard, bool Wanted);

} // namespace floatclean

#endif
