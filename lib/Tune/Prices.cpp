#include "Prices.h"
#include "floatclean/Verify/CostModel.h"

namespace floatclean::tune {
namespace {

using verify::Fp64Role;
using verify::OpKind;

CostTable byFormat(double Float, double Pair, double Double, double Unit) {
  return {{{Float * Unit}, {0, Pair * Unit}, {0, 0, Double * Unit}}};
}

/// `Pair` is between float and double-single; `Wide` between float and double.
CostTable conversions(double Pair, double Wide, double PairToWide,
                      double Unit) {
  return {{{0, 0, Wide * Unit},
           {Pair * Unit, 0, PairToWide * Unit},
           {Wide * Unit, PairToWide * Unit, 0}}};
}

/// FP64 instructions: one of a role, and some multiply-adds.
verify::Mix instructions(Fp64Role Role, double MultiplyAdds = 0) {
  verify::Mix Code;
  Code[Role] = 1;
  Code[Fp64Role::MultiplyAdd] += MultiplyAdds;
  Code[OpKind::Fp64] = 1 + MultiplyAdds;
  return Code;
}

/// An access, and the integer work for its address.
verify::Mix access(double StreamedBytes) {
  verify::Mix Code;
  Code[OpKind::Load] = 1;
  Code[OpKind::Int] = 2;
  Code.Memory = Code.OfDoubles = {StreamedBytes, /*Slots=*/2};
  return Code;
}

} // namespace

Prices pricesOn(const Gpu &Card) {
  double Clock = 1e-9 / Card.gigaPerSecond(1);
  auto ClocksOf = [&](const verify::Mix &Code) {
    return verify::price(Code, Card, verify::DataPlace::Cache).Clocks;
  };
  auto PriceOf = [&](const verify::Mix &Code) {
    return byFormat(ClocksOf(inFloat(Code)), ClocksOf(inDoubleSingle(Code)),
                    ClocksOf(Code), Clock);
  };
  const Rates &Rate = Card.PerClock;
  double Slot = 1 / Rate.Issue;
  return {.Add = PriceOf(instructions(Fp64Role::Add)),
          .Multiply = PriceOf(instructions(Fp64Role::Multiply)),
          .Divide = PriceOf(instructions(Fp64Role::DivideSeed, 7)),
          .MathCall = PriceOf(instructions(Fp64Role::MultiplyAdd, 19)),
          .FusedMultiply = byFormat(
              0, ClocksOf(inDoubleSingle(instructions(Fp64Role::Multiply))), 0,
              Clock),
          .Convert = conversions(Slot, 1 / Rate.Convert64,
                                 (2 / Rate.Convert64) + (1 / Rate.Fp64), Clock),
          // Every other access is taken to find its data in the L1 cache.
          .ArrayAccess = PriceOf(access(sizeof(double) / 2.0)),
          .NearAccess = PriceOf(access(0)),
          .Overhead = byFormat(1, 1, 1, Slot * Clock / 2)};
}

Prices pricesOnHost() {
  // In float operations of a few GHz. Double is slower only where the compiler
  // vectorises, in divisions and functions, and through its bytes.
  constexpr double Unit = 0.15e-9;
  return {.Add = byFormat(1, 25, 1.3, Unit),
          .Multiply = byFormat(1, 20, 1.3, Unit),
          .Divide = byFormat(6, 60, 9, Unit),
          .MathCall = byFormat(30, 800, 45, Unit),
          .FusedMultiply = byFormat(1, 20, 1.3, Unit),
          .Convert = conversions(1, 1, 3, Unit),
          .ArrayAccess = byFormat(2, 3, 3, Unit),
          .NearAccess = byFormat(2, 3, 3, Unit),
          .Overhead = byFormat(0.5, 0.5, 0.5, Unit)};
}

} // namespace floatclean::tune
