#include "floatclean/Analysis/Memory/SymbolicValue.h"
#include "floatclean/Analysis/Memory/SharedBanks.h"
#include "llvm/ADT/STLExtras.h"
#include <gmock/gmock.h>
#include <map>
#include <random>

namespace floatclean {
namespace {

SymbolicValue number(int64_t Number) { return SymbolicValue::constant(Number); }

SymbolicValue threadIndex(unsigned WarpSize = 32) {
  SymbolicValue Index = SymbolicValue::unknown(1, Multiple::none(), ByThread);
  Index.Warp = WarpSample::laneNumbers(WarpSize);
  return Index;
}

SymbolicValue argument() {
  return SymbolicValue::unknown(2, Multiple::ofArgument(), Invariant);
}

/// Values only compare the addresses of loops, so any object can stand for one.
SymbolicValue iterations(unsigned Loop = 0) {
  static const int64_t Loops[2] = {};
  return SymbolicValue::iterationsOf(
      reinterpret_cast<const clang::Stmt *>(&Loops[Loop]), 3 + Loop);
}

std::optional<int64_t> distance(const SymbolicValue &A,
                                const SymbolicValue &B) {
  SymbolicValue Difference = B - A;
  return Difference.isConstant() ? std::optional(Difference.Constant)
                                 : std::nullopt;
}

TEST(SymbolicValue, SpellingsOfOnePolynomialAgree) {
  SymbolicValue I = threadIndex(), N = argument();
  EXPECT_EQ(distance(I * N + N, (I + number(1)) * N), 0);
  EXPECT_EQ(distance((I + N) * (I - N), I * I - N * N + number(5)), 5);
  EXPECT_EQ(distance(I * N, I * I), std::nullopt);
}

TEST(SymbolicValue, ShiftsAndLowBitsArePolynomial) {
  SymbolicValue I = threadIndex();
  SymbolicValue Shifted = apply(Operation::ShiftLeft, I, number(2));
  EXPECT_EQ(distance(number(4) * I, apply(Operation::Or, Shifted, number(3))),
            3);
  // This bit may be set already.
  EXPECT_EQ(distance(Shifted, apply(Operation::Or, Shifted, number(4))),
            std::nullopt);
}

TEST(SymbolicValue, OtherOperationsAgreeOnlyWithThemselves) {
  SymbolicValue I = threadIndex();
  SymbolicValue Half = apply(Operation::Divide, I, number(2));
  EXPECT_EQ(distance(Half, apply(Operation::Divide, I, number(2))), 0);
  EXPECT_EQ(distance(Half, apply(Operation::Remainder, I, number(2))),
            std::nullopt);
}

TEST(SymbolicValue, ArgumentsAreOnlyAssumedToBeRound) {
  Multiple Row = (threadIndex() * argument() * number(4)).multiple();
  EXPECT_TRUE(Row.proves(4));
  EXPECT_FALSE(Row.proves(8));
  EXPECT_TRUE(Row.allows(16));
  EXPECT_FALSE((threadIndex() * number(4)).multiple().allows(8));
}

TEST(SymbolicValue, KeepsTheSmallestStep) {
  SymbolicValue Offset = iterations(0) * number(64) + iterations(1) * number(4);
  EXPECT_EQ(Offset.Loop, iterations(1).Loop);
  EXPECT_EQ(Offset.Step, 4);
  EXPECT_TRUE(Offset.Rest.proves(64));
  EXPECT_FALSE(Offset.symbolMultiple().proves(8));
}

TEST(SymbolicValue, OnlyShortIntegersWrapAround) {
  SymbolicValue I = threadIndex();
  EXPECT_EQ(convert(number(200), 8, true).Constant, -56);
  EXPECT_EQ(distance(I, convert(I + number(0xffffffff), 32, false)), -1);
  SymbolicValue Byte = convert(I + number(250), 8, false);
  EXPECT_EQ(distance(I, Byte), std::nullopt);
  EXPECT_EQ(Byte.Warp.at(7), 1);
}

TEST(SymbolicValue, UndefinedOperationsAreUnknown) {
  EXPECT_FALSE(apply(Operation::Divide, number(1), number(0)).isConstant());
  EXPECT_FALSE(apply(Operation::ShiftLeft, number(1), number(70)).isConstant());
  // Lane 0 divides by zero.
  EXPECT_FALSE(
      apply(Operation::Remainder, number(7), threadIndex()).Warp.isExact());
}

TEST(WarpSample, AnUnknownShiftKeepsTheStride) {
  WarpSample Shifted = ((threadIndex() + argument()) * number(4)).Warp;
  EXPECT_FALSE(Shifted.isExact());
  EXPECT_EQ(Shifted.stride(), 4);
  EXPECT_EQ(argument().Warp.stride(), 0);
  EXPECT_EQ((threadIndex() * argument()).Warp.stride(), std::nullopt);
}

TEST(WarpSample, HasTheWidthOfItsWarp) {
  auto Divided = [](Operation Op, unsigned WarpSize) {
    return apply(Op, threadIndex(WarpSize), number(32)).Warp;
  };
  EXPECT_TRUE(Divided(Operation::Divide, 32).isUniform());
  EXPECT_FALSE(Divided(Operation::Divide, 64).isUniform());
  EXPECT_EQ(Divided(Operation::Remainder, 32).stride(), 1);
  EXPECT_EQ(Divided(Operation::Remainder, 64).stride(), std::nullopt);
  EXPECT_EQ(Divided(Operation::Remainder, 64).at(63), 31);
}

TEST(WarpSample, MasksReachTheLastLane) {
  auto IsOdd = [](int64_t Lane) { return Lane % 2 == 1; };
  EXPECT_EQ(WarpSample::laneNumbers(32).lanesWhere(IsOdd), 0xaaaaaaaaU);
  EXPECT_EQ(WarpSample::laneNumbers(64).lanesWhere(IsOdd), 0xaaaaaaaaaaaaaaaaU);
  EXPECT_EQ(WarpSample::constant(1).lanesWhere(IsOdd), firstLanes(64));
  EXPECT_EQ(firstLanes(0), 0U);
}

WarpRequest floatsAtStride(int64_t Stride, unsigned WarpSize) {
  return {(threadIndex(WarpSize) * number(4 * Stride)).Warp, AllLanes, 4};
}

TEST(SharedBanks, CountsDifferentWordsOfOneBank) {
  SharedBanks Banks(32, 32, 4);
  EXPECT_EQ(Banks.conflictDegree(floatsAtStride(0, 32)), 1U);
  EXPECT_EQ(Banks.conflictDegree(floatsAtStride(3, 32)), 1U);
  EXPECT_EQ(Banks.conflictDegree(floatsAtStride(2, 32)), 2U);
  WarpRequest Column = floatsAtStride(32, 32);
  EXPECT_EQ(Banks.conflictDegree(Column), 32U);
  EXPECT_EQ(Banks.leastPadding(Column, /*Period=*/128, /*ElementSize=*/4), 1);
  Column.Lanes = firstLanes(5);
  EXPECT_EQ(Banks.conflictDegree(Column), 5U);
}

TEST(SharedBanks, FollowsTheWarpAndTheBanks) {
  EXPECT_EQ(SharedBanks(32, 64, 4).conflictDegree(floatsAtStride(2, 32)), 1U);
  EXPECT_EQ(SharedBanks(64, 64, 4).conflictDegree(floatsAtStride(64, 64)), 64U);
  // 32 banks serve a wave of 64 in two halves.
  SharedBanks Banks(64, 32, 4);
  EXPECT_EQ(Banks.conflictDegree(floatsAtStride(1, 64)), 1U);
  WarpRequest Column = floatsAtStride(32, 64);
  Column.Lanes = ~firstLanes(61);
  EXPECT_EQ(Banks.conflictDegree(Column), 3U);
}

/// The thread, the kernel's argument and the loop's iteration.
struct Point {
  int64_t Thread, Argument, Iteration;
};

/// An expression, as the analysis sees it and as it comes out at each point.
struct Expression {
  std::string Text;
  SymbolicValue Symbolic;
  std::vector<int64_t> Real;
};

struct BinaryOperation {
  const char *Name;
  SymbolicValue (*Symbolic)(const SymbolicValue &, const SymbolicValue &);
  /// Unset where C++ does not define it.
  std::optional<int64_t> (*Real)(int64_t, int64_t);
};

template <Operation Op>
SymbolicValue applied(const SymbolicValue &A, const SymbolicValue &B) {
  return apply(Op, A, B);
}

using Result = std::optional<int64_t>;
const BinaryOperation Operations[] = {
    {"+", operator+, [](int64_t A, int64_t B) -> Result { return A + B; }},
    {"-", operator-, [](int64_t A, int64_t B) -> Result { return A - B; }},
    {"*", operator*, [](int64_t A, int64_t B) -> Result { return A * B; }},
    {"/", applied<Operation::Divide>,
     [](int64_t A, int64_t B) { return B ? Result(A / B) : Result(); }},
    {"%", applied<Operation::Remainder>,
     [](int64_t A, int64_t B) { return B ? Result(A % B) : Result(); }},
    {"<<", applied<Operation::ShiftLeft>,
     [](int64_t A, int64_t B) {
       return B >= 0 && B < 32 ? Result(A << B) : Result();
     }},
    {">>", applied<Operation::ShiftRight>,
     [](int64_t A, int64_t B) {
       return B >= 0 && B < 32 ? Result(A >> B) : Result();
     }},
    {"&", applied<Operation::And>,
     [](int64_t A, int64_t B) -> Result { return A & B; }},
    {"|", applied<Operation::Or>,
     [](int64_t A, int64_t B) -> Result { return A | B; }},
    {"^", applied<Operation::Xor>,
     [](int64_t A, int64_t B) -> Result { return A ^ B; }},
    {"min", applied<Operation::Min>,
     [](int64_t A, int64_t B) -> Result { return std::min(A, B); }},
    {"max", applied<Operation::Max>,
     [](int64_t A, int64_t B) -> Result { return std::max(A, B); }},
    {"<", applied<Operation::Less>,
     [](int64_t A, int64_t B) -> Result { return A < B; }},
    {"==", applied<Operation::Equal>,
     [](int64_t A, int64_t B) -> Result { return A == B; }},
    {"+ as signed char",
     [](const SymbolicValue &A, const SymbolicValue &B) {
       return convert(A + B, 8, true);
     },
     [](int64_t A, int64_t B) -> Result { return int8_t(A + B); }},
    {"- as unsigned short",
     [](const SymbolicValue &A, const SymbolicValue &B) {
       return convert(A - B, 16, false);
     },
     [](int64_t A, int64_t B) -> Result { return uint16_t(A - B); }}};

/// Builds random expressions, and holds all that the analysis says of each
/// against its real values. The parameter is the width of the warp.
class RandomExpressions : public testing::TestWithParam<unsigned> {
protected:
  RandomExpressions() {
    // The first points are the warp that `WarpSample` stands for.
    for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
      Points.push_back({Lane, 13, 0});
    for (int Count = 0; Count < 24; ++Count)
      Points.push_back({below(300), below(50), below(20)});
  }

  /// The standard's distributions differ from one library to another.
  int64_t below(int64_t Limit) { return Random() % Limit; }

  Expression leaf(std::string Text, SymbolicValue Symbolic,
                  llvm::function_ref<int64_t(const Point &)> ValueAt) const {
    Expression Leaf{std::move(Text), std::move(Symbolic)};
    for (const Point &At : Points)
      Leaf.Real.push_back(ValueAt(At));
    return Leaf;
  }

  Expression makeLeaf() {
    switch (below(6)) {
    case 0:
    case 1:
      return leaf("thread", threadIndex(WarpSize), std::mem_fn(&Point::Thread));
    case 2:
      return leaf("argument", argument(), std::mem_fn(&Point::Argument));
    case 3:
      return leaf("iteration", iterations(), std::mem_fn(&Point::Iteration));
    default:
      int64_t Number = below(2) ? int64_t(1) << below(6) : below(12) - 3;
      return leaf(std::to_string(Number), number(Number),
                  [&](const Point &) { return Number; });
    }
  }

  /// Unset if it is undefined or overflows an `int` at some point.
  std::optional<Expression> make(unsigned Depth) {
    if (Depth == 0 || below(5) == 0)
      return makeLeaf();
    std::optional<Expression> A = make(Depth - 1), B = make(Depth - 1);
    if (!A || !B)
      return std::nullopt;
    // Half are polynomial, of which the analysis knows most.
    const BinaryOperation &Op =
        Operations[below(below(2) ? 3 : std::size(Operations))];
    Expression Made{"(" + A->Text + " " + Op.Name + " " + B->Text + ")",
                    Op.Symbolic(A->Symbolic, B->Symbolic)};
    for (auto [X, Y] : llvm::zip(A->Real, B->Real)) {
      Result Real = Op.Real(X, Y);
      if (!Real || !llvm::isInt<32>(*Real))
        return std::nullopt;
      Made.Real.push_back(*Real);
    }
    return Made;
  }

  void checkDivisors(const Expression &Made) const {
    const SymbolicValue &Value = Made.Symbolic;
    for (auto [At, Real] : llvm::zip(Points, Made.Real)) {
      int64_t Rest = Real - Value.Constant - Value.Step * At.Iteration;
      ASSERT_EQ(Real % (int64_t(1) << Value.multiple().Proved), 0);
      ASSERT_EQ(Rest % (int64_t(1) << Value.Rest.Proved), 0);
    }
  }

  void checkWarp(const Expression &Made) {
    const WarpSample &Warp = Made.Symbolic.Warp;
    if (!Warp.isUniform() && !Warp.hasKnownSpread())
      return;
    ++KnownSamples;
    int64_t Shift = Warp.isExact() ? 0 : Made.Real[0] - Warp.at(0);
    for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
      ASSERT_EQ(Made.Real[Lane], Warp.at(Lane) + Shift) << "in lane " << Lane;
  }

  /// Values of one symbol must differ by their constants at every point.
  void checkSymbol(const Expression &Made) {
    auto [Entry, IsNew] = BySymbol.try_emplace(Made.Symbolic.Symbol, Made);
    const Expression &Other = Entry->second;
    if (Made.Text == Other.Text)
      return;
    ++SharedSymbols;
    for (auto [Real, OtherReal] : llvm::zip(Made.Real, Other.Real))
      ASSERT_EQ(Real - OtherReal,
                Made.Symbolic.Constant - Other.Symbolic.Constant)
          << "against " << Other.Text;
  }

  const unsigned WarpSize = GetParam();
  /// Seeded, so that a failure can be repeated.
  std::mt19937 Random{WarpSize};
  std::vector<Point> Points;
  std::map<uint64_t, Expression> BySymbol;
  unsigned KnownSamples = 0, SharedSymbols = 0;
};

TEST_P(RandomExpressions, AgreeWithRealIntegers) {
  checkSymbol(leaf("0", number(0), [](const Point &) { return 0; }));
  for (int Count = 0; Count < 5000 && !HasFailure(); ++Count)
    if (std::optional<Expression> Made = make(1 + below(4))) {
      SCOPED_TRACE(Made->Text);
      checkDivisors(*Made);
      checkWarp(*Made);
      checkSymbol(*Made);
    }
  // An analysis that knew nothing would pass all of the above.
  EXPECT_GT(KnownSamples, 3000U);
  EXPECT_GT(SharedSymbols, 1000U);
}

INSTANTIATE_TEST_SUITE_P(Widths, RandomExpressions, testing::Values(32, 64));

} // namespace
} // namespace floatclean
