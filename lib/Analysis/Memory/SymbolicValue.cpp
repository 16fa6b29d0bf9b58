#include "floatclean/Analysis/Memory/SymbolicValue.h"
#include "WrappingArithmetic.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/MathExtras.h"
#include <bit>
#include <numeric>

namespace floatclean {
namespace {

constexpr int64_t Prime = (int64_t(1) << 61) - 1;

/// From 0 to `Prime - 1`, for a negative number too.
uint64_t residue(__int128 Number) { return (Number % Prime + Prime) % Prime; }

Multiple multipleOfProduct(Multiple A, Multiple B) {
  auto Sum = [](int X, int Y) {
    return std::min<uint8_t>(X + Y, Multiple::Any);
  };
  return {Sum(A.Proved, B.Proved), Sum(A.Assumed, B.Assumed)};
}

/// Unset where the result is undefined or depends on signedness.
std::optional<int64_t> compute(Operation Op, int64_t A, int64_t B) {
  bool IsShiftable = A >= 0 && B >= 0 && B < 63;
  switch (Op) {
  case Operation::Divide:
    return A >= 0 && B > 0 ? std::optional(A / B) : std::nullopt;
  case Operation::Remainder:
    return A >= 0 && B > 0 ? std::optional(A % B) : std::nullopt;
  case Operation::ShiftLeft:
    return IsShiftable ? std::optional(A << B) : std::nullopt;
  case Operation::ShiftRight:
    return IsShiftable ? std::optional(A >> B) : std::nullopt;
  case Operation::And:
    return A & B;
  case Operation::Or:
    return A | B;
  case Operation::Xor:
    return A ^ B;
  case Operation::Min:
    return std::min(A, B);
  case Operation::Max:
    return std::max(A, B);
  case Operation::Less:
    return A < B;
  case Operation::Equal:
    return A == B;
  }
  llvm_unreachable("every operation is handled");
}

Multiple multipleOfResult(Operation Op, Multiple A, Multiple B) {
  switch (Op) {
  case Operation::And:
    return {std::max(A.Proved, B.Proved), std::max(A.Assumed, B.Assumed)};
  case Operation::ShiftLeft:
    return A;
  case Operation::Remainder:
  case Operation::Or:
  case Operation::Xor:
  case Operation::Min:
  case Operation::Max:
    return commonMultiple(A, B);
  default:
    return Multiple::none();
  }
}

/// Whether `Low` is a constant that fits into the zero bits of `High`.
bool fitsBelow(const SymbolicValue &Low, const SymbolicValue &High) {
  return Low.isConstant() && Low.Constant >= 0 &&
         Low.Constant < (int64_t(1) << High.multiple().Proved);
}

/// The divisor, if the operation divides by a constant and rounds down.
std::optional<int64_t> divisorOf(Operation Op, const SymbolicValue &A,
                                 const SymbolicValue &B) {
  if (!B.isConstant() || B.Constant <= 0)
    return std::nullopt;
  if (Op == Operation::Divide || Op == Operation::Remainder)
    return A.IsNonNegative ? std::optional(B.Constant) : std::nullopt;
  if (Op == Operation::ShiftRight)
    return compute(Operation::ShiftLeft, 1, std::min<int64_t>(B.Constant, 62));
  bool IsMask = llvm::isMask_64(B.Constant) && B.Constant < INT64_MAX;
  return Op == Operation::And && IsMask ? std::optional(B.Constant + 1)
                                        : std::nullopt;
}

/// A new unknown, which is the same for the same operands.
SymbolicValue opaqueResult(Operation Op, const SymbolicValue &A,
                           const SymbolicValue &B) {
  uint8_t Varies = A.Varies | B.Varies;
  Multiple Divisors = multipleOfResult(Op, A.multiple(), B.multiple());
  // What is computed from round arguments alone is taken to be round too.
  if (!Varies)
    Divisors.Assumed = Multiple::Any;
  else if (Op == Operation::Xor)
    Varies |= ByData;
  SymbolicValue Result = SymbolicValue::unknown(
      mixIdentities(mixIdentities(A.identity(), B.identity()), uint64_t(Op)),
      Divisors, Varies);
  Result.Warp = A.Warp.combine(
      B.Warp, [&](int64_t X, int64_t Y) { return compute(Op, X, Y); });
  Result.IsNonNegative =
      A.IsNonNegative && B.IsNonNegative && Op != Operation::ShiftLeft;
  return Result;
}

/// Splits off the part of the constant that carries into no other digit, so
/// that the quotients or remainders of neighbours share a symbol.
SymbolicValue divide(Operation Op, const SymbolicValue &A,
                     const SymbolicValue &B, int64_t Divisor) {
  bool IsQuotient = Op == Operation::Divide || Op == Operation::ShiftRight;
  int64_t Unit = std::gcd(Divisor, int64_t(1) << A.symbolMultiple().Proved);
  int64_t Low = A.Constant & (Unit - 1);
  SymbolicValue Round = A - SymbolicValue::constant(Low);
  Round.IsNonNegative = A.IsNonNegative;
  if (!IsQuotient)
    return opaqueResult(Op, Round, B) + SymbolicValue::constant(Low);
  // In unsigned arithmetic, a negative constant may have wrapped.
  if (Unit != Divisor || Round.Constant < 0)
    return opaqueResult(Op, Round, B);
  // The division is exact, as in `(8 * i + 2) / 2`.
  SymbolicValue Quotient =
      opaqueResult(Op, Round - SymbolicValue::constant(Round.Constant), B);
  uint8_t Zeros = Multiple::of(Divisor).Proved;
  Quotient.Rest = {uint8_t(A.symbolMultiple().Proved - Zeros),
                   uint8_t(A.symbolMultiple().Assumed - Zeros)};
  Quotient = Quotient + SymbolicValue::constant(Round.Constant / Divisor);
  Quotient.IsNonNegative = A.IsNonNegative;
  return Quotient;
}

/// Whether the product mixes bits, as a hash does, and scales no index.
bool scrambles(const SymbolicValue &A, const SymbolicValue &B) {
  return B.isConstant() ? A.Varies && llvm::AbsoluteValue(B.Constant) > 1 << 28
                        : (A.Varies & B.Varies & ByThread) != 0;
}

} // namespace

Multiple Multiple::of(int64_t Number) {
  auto Zeros = std::min<uint8_t>(std::countr_zero(uint64_t(Number)), Any);
  return {Zeros, Zeros};
}

Multiple commonMultiple(Multiple A, Multiple B) {
  return {std::min(A.Proved, B.Proved), std::min(A.Assumed, B.Assumed)};
}

uint64_t mixIdentities(uint64_t A, uint64_t B) {
  return llvm::stable_hash_combine(A, B);
}

SymbolicValue SymbolicValue::constant(int64_t Number) {
  return {.Constant = Number,
          .IsNonNegative = Number >= 0,
          .Warp = WarpSample::constant(Number)};
}

SymbolicValue SymbolicValue::unknown(uint64_t Identity, Multiple Divisors,
                                     uint8_t Varies) {
  // The symbol 0 is kept for constants.
  return {.Symbol = 1 + mixIdentities(Identity, 0) % (Prime - 1),
          .Rest = Divisors,
          .Varies = Varies,
          .Warp = Varies & ByThread ? WarpSample::unknown()
                                    : WarpSample::uniform()};
}

SymbolicValue SymbolicValue::iterationsOf(const clang::Stmt *Loop,
                                          uint64_t Identity) {
  assert(Loop && "a step is that of a loop");
  // The step accounts for all of it, so the rest is 0.
  SymbolicValue Count = unknown(Identity, Multiple::of(0), ByTime);
  Count.Loop = Loop;
  Count.Step = 1;
  Count.IsNonNegative = true;
  Count.Warp = WarpSample::constant(0);
  return Count;
}

Multiple SymbolicValue::symbolMultiple() const {
  return commonMultiple(Rest, Multiple::of(Step));
}

Multiple SymbolicValue::multiple() const {
  return commonMultiple(symbolMultiple(), Multiple::of(Constant));
}

uint64_t SymbolicValue::identity() const {
  return mixIdentities(Symbol, Constant);
}

SymbolicValue operator+(const SymbolicValue &A, const SymbolicValue &B) {
  SymbolicValue Sum{.Symbol = residue(A.Symbol + B.Symbol),
                    .Constant = wrappingAdd(A.Constant, B.Constant),
                    .Rest = commonMultiple(A.Rest, B.Rest),
                    .Varies = uint8_t(A.Varies | B.Varies)};
  if (Sum.isConstant())
    return SymbolicValue::constant(Sum.Constant);
  Sum.Warp = A.Warp + B.Warp;
  Sum.CrossStep = A.CrossStep && B.CrossStep
                      ? std::min(A.CrossStep, B.CrossStep)
                      : A.CrossStep | B.CrossStep;
  Sum.IsNonNegative = A.IsNonNegative && B.IsNonNegative;
  if (A.Loop == B.Loop) {
    Sum.Step = wrappingAdd(A.Step, B.Step);
    Sum.Loop = A.Loop;
    // Two counters of one loop need not advance together.
    if (A.Loop)
      Sum.Rest = commonMultiple(A.symbolMultiple(), B.symbolMultiple());
    return Sum;
  }
  // Only the smaller step is kept, and the other becomes part of the rest.
  bool KeepsA = !B.Loop || (A.Loop && llvm::AbsoluteValue(A.Step) <
                                          llvm::AbsoluteValue(B.Step));
  const SymbolicValue &Kept = KeepsA ? A : B, &Other = KeepsA ? B : A;
  Sum.Loop = Kept.Loop;
  Sum.Step = Kept.Step;
  Sum.Rest = commonMultiple(Sum.Rest, Other.symbolMultiple());
  return Sum;
}

SymbolicValue operator-(const SymbolicValue &A, const SymbolicValue &B) {
  return A + B * SymbolicValue::constant(-1);
}

SymbolicValue operator*(const SymbolicValue &A, const SymbolicValue &B) {
  if (A.isConstant() && !B.isConstant())
    return B * A;
  // (a + c)(b + d) is (ab + ad + bc) + cd, for symbols a and b.
  SymbolicValue Product{.Symbol = residue(__int128(A.Symbol) * B.Symbol +
                                          __int128(A.Symbol) * B.Constant +
                                          __int128(B.Symbol) * A.Constant),
                        .Constant = wrappingMultiply(A.Constant, B.Constant),
                        .Varies = uint8_t(A.Varies | B.Varies)};
  if (Product.isConstant())
    return SymbolicValue::constant(Product.Constant);
  Product.Warp = A.Warp * B.Warp;
  Product.IsNonNegative = A.IsNonNegative && B.IsNonNegative;
  if (scrambles(A, B))
    Product.Varies |= ByData;
  if (B.isConstant()) {
    Product.CrossStep = A.CrossStep * llvm::AbsoluteValue(B.Constant);
    Product.Rest = multipleOfProduct(A.Rest, B.multiple());
    Product.Loop = A.Loop;
    Product.Step = wrappingMultiply(A.Step, B.Constant);
  } else {
    Product.Rest =
        commonMultiple(multipleOfProduct(A.symbolMultiple(), B.multiple()),
                       multipleOfProduct(B.symbolMultiple(), A.multiple()));
  }
  return Product;
}

SymbolicValue apply(Operation Op, const SymbolicValue &A,
                    const SymbolicValue &B) {
  // `i + 1 < i + 2` is known whatever `i` is.
  bool Compares = Op == Operation::Less || Op == Operation::Equal;
  if (Compares ? A.Symbol == B.Symbol : A.isConstant() && B.isConstant())
    if (std::optional<int64_t> Result = compute(Op, A.Constant, B.Constant))
      return SymbolicValue::constant(*Result);
  if (Op == Operation::ShiftLeft && B.isConstant())
    if (std::optional<int64_t> Factor = compute(Op, 1, B.Constant))
      return A * SymbolicValue::constant(*Factor);
  // `4 * i | 1` is `4 * i + 1`.
  if ((Op == Operation::Or || Op == Operation::Xor) &&
      (fitsBelow(A, B) || fitsBelow(B, A)))
    return A + B;
  if (std::optional<int64_t> Divisor = divisorOf(Op, A, B);
      Divisor && !A.isConstant())
    return divide(Op, A, B, *Divisor);
  return opaqueResult(Op, A, B);
}

SymbolicValue convert(const SymbolicValue &Value, unsigned Bits,
                      bool IsSigned) {
  if (Bits >= 64)
    return Value;
  auto Wrap = [&](int64_t Number) -> int64_t {
    return IsSigned ? llvm::SignExtend64(Number, Bits)
                    : Number & llvm::maxUIntN(Bits);
  };
  if (Value.isConstant())
    return SymbolicValue::constant(Wrap(Value.Constant));
  if (Bits >= 32) {
    // In unsigned arithmetic, adding 0xffffffff subtracts one.
    int64_t Excess = Value.Constant - llvm::SignExtend64(Value.Constant, Bits);
    return Excess ? Value - SymbolicValue::constant(Excess) : Value;
  }
  // Indices this short do wrap around.
  SymbolicValue Result = SymbolicValue::unknown(
      mixIdentities(Value.identity(), 2 * Bits + IsSigned), Value.multiple(),
      Value.Varies);
  Result.Warp =
      Value.Warp.combine(WarpSample::constant(0),
                         [&](int64_t Number, int64_t) { return Wrap(Number); });
  return Result;
}

} // namespace floatclean
