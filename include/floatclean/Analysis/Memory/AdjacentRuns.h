// Finds the narrow accesses of one thread that lie side by side in global
// memory, and that the compiler does not join. `findRunsByFunction` is the
// entry point. With `float *in` and `i = threadIdx.x`:
//
//   in[4 * i] + ... + in[4 * i + 3]   a run of 16 bytes; `in` must be aligned
//   in[2 * i] + in[2 * i + 1]         a run of 8 bytes; likewise
//   in[n * i] + in[n * i + 1]         a run of 8 bytes; `n` must be even too
//   in[i] + in[i + 1]                 no run: every other thread is misaligned
//
// AMD's compiler joins at any alignment, so there a run is left only if another
// access may overlap it or its index may wrap.
//
// A run lies within one neighbourhood of a trace, so no branch or barrier
// divides it. Its elements have one size and leave no gap. Whether it can be
// rewritten is decided in PackRewrite.h.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_ADJACENTRUNS_H
#define FLOATCLEAN_ANALYSIS_MEMORY_ADJACENTRUNS_H

#include "floatclean/Analysis/Memory/AccessPlaces.h"

namespace floatclean {

/// In bytes: the two widths of instruction that are worth joining accesses for.
constexpr int64_t WidestAccess = 16, NarrowestWideAccess = 8;
/// Two halves are also worth joining, since arithmetic takes them as a pair.
constexpr int64_t PairOfHalves = 4;

/// Accesses that fill at least one wide access, which the compiler does not
/// make.
struct AdjacentRun {
  enum class Alignment {
    Proved,
    /// The offset is a multiple of the width; the pointer may be anything.
    NeedsBase,
    /// It also depends on a pitch or an offset that the launch chooses.
    NeedsArguments
  };

  /// In the order in which they run. With stores, the loads of the same
  /// elements are among them.
  std::vector<const MemoryAccess *> Members;
  /// The bytes that they cover, to be compared with `MemoryAccess::start`.
  int64_t Start = 0, End = 0;
  /// Of the wide access, in bytes.
  int64_t Width = 0;
  Alignment Aligned = Alignment::NeedsBase;
  bool Writes = false;
  /// An access between them that may overlap, so that they cannot be joined.
  const MemoryAccess *Obstacle = nullptr;
  /// Whether an unsigned index may wrap between them.
  bool MayWrap = false;

  int64_t elements() const { return (End - Start) / Members.front()->Size; }
};

/// By the function of their `leadingExpression`. Each place in the source has
/// one run, however often it is reached. The runs point into `Memory`.
llvm::MapVector<const DeviceFunction *, std::vector<AdjacentRun>>
findRunsByFunction(const MemoryTraces &Memory);

/// Sets `Obstacle` and `MayWrap`.
void findHindrances(AdjacentRun &Run, const Target &TheTarget);

/// Whether the compiler makes wide accesses of it by itself.
bool isJoined(const AdjacentRun &Run, const Target &TheTarget);

/// What keeps AMD's compiler from joining `Run`, and the cure.
std::string describeHindrance(const AdjacentRun &Run);

/// The struct that an access reads or writes, whole or in part.
struct StructView {
  const clang::RecordDecl *Record = nullptr;
  /// In bytes. `Start` is to be compared with `MemoryAccess::start`.
  int64_t Start = 0, Size = 0, Alignment = 0;

  /// The alignment that would make its accesses wider, or 0 if there is none.
  int64_t wantedAlignment() const;
};

std::optional<StructView> structOf(const MemoryAccess &Part);

} // namespace floatclean

#endif
