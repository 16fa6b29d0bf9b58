// What is known about an integer or a byte offset in device code.
//
// A value has the same small size however long the expression behind it, which
// keeps the address analysis linear. Its unknown part is a polynomial in
// unknowns such as `threadIdx.x`, and is kept only as that polynomial's value
// at one fixed pseudo-random point modulo 2^61 - 1: two spellings of one
// polynomial agree there, and different polynomials all but never do.
// Arithmetic on indices is taken not to overflow.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_SYMBOLICVALUE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_SYMBOLICVALUE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <array>
#include <cstdint>
#include <memory>
#include <optional>

namespace clang {
class Stmt;
} // namespace clang

namespace floatclean {

constexpr unsigned WarpSize = 32;
using LaneMask = uint32_t;
constexpr LaneMask AllLanes = ~LaneMask(0);

/// A value in the first warp of the first block, in the first iteration of each
/// loop, when the lanes are `threadIdx.x` = 0 to 31.
struct WarpSample {
  using Table = std::array<int64_t, WarpSize>;
  /// Ordered from most to least known. `Shifted` is exact but for one unknown
  /// amount that is added to every lane.
  enum Precision { Exact, Shifted, Unknown };

  Precision Known = Exact;
  int64_t Common = 0;
  std::shared_ptr<const Table> PerLane;

  static WarpSample tabulate(llvm::function_ref<int64_t(unsigned)> ValueOfLane,
                             Precision Known = Exact);
  int64_t at(unsigned Lane) const;
  bool isUniform() const { return Known != Unknown && !PerLane; }
  /// The distance from each lane to the next, if that is one known number.
  std::optional<int64_t> stride() const;
};

/// Powers of two that divide a value, as exponents.
struct Multiple {
  static constexpr uint8_t Any = 32;
  uint8_t Proved = Any;
  /// If the sizes, pitches and offsets that a launch passes are round numbers.
  uint8_t Hoped = Any;

  static Multiple of(int64_t Number);
  /// That of a number that takes every value in turn, like `threadIdx.x`.
  static Multiple none() { return {0, 0}; }
  /// That of a number that the launch chooses.
  static Multiple ofArgument() { return {0, Any}; }
  bool proves(int64_t Bytes) const { return (int64_t(1) << Proved) >= Bytes; }
  bool allows(int64_t Bytes) const { return (int64_t(1) << Hoped) >= Bytes; }
};

Multiple commonMultiple(Multiple A, Multiple B);

/// What a value changes with.
enum Variation : uint8_t { ByThread = 1, ByBlock = 2, ByTime = 4 };

/// `Rest + Step * (iterations of Loop) + Constant`.
struct SymbolicValue {
  /// Identifies all but the constant; 0 if there is nothing else.
  uint64_t Symbol = 0;
  int64_t Constant = 0;
  Multiple Rest;
  /// Of the loops that change the value by a known step, the one with the
  /// smallest.
  const clang::Stmt *Loop = nullptr;
  int64_t Step = 0;
  uint8_t Varies = 0;
  WarpSample Warp;

  static SymbolicValue constant(int64_t Number);
  /// Equal `Identity`s give equal values.
  static SymbolicValue unknown(uint64_t Identity, Multiple Divisors,
                               uint8_t Varies);

  bool isConstant() const { return Symbol == 0; }
  /// What divides the value less its constant.
  Multiple symbolMultiple() const;
  Multiple multiple() const;
  uint64_t identity() const;
};

uint64_t mixIdentities(uint64_t A, uint64_t B);

SymbolicValue operator+(const SymbolicValue &A, const SymbolicValue &B);
SymbolicValue operator-(const SymbolicValue &A, const SymbolicValue &B);
SymbolicValue operator*(const SymbolicValue &A, const SymbolicValue &B);

/// The operations that are not polynomial.
enum class Operation {
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Min,
  Max,
  Less,
  Equal
};

SymbolicValue apply(Operation Op, const SymbolicValue &A,
                    const SymbolicValue &B);

/// `Value` as an integer of `Bits` bits.
SymbolicValue convert(const SymbolicValue &Value, unsigned Bits, bool IsSigned);

} // namespace floatclean

#endif
