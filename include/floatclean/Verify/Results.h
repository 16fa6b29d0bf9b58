// What `verify` and `report` have to say: plain data for lib/Output.

#ifndef FLOATCLEAN_VERIFY_RESULTS_H
#define FLOATCLEAN_VERIFY_RESULTS_H

#include "floatclean/Core/FileReport.h"
#include "floatclean/Verify/CostModel.h"
#include "floatclean/Verify/Profile.h"
#include "floatclean/Verify/Verify.h"

namespace floatclean::sass {

struct KernelKey {
  /// The unit that it was compiled in.
  std::string Unit;
  /// Demangled.
  std::string Name;
  std::string Architecture;

  auto operator<=>(const KernelKey &) const = default;
};

struct Verification {
  /// A unit that nvcc rejected has failed, with nvcc's message as the cause.
  std::vector<FileReport> Files;
  std::vector<Finding> Findings;
  /// By verdict. Confirmed findings and unexplained lines come largest first.
  std::vector<Row> Rows;
  /// Every kernel, with the FP64 instructions of all its rows.
  std::map<KernelKey, unsigned> Fp64ByKernel;
  /// ptxas's warnings of double precision, by the user's line.
  std::map<SourceLine, unsigned> Warnings;
  /// Those about its own expansions and about libraries' kernels.
  unsigned WarningsWithoutLine = 0;
  std::vector<std::string> Remarks;
};

struct Assumptions {
  unsigned TripCount = 100;
  DataPlace Data = DataPlace::Dram;
};

/// One kernel on one card.
struct KernelEstimate {
  KernelKey Key;
  /// The architecture of the machine code, which is not the card's if nvcc can
  /// no longer compile for that.
  std::string CompiledFor;
  const Gpu *Card = nullptr;
  SourceLine Where;
  Resources Uses;
  Profile Code;
  Price Now;
  /// The bound if the data were in the cache.
  Pipe BoundInCache = Pipe::Issue;
  std::optional<Rebalance> IdlePipe;

  /// How many findings are confirmed in it.
  unsigned FindingCount = 0;
  Mix FixedWork;
  Price Fixed;
  /// Whether `FixedWork` comes from compiling the fixed source, and not from
  /// counting one float operation for each double one.
  bool FixWasCompiled = false;
  Price AllFloat;
  Price DoubleSingle;

  double gain(const Price &After) const {
    return After.Clocks > 0 ? Now.Clocks / After.Clocks : 1;
  }
  /// With fast FP64 it can only gain by shedding conversions, as float does
  /// too.
  bool doubleSinglePays() const {
    return !Card->hasFastFp64() && gain(DoubleSingle) >= WorthwhileGain;
  }
  /// For a million threads that fill the card.
  double microseconds() const {
    return Now.Clocks * 1e3 / Card->gigaPerSecond(1);
  }
};

struct Report {
  Verification Verified;
  Assumptions Assumed;
  /// Hottest first, for each architecture in the order that was asked for.
  std::vector<KernelEstimate> Kernels;
};

} // namespace floatclean::sass

#endif
