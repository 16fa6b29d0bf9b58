// The rates of each GPU architecture, and one card that stands for it.

#ifndef FLOATCLEAN_CORE_GPU_H
#define FLOATCLEAN_CORE_GPU_H

#include "floatclean/Core/Target.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace floatclean {

/// Results per clock on one multiprocessor. `Issue` counts instructions of any
/// kind, `Shift` shifts and comparisons, `Half` pairs of halves, and
/// `LoadStore` four-byte accesses and shuffles.
struct Rates {
  double Issue, Fp32, Fp64, Convert64, Sfu, Int, Shift, IntMultiply, Half,
      LoadStore;
  /// Whether half arithmetic takes turns with FP32.
  bool HalfOnFp32 = false;
};

struct Gpu {
  llvm::StringRef Architecture;
  llvm::StringRef Card;
  unsigned Multiprocessors;
  double ClockGHz;
  double DramGBPerSecond;
  Rates PerClock;
  /// Whether some figures are guessed from a related architecture.
  bool Unconfirmed = false;

  /// AMD's cards do all arithmetic in one vector unit, so its kinds take turns.
  /// No such card was measured.
  bool hasOneVectorUnit() const { return Architecture.starts_with("gfx"); }
  bool hasFastFp64() const { return PerClock.Fp32 <= 4 * PerClock.Fp64; }

  /// Turns a rate of one multiprocessor into 10^9 a second on the whole card.
  double gigaPerSecond(double Rate) const {
    return Rate * Multiprocessors * ClockGHz;
  }
};

/// The error lists the known architectures.
llvm::Expected<const Gpu &> findGpu(const GpuArch &Architecture);
llvm::Expected<const Gpu &> findGpu(llvm::StringRef Name);

} // namespace floatclean

#endif
