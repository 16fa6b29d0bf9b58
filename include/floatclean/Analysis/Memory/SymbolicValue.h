// What is known about an integer or a byte offset in device code: its distance
// from other values, the power of two that divides it, its step in a loop and
// its value in each lane of a warp. With `i = blockIdx.x * 256 + threadIdx.x`:
//
//                Symbol   Constant   symbolMultiple()   Warp
//   4 * i          S         0              4           0, 4, 8, ...
//   (i << 2) | 3   S         3              4           3, 7, 11, ...
//   i / 2          T         0              1           0, 0, 1, ...
//
// The first two have one symbol, so they are 3 apart in every thread. Start
// from `SymbolicValue::constant` and `unknown`, and calculate with `+`, `-`,
// `*`, `apply` and `convert`.
//
// A value has the same small size however long the expression behind it, which
// keeps the address analysis linear. Its unknown part is a polynomial in
// unknowns such as `threadIdx.x`, and `Symbol` is that polynomial's value at
// one fixed pseudo-random point modulo 2^61 - 1: two spellings of one
// polynomial agree there, and different polynomials all but never do. The
// result of any other operation is a new unknown, so `i / 2 * 2 + i % 2` is not
// seen to be `i`; but `(4 * i + 1) % 64` is seen to follow `4 * i % 64`.
// Arithmetic of 32 bits or more is taken not to overflow.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_SYMBOLICVALUE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_SYMBOLICVALUE_H

#include "floatclean/Analysis/Memory/WarpSample.h"

namespace clang {
class Stmt;
} // namespace clang

namespace floatclean {

/// Powers of two that divide a value, as exponents.
struct Multiple {
  /// The exponent of 0, which every number divides.
  static constexpr uint8_t Any = 32;
  uint8_t Proved = Any;
  /// If the sizes, pitches and offsets that a launch passes are round numbers.
  uint8_t Assumed = Any;

  static Multiple of(int64_t Number);
  /// That of a number that takes every value in turn, like `threadIdx.x`.
  static Multiple none() { return {0, 0}; }
  /// That of a number that the launch chooses.
  static Multiple ofArgument() { return {0, Any}; }
  /// Whether `Bytes`, a power of two, always divides the value.
  bool proves(int64_t Bytes) const { return (int64_t(1) << Proved) >= Bytes; }
  /// Whether it does so in a launch with round numbers.
  bool allows(int64_t Bytes) const { return (int64_t(1) << Assumed) >= Bytes; }
};

/// What divides both values, and so their sum.
Multiple commonMultiple(Multiple A, Multiple B);

/// What a value changes with, as bits. `ByTime` covers the iterations of a loop
/// and the contents of memory. `ByData` marks what is no index or size: each
/// thread's own data, and hashes.
enum Variation : uint8_t {
  Invariant = 0,
  ByThread = 1,
  ByBlock = 2,
  ByTime = 4,
  ByData = 8
};

/// Stands for `rest + Step * (iterations of Loop) + Constant`.
struct SymbolicValue {
  /// Identifies all but the constant; 0 if there is nothing else.
  uint64_t Symbol = 0;
  int64_t Constant = 0;
  /// What divides `rest`.
  Multiple Rest;
  /// Of the loops that change the value by a known step, the one with the
  /// smallest. The others are part of `rest`.
  const clang::Stmt *Loop = nullptr;
  int64_t Step = 0;
  /// The least known step from one block to the next, or from one thread to the
  /// next along y or z; 0 if there is none.
  uint64_t CrossStep = 0;
  /// Bits of `Variation`.
  uint8_t Varies = Invariant;
  bool IsNonNegative = false;
  WarpSample Warp;

  static SymbolicValue constant(int64_t Number);
  /// Equal `Identity`s give equal values.
  static SymbolicValue unknown(uint64_t Identity, Multiple Divisors,
                               uint8_t Varies);
  /// How many iterations of `Loop` are over.
  static SymbolicValue iterationsOf(const clang::Stmt *Loop, uint64_t Identity);

  bool isConstant() const { return Symbol == 0; }
  /// What divides the value less its constant.
  Multiple symbolMultiple() const;
  Multiple multiple() const;
  /// A hash that equal values share.
  uint64_t identity() const;
};

uint64_t mixIdentities(uint64_t A, uint64_t B);

SymbolicValue operator+(const SymbolicValue &A, const SymbolicValue &B);
SymbolicValue operator-(const SymbolicValue &A, const SymbolicValue &B);
SymbolicValue operator*(const SymbolicValue &A, const SymbolicValue &B);

/// The operations that are not polynomial. A comparison gives 0 or 1.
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
