// How much work of each kind a piece of machine code does.

#ifndef FLOATCLEAN_VERIFY_MIX_H
#define FLOATCLEAN_VERIFY_MIX_H

#include "llvm/ADT/StringRef.h"
#include <array>

namespace floatclean::verify {

/// Every instruction is of exactly one kind.
enum class OpKind {
  Fp32,
  /// Float comparison, selection, minimum and maximum.
  Fp32Compare,
  Fp64,
  /// A conversion from or to any 64-bit type.
  Convert64,
  /// Integer addition, logic, shift and comparison.
  Int,
  IntMultiply,
  /// Special functions, and the conversions between 32-bit types.
  Sfu,
  Half,
  Tensor,
  Load,
  Store,
  /// Moves, branches, barriers and the like, which only take an issue slot.
  Other
};

struct OpKindName {
  OpKind Kind;
  /// For JSON.
  llvm::StringRef Key;
  /// For people.
  llvm::StringRef Label;
};

inline constexpr std::array<OpKindName, 12> OpKindNames{{
    {OpKind::Fp32, "fp32", "FP32"},
    {OpKind::Fp32Compare, "fp32_compare", "FP32 compare"},
    {OpKind::Fp64, "fp64", "FP64"},
    {OpKind::Convert64, "convert64", "64-bit conversion"},
    {OpKind::Int, "int", "integer"},
    {OpKind::IntMultiply, "int_multiply", "integer multiply"},
    {OpKind::Sfu, "sfu", "special function"},
    {OpKind::Half, "half", "half"},
    {OpKind::Tensor, "tensor", "tensor"},
    {OpKind::Load, "load", "load"},
    {OpKind::Store, "store", "store"},
    {OpKind::Other, "other", "other"},
}};

/// What an FP64 instruction does, as far as its replacement's cost differs.
enum class Fp64Role {
  Add,
  Multiply,
  MultiplyAdd,
  Compare,
  /// The first step of a division or a reciprocal.
  DivideSeed,
  /// The first step of a square root or its reciprocal.
  SqrtSeed,
  /// Between float and double.
  FloatConversion,
  /// Between an integer and double, or a rounding.
  IntConversion,
  /// An atomic or a matrix operation. This stays last: it sizes `Mix::Roles`.
  Other
};

/// Accesses are 1, 2, 4, 8, 16 or 32 bytes wide: 2 to the power of the index.
/// One of 12 bytes counts as one of 16.
using CountsByWidth = std::array<double, 6>;

/// The cost of memory accesses, apart from issuing them.
struct Traffic {
  /// Bytes that no other thread is taken to share. No cache saves them, so they
  /// count against the memory's bandwidth.
  double StreamedBytes = 0;
  /// Four-byte slots of the load/store unit.
  double Slots = 0;
  double Accesses = 0;

  void add(const Traffic &Other, double Times = 1);
};

enum class Sharing {
  /// Each thread has its own data.
  None,
  /// Many blocks read the same data, or it is a look-up table.
  AcrossBlocks,
  /// All threads of a block use one address.
  Broadcast
};

/// What an address or another value depends on: a set of these.
enum Dependence : uint8_t {
  ThreadIndex = 1,
  /// Along x; or along any axis, if the back end does not tell them apart.
  BlockIndex = 2,
  /// Loaded data that differs between threads.
  ThreadData = 4,
  /// The address of a `__device__` variable.
  Variable = 8,
  BlockIndexY = 16,
  BlockIndexZ = 32,
  AnyBlockIndex = BlockIndex | BlockIndexY | BlockIndexZ,
};

/// Both are sets of `Dependence`s. `UsedAxes` has the block indices that the
/// kernel reads.
Sharing sharingOf(uint8_t Address, uint8_t UsedAxes);

struct Access {
  /// `Load` or `Store`.
  OpKind Kind;
  unsigned Bytes;
  Sharing Shared;
  bool IsGlobal;
  /// Whether it moves an operand or a result of FP64 code.
  bool MovesDoubles;
};

/// Counts for one thread. They are fractions where loops are weighted.
struct Mix {
  using CountsByKind = std::array<double, OpKindNames.size()>;
  CountsByKind Kinds{};
  /// The part of `Kinds` that divides integers of more than 32 bits.
  CountsByKind OfWideDivisions{};
  double WideDivisions = 0;
  std::array<double, static_cast<size_t>(Fp64Role::Other) + 1> Roles{};
  CountsByWidth Loads{};
  CountsByWidth Stores{};
  Traffic Memory;
  /// The part of `Memory` that moves the operands and results of FP64 code.
  Traffic OfDoubles;
  /// The parts of `Memory` that are global, and not at one address in all
  /// lanes.
  Traffic OfLaneLoads, OfLaneStores;
  /// The shifts and comparisons among `Int`.
  double Shifts = 0;
  /// The instructions among `Fp32` that give two results.
  double PackedFp32 = 0;
  /// The moves among `Other` that set up operands of FP64 instructions.
  double MovesOfDoubles = 0;

  double &operator[](OpKind Kind) { return Kinds[static_cast<size_t>(Kind)]; }
  double operator[](OpKind Kind) const {
    return Kinds[static_cast<size_t>(Kind)];
  }
  double &operator[](Fp64Role Role) { return Roles[static_cast<size_t>(Role)]; }
  double operator[](Fp64Role Role) const {
    return Roles[static_cast<size_t>(Role)];
  }

  double instructions() const;
  double fp64Instructions() const;
  void add(const Mix &Other, double Times = 1);
  /// Adds its width and its traffic, but not the instruction.
  void addAccess(const Access &New);
};

} // namespace floatclean::verify

#endif
