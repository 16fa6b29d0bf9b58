// Prices an instruction mix on a GPU. The pipes overlap, so the busiest one,
// the issue slots or the memory sets the time.

#ifndef FLOATCLEAN_VERIFY_COSTMODEL_H
#define FLOATCLEAN_VERIFY_COSTMODEL_H

#include "floatclean/Core/Gpu.h"
#include "floatclean/Verify/Mix.h"

namespace floatclean::sass {

/// In the order in which ties for the bound are settled.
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
  llvm::StringRef Key;
  llvm::StringRef Label;
};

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
  return PipeNames[static_cast<size_t>(Which)];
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

Price price(const Mix &Work, const Gpu &Card, DataPlace Data);

/// `Work` with one float operation for each double one, and half the bytes.
Mix inFloat(const Mix &Work);

/// `Work` with each double operation done on a pair of floats.
Mix inDoubleSingle(const Mix &Work);

/// Sharing the busiest arithmetic pipe's work with an idle one.
struct Rebalance {
  Pipe To;
  /// An upper limit: it takes one instruction there for each one here.
  double Gain;
};

std::optional<Rebalance> bestRebalance(const Mix &Work, const Gpu &Card,
                                       DataPlace Data);

/// Below this, an estimated gain is within the model's error.
inline constexpr double WorthwhileGain = 1.1;

} // namespace floatclean::sass

#endif
