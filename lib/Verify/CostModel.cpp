#include "floatclean/Verify/CostModel.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean::verify {

/// The share of the DRAM's peak that a simple streaming kernel reaches.
static constexpr double DramEfficiency = 0.8;
/// What the L2 cache gives one multiprocessor in a clock.
static constexpr double CacheBytesPerClock = 20;

double bandwidthGBPerSecond(const Gpu &Card, DataPlace Data) {
  double Dram = DramEfficiency * Card.DramGBPerSecond;
  return Data == DataPlace::Dram
             ? Dram
             : std::max(Dram, Card.gigaPerSecond(CacheBytesPerClock));
}

/// Fills in `ByPipe` alone.
static Price priceEachPipe(const Mix &Code, const Gpu &Card, DataPlace Data) {
  const Rates &Rate = Card.PerClock;
  Price P;
  P[Pipe::Fp64] = Code[OpKind::Fp64] / Rate.Fp64;
  P[Pipe::Convert64] = Code[OpKind::Convert64] / Rate.Convert64;
  P[Pipe::Fp32] = (Code[OpKind::Fp32] + Code.PackedFp32) / Rate.Fp32;
  P[Pipe::Int] = ((Code[OpKind::Int] - Code.Shifts) / Rate.Int) +
                 ((Code.Shifts + Code[OpKind::Fp32Compare]) / Rate.Shift);
  P[Pipe::IntMultiply] = Code[OpKind::IntMultiply] / Rate.IntMultiply;
  P[Pipe::Sfu] = Code[OpKind::Sfu] / Rate.Sfu;
  P[Pipe::Half] = Code[OpKind::Half] / Rate.Half;
  P[Pipe::LoadStore] = Code.Memory.Slots / Rate.LoadStore;
  P[Pipe::Memory] = Code.Memory.StreamedBytes * Card.gigaPerSecond(1) /
                    bandwidthGBPerSecond(Card, Data);
  P[Pipe::Issue] = Code.instructions() / Rate.Issue;
  return P;
}

/// All arithmetic takes turns, and its largest part names the bound.
static Price withOneVectorUnit(Price P) {
  P.Bound = Pipe::Fp64;
  for (const PipeName &Name : PipeNames) {
    Pipe Which = Name.Which;
    bool IsArithmetic = Which <= Pipe::Half;
    if (P[Which] > (IsArithmetic ? P[P.Bound] : P.Clocks))
      P.Bound = Which;
    P.Clocks =
        IsArithmetic ? P.Clocks + P[Which] : std::max(P.Clocks, P[Which]);
  }
  return P;
}

Price price(const Mix &Code, const Gpu &Card, DataPlace Data) {
  const Rates &Rate = Card.PerClock;
  Price P = priceEachPipe(Code, Card, Data);
  if (Card.hasOneVectorUnit())
    return withOneVectorUnit(P);
  // 64-bit conversions take turns with FP64 arithmetic where that is slow, and
  // with the special functions elsewhere.
  Pipe Partner = Rate.Convert64 == Rate.Fp64 ? Pipe::Fp64 : Pipe::Sfu;
  auto Consider =
      [&](std::initializer_list<std::pair<Pipe, double>> TakingTurns) {
        double Clocks = 0;
        for (auto [Which, Own] : TakingTurns)
          Clocks += Own;
        if (Clocks > P.Clocks) {
          P.Clocks = Clocks;
          P.Bound = llvm::max_element(TakingTurns, llvm::less_second())->first;
        }
      };
  Consider({{Partner, P[Partner]}, {Pipe::Convert64, P[Pipe::Convert64]}});
  // The FP32 pipe also multiplies integers, and on newer cards computes halves.
  Consider({{Pipe::Fp32, P[Pipe::Fp32]},
            {Pipe::IntMultiply, Code[OpKind::IntMultiply] / Rate.Fp32},
            {Pipe::Half, Rate.HalfOnFp32 ? P[Pipe::Half] : 0}});
  for (const PipeName &Name : PipeNames)
    Consider({{Name.Which, P[Name.Which]}});
  // Where FP32 can fill every issue slot, the slots always run out first. Name
  // the pipe that fills most of them.
  if (P.Bound == Pipe::Issue && P[Pipe::Fp32] > P.Clocks / 2)
    P.Bound = Pipe::Fp32;
  return P;
}

/// Takes out the FP64 instructions that have a counterpart in float.
static Mix withoutFp64(const Mix &Code) {
  Mix Result = Code;
  Result[OpKind::Fp64] = 0;
  Result[OpKind::Convert64] =
      std::max(0.0, Code[OpKind::Convert64] - Code[Fp64Role::FloatConversion] -
                        Code[Fp64Role::IntConversion]);
  Result[OpKind::Sfu] += Code[Fp64Role::IntConversion];
  // A float constant fits into the instruction that uses it.
  Result[OpKind::Other] -= std::min(Code[OpKind::Other], Code.MovesOfDoubles);
  Result.MovesOfDoubles = 0;
  Result.Roles = {};
  return Result;
}

Mix inFloat(const Mix &Code) {
  Mix Result = withoutFp64(Code);
  Result[OpKind::Fp32] += Code[OpKind::Fp64] - Code[Fp64Role::Compare];
  Result[OpKind::Fp32Compare] += Code[Fp64Role::Compare];
  Result.Memory.StreamedBytes -= Code.OfDoubles.StreamedBytes / 2;
  Result.Memory.Slots -= Code.OfDoubles.Slots / 2;
  Result.OfDoubles = {};
  return Result;
}

namespace {

struct PairCost {
  Fp64Role Role;
  /// FP32 instructions that the operation takes on a pair of floats.
  double Instructions;
  /// FP64 multiply-adds that refine the seed, and that the pair does without.
  double Refinements = 0;
};

/// As runtime/double_single.h compiles by default.
constexpr PairCost PairCosts[] = {
    {Fp64Role::Add, 23},           {Fp64Role::Multiply, 12},
    {Fp64Role::MultiplyAdd, 35},   {Fp64Role::Compare, 3},
    {Fp64Role::DivideSeed, 36, 7}, {Fp64Role::SqrtSeed, 16, 4},
    {Fp64Role::IntConversion, 4},
};

} // namespace

Mix inDoubleSingle(const Mix &Code) {
  Mix Operations = Code;
  double &MultiplyAdds = Operations[Fp64Role::MultiplyAdd];
  for (const PairCost &Cost : PairCosts)
    MultiplyAdds =
        std::max(0.0, MultiplyAdds - Cost.Refinements * Code[Cost.Role]);
  Mix Result = withoutFp64(Code);
  for (const PairCost &Cost : PairCosts)
    Result[OpKind::Fp32] += Cost.Instructions * Operations[Cost.Role];
  return Result;
}

std::optional<Rebalance> bestRebalance(const Mix &Code, const Gpu &Card,
                                       DataPlace Data) {
  struct ArithmeticPipe {
    Pipe Which;
    OpKind Kind;
    double Rate;
    /// Whether it can do any arithmetic, and so take work from the others.
    bool IsGeneral = false;
  };
  const Rates &Rate = Card.PerClock;
  const ArithmeticPipe Pipes[] = {
      {Pipe::Fp32, OpKind::Fp32, Rate.Fp32, /*IsGeneral=*/true},
      {Pipe::Int, OpKind::Int, Rate.Int, /*IsGeneral=*/true},
      {Pipe::Fp64, OpKind::Fp64, Rate.Fp64, /*IsGeneral=*/true},
      {Pipe::IntMultiply, OpKind::IntMultiply, Rate.IntMultiply},
      {Pipe::Sfu, OpKind::Sfu, Rate.Sfu},
      {Pipe::Half, OpKind::Half, Rate.Half}};
  Price Now = price(Code, Card, Data);
  const ArithmeticPipe *From =
      llvm::find_if(Pipes, [&](const ArithmeticPipe &Each) {
        return Each.Which == Now.Bound;
      });
  // Moving FP64 work is a change of type, which is priced on its own.
  if (From == std::end(Pipes) || From->Which == Pipe::Fp64 ||
      Card.hasOneVectorUnit())
    return std::nullopt;

  std::optional<Rebalance> Best;
  for (const ArithmeticPipe &To : Pipes) {
    // Move just enough for both pipes to finish together.
    double Moved =
        std::min(Code[From->Kind], (Now[From->Which] - Now[To.Which]) /
                                       (1 / From->Rate + 1 / To.Rate));
    if (!To.IsGeneral || Moved <= 0)
      continue;
    Mix Shared = Code;
    Shared[From->Kind] -= Moved;
    Shared[To.Kind] += Moved;
    double Gain = Now.Clocks / price(Shared, Card, Data).Clocks;
    if (Gain >= WorthwhileGain && (!Best || Gain > Best->Gain))
      Best = {To.Which, Gain};
  }
  return Best;
}

} // namespace floatclean::verify
