// What `verify` and `report` have to say: plain data for lib/Output.

#ifndef FLOATCLEAN_VERIFY_RESULTS_H
#define FLOATCLEAN_VERIFY_RESULTS_H

#include "floatclean/Core/FileReport.h"
#include "floatclean/Core/Finding.h"
#include "floatclean/Verify/Backend.h"
#include "floatclean/Verify/CostModel.h"

namespace floatclean::verify {

/// Rows are sorted in this order, which is from most to least urgent.
enum class Verdict {
  /// A finding explains the instructions.
  Confirmed,
  /// FP64 that the checks missed.
  Unexplained,
  /// Declared double, or a finding that the user turned off.
  Deliberate,
  /// A library's own FP64.
  Library,
  /// A finding that costs nothing in this build.
  Folded
};

llvm::StringRef nameOf(Verdict Which);

/// Whether the instructions are a cost that the user did not ask for and can
/// remove.
inline bool needsAttention(Verdict Which) {
  return Which == Verdict::Confirmed || Which == Verdict::Unexplained;
}

/// The `Detail` of a row that is deliberate only through a template argument.
inline constexpr llvm::StringLiteral InstantiatedForDouble =
    "instantiated for double";

/// What one line of source became in one kernel.
struct Row {
  Verdict Outcome = Verdict::Unexplained;
  SourceLine Where;
  /// Empty for a folded finding.
  std::string Kernel;
  GpuArch Architecture;
  /// FP64 instructions; for a memory finding, the accesses that are too narrow.
  unsigned Instructions = 0;
  /// Indices of the findings that explain it. Only confirmed and folded rows
  /// have any, and those have at least one.
  std::vector<unsigned> Findings;
  /// The library function or header, or why it is deliberate or folded.
  std::string Detail;
  /// How to do without a library function's FP64, if there is a way.
  std::string Advice;
  std::map<std::string, unsigned> Opcodes;
  /// Whether it is about the width of accesses, and not about FP64.
  bool IsAboutMemory = false;
};

struct KernelKey {
  /// The unit that it was compiled in.
  std::string Unit;
  /// Demangled.
  std::string Name;
  GpuArch Architecture;

  /// By the text of each field, as the rows are sorted too.
  bool operator<(const KernelKey &Other) const;
};

/// A toolchain's own warnings of double precision.
struct DoubleWarnings {
  /// The program that gave them.
  std::string Tool;
  /// By the innermost of the user's lines.
  std::map<SourceLine, unsigned> ByLine;
  /// Those about the tool's own expansions and about libraries' kernels.
  unsigned WithoutLine = 0;
};

struct Verification {
  /// A unit that did not compile has failed, with the compiler's message as the
  /// cause.
  std::vector<FileReport> Files;
  std::vector<Finding> Findings;
  /// By verdict. Confirmed findings and unexplained lines come largest first.
  std::vector<Row> Rows;
  /// Every kernel, with the FP64 instructions of all its rows.
  std::map<KernelKey, unsigned> Fp64ByKernel;
  DoubleWarnings Warnings;
  std::vector<std::string> Remarks;
  /// For each vendor that was compiled for.
  std::map<Vendor, ToolNames> Tools;

  const ToolNames &toolsFor(const GpuArch &Architecture) const;
};

/// What the cost model cannot read from the code.
struct Assumptions {
  unsigned TripCount = 100;
  DataPlace Data = DataPlace::Dram;
};

/// Mending all of a kernel's findings of one kind.
struct Change {
  enum Kind { Fp64, Coalescing, Widening, Division };
  Kind What = Fp64;
  /// The costliest of the findings' lines.
  SourceLine Where;
  /// What it adds to the kernel's mix; mostly below 0.
  Mix Difference;
  Price After;
};

struct ChangeName {
  /// For JSON.
  llvm::StringRef Key;
  /// For people.
  llvm::StringRef Label;
};

/// In the order of `Change::Kind`.
inline constexpr std::array<ChangeName, 4> ChangeNames{
    {{"fix", "remove FP64"},
     {"coalesce", "coalesce"},
     {"widen", "widen accesses"},
     {"divide_in_32_bits", "divide in 32 bits"}}};

/// One kernel on one card.
struct KernelEstimate {
  KernelKey Key;
  /// The architecture of the machine code. It is not the card's if the compiler
  /// no longer supports that.
  GpuArch CompiledFor;
  const Gpu *Card = nullptr;
  SourceLine Where;
  RegisterUse Registers;
  Profile Code;
  /// `Code` in all, with the traffic that its findings waste.
  Mix Total;
  Price Now;
  /// The bound if the data were in the cache.
  Pipe BoundInCache = Pipe::Issue;
  std::optional<Rebalance> IdlePipe;

  /// How many findings are confirmed in it.
  unsigned FindingCount = 0;
  Mix FixedMix;
  Price Fixed;
  /// Whether `FixedMix` comes from compiling the fixed source, and not from
  /// counting one float operation for each double one.
  bool FixWasCompiled = false;
  /// The one that gains most alone comes first.
  std::vector<Change> Changes;
  Price AllChanged;
  Mix FloatMix;
  Price AllFloat;
  Price DoubleSingle;

  double gain(const Price &After) const {
    return After.Clocks > 0 ? Now.Clocks / After.Clocks : 1;
  }
  double gainOfAllChanges() const { return gain(AllChanged); }
  /// Never with fast FP64: there its only gain is to shed conversions, which
  /// plain float does too.
  bool doubleSinglePays() const {
    return !Card->hasFastFp64() && gain(DoubleSingle) >= WorthwhileGain;
  }
  /// For a million threads that fill the card.
  double microseconds() const {
    return Now.Clocks * 1e3 / Card->gigaPerSecond(1);
  }
  /// The loop's innermost line, or the kernel's if it has none.
  const SourceLine &lineOf(const LoopProfile &Loop) const {
    return Loop.Where.empty() ? Where : Loop.Where.front();
  }
};

enum class KernelOrder { Gain, Time };

struct Report {
  Verification Verified;
  Assumptions Assumed;
  KernelOrder Order = KernelOrder::Time;
  /// Whether the user chose the kernels by name.
  bool IsFiltered = false;
  /// For each architecture in the order that was asked for.
  std::vector<KernelEstimate> Kernels;
};

} // namespace floatclean::verify

#endif
