// Prices an instruction mix on a GPU. Each pipe needs its instructions divided
// by its rate. The pipes overlap, so the busiest one, the issue slots or the
// memory sets the time:
//
//   mix:    64 FP32 and 8 FP64 instructions
//   rates:  128 FP32, 2 FP64 and 128 issue slots a clock
//   price:  4 clocks, bound by FP64
//
// On AMD's cards all arithmetic shares one unit, so its times add up.
//
// Latency, occupancy and bank conflicts are left out, so the ratio of two
// prices is more reliable than either.

#ifndef FLOATCLEAN_VERIFY_COSTMODEL_H
#define FLOATCLEAN_VERIFY_COSTMODEL_H

#include "floatclean/Core/Gpu.h"
#include "floatclean/Verify/Mix.h"

namespace floatclean::verify {

/// In the order in which ties for the bound are settled. Those up to
/// `Half` are arithmetic.
enum class Pipe {
  Fp64,
  Convert64,
  Fp32,
  Int,
  IntMultiply,
  Sfu,
  Half,
  LoadStore,
  Memory,
  Issue
};

struct PipeName {
  Pipe Which;
  /// For JSON.
  llvm::StringRef Key;
  /// For people.
  llvm::StringRef Label;
};

/// In the order of `Pipe`.
inline constexpr std::array<PipeName, 10> PipeNames{{
    {Pipe::Fp64, "fp64", "FP64"},
    {Pipe::Convert64, "convert64", "64-bit conversion"},
    {Pipe::Fp32, "fp32", "FP32"},
    {Pipe::Int, "int", "integer"},
    {Pipe::IntMultiply, "int_multiply", "integer multiply"},
    {Pipe::Sfu, "sfu", "special function"},
    {Pipe::Half, "half", "half"},
    {Pipe::LoadStore, "load_store", "load/store"},
    {Pipe::Memory, "memory", "memory"},
    {Pipe::Issue, "issue", "instruction issue"},
}};

inline const PipeName &nameOf(Pipe Which) {
  const PipeName &Name = PipeNames[static_cast<size_t>(Which)];
  assert(Name.Which == Which && "the names must be in the order of the enum");
  return Name;
}

/// Where the data that a kernel streams through is taken to be.
enum class DataPlace { Dram, Cache };

/// Clocks of one multiprocessor for each thread.
struct Price {
  std::array<double, PipeNames.size()> ByPipe{};
  /// More than any of `ByPipe` when two pipes share the busiest unit.
  double Clocks = 0;
  Pipe Bound = Pipe::Issue;

  double &operator[](Pipe Which) { return ByPipe[static_cast<size_t>(Which)]; }
  double operator[](Pipe Which) const {
    return ByPipe[static_cast<size_t>(Which)];
  }
  /// The part of the time for which a pipe is busy.
  double share(Pipe Which) const {
    return Clocks > 0 ? (*this)[Which] / Clocks : 0;
  }
};

/// What a kernel can reach, which is less than the card's peak.
double bandwidthGBPerSecond(const Gpu &Card, DataPlace Data);

Price price(const Mix &Code, const Gpu &Card, DataPlace Data);

/// `Code` with one float operation for each double one, and half the bytes.
Mix inFloat(const Mix &Code);

/// `Code` with each double operation done on a pair of floats.
Mix inDoubleSingle(const Mix &Code);

/// Sharing the busiest arithmetic pipe's work with an idle one.
struct Rebalance {
  Pipe To;
  /// An upper limit: it takes one instruction there for each one here.
  double Gain;
};

/// Unset if no such sharing is worthwhile.
std::optional<Rebalance> bestRebalance(const Mix &Code, const Gpu &Card,
                                       DataPlace Data);

/// Below this, an estimated gain is within the model's error.
inline constexpr double WorthwhileGain = 1.1;

} // namespace floatclean::verify

#endif
