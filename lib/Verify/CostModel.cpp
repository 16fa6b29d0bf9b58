#include "floatclean/Verify/CostModel.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean::sass {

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

Price price(const Mix &Work, const Gpu &Card, DataPlace Data) {
  const Rates &Rate = Card.PerClock;
  Price P;
  P[Pipe::Fp64] = Work[OpKind::Fp64] / Rate.Fp64;
  P[Pipe::Convert64] = Work[OpKind::Convert64] / Rate.Convert64;
  P[Pipe::Fp32] = Work[OpKind::Fp32] / Rate.Fp32;
  P[Pipe::Int] = (Work[OpKind::Int] + Work[OpKind::Fp32Compare]) / Rate.Int;
  P[Pipe::IntMultiply] = Work[OpKind::IntMultiply] / Rate.IntMultiply;
  P[Pipe::Sfu] = Work[OpKind::Sfu] / Rate.Sfu;
  P[Pipe::Half] = Work[OpKind::Half] / Rate.Half;
  P[Pipe::LoadStore] = Work.Memory.Slots / Rate.LoadStore;
  P[Pipe::Memory] = Work.Memory.StreamedBytes * Card.gigaPerSecond(1) /
                    bandwidthGBPerSecond(Card, Data);
  P[Pipe::Issue] = Work.instructions() / Rate.Issue;

  // 64-bit conversions take turns with FP64 arithmetic where that is slow, and
  // with the special functions elsewhere.
  Pipe Partner = Rate.Convert64 == Rate.Fp64 ? Pipe::Fp64 : Pipe::Sfu;
  for (const PipeName &Name : PipeNames) {
    Pipe Which = Name.Which;
    double Clocks = P[Which];
    if (Which == Partner) {
      Clocks += P[Pipe::Convert64];
      if (P[Pipe::Convert64] > P[Partner])
        Which = Pipe::Convert64;
    }
    if (Clocks > P.Clocks) {
      P.Clocks = Clocks;
      P.Bound = Which;
    }
  }
  // Where FP32 can fill every issue slot, the slots always run out first. Name
  // the pipe that fills most of them.
  if (P.Bound == Pipe::Issue && P[Pipe::Fp32] > P.Clocks / 2)
    P.Bound = Pipe::Fp32;
  return P;
}

/// Takes out the FP64 instructions that have a counterpart in float.
static Mix withoutFp64(const Mix &Work) {
  Mix Result = Work;
  Result[OpKind::Fp64] = 0;
  Result[OpKind::Convert64] =
      std::max(0.0, Work[OpKind::Convert64] - Work[Fp64Role::FloatConversion] -
                        Work[Fp64Role::IntConversion]);
  Result[OpKind::Sfu] += Work[Fp64Role::IntConversion];
  // A float constant fits into the instruction that uses it.
  Result[OpKind::Other] -= std::min(Work[OpKind::Other], Work.MovesOfDoubles);
  Result.MovesOfDoubles = 0;
  Result.Roles = {};
  return Result;
}

Mix inFloat(const Mix &Work) {
  Mix Result = withoutFp64(Work);
  Result[OpKind::Fp32] += Work[OpKind::Fp64] - Work[Fp64Role::Compare];
  Result[OpKind::Fp32Compare] += Work[Fp64Role::Compare];
  Result.Memory.StreamedBytes -= Work.OfDoubles.StreamedBytes / 2;
  Result.Memory.Slots -= Work.OfDoubles.Slots / 2;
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

Mix inDoubleSingle(const Mix &Work) {
  Mix Operations = Work;
  double &MultiplyAdds = Operations[Fp64Role::MultiplyAdd];
  for (const PairCost &Cost : PairCosts)
    MultiplyAdds =
        std::max(0.0, MultiplyAdds - Cost.Refinements * Work[Cost.Role]);
  Mix Result = withoutFp64(Work);
  for (const PairCost &Cost : PairCosts)
    Result[OpKind::Fp32] += Cost.Instructions * Operations[Cost.Role];
  return Result;
}

std::optional<Rebalance> bestRebalance(const Mix &Work, const Gpu &Card,
                                       DataPlace Data) {
  struct Unit {
    Pipe Which;
    OpKind Kind;
    double Rate;
  };
  const Rates &Rate = Card.PerClock;
  // The first three can do any arithmetic; the others can only give work away.
  const Unit Units[] = {
      {Pipe::Fp32, OpKind::Fp32, Rate.Fp32},
      {Pipe::Int, OpKind::Int, Rate.Int},
      {Pipe::Fp64, OpKind::Fp64, Rate.Fp64},
      {Pipe::IntMultiply, OpKind::IntMultiply, Rate.IntMultiply},
      {Pipe::Sfu, OpKind::Sfu, Rate.Sfu},
      {Pipe::Half, OpKind::Half, Rate.Half}};
  Price Now = price(Work, Card, Data);
  const Unit *From =
      llvm::find_if(Units, [&](const Unit &U) { return U.Which == Now.Bound; });
  // Moving FP64 work is a change of type, which is priced on its own.
  if (From == std::end(Units) || From->Which == Pipe::Fp64)
    return std::nullopt;

  std::optional<Rebalance> Best;
  for (const Unit &To : llvm::ArrayRef(Units).take_front(3)) {
    // So much moves that both pipes finish together.
    double Moved =
        std::min(Work[From->Kind], (Now[From->Which] - Now[To.Which]) /
                                       (1 / From->Rate + 1 / To.Rate));
    if (Moved <= 0)
      continue;
    Mix Shared = Work;
    Shared[From->Kind] -= Moved;
    Shared[To.Kind] += Moved;
    double Gain = Now.Clocks / price(Shared, Card, Data).Clocks;
    if (Gain >= WorthwhileGain && (!Best || Gain > Best->Gain))
      Best = {To.Which, Gain};
  }
  return Best;
}

} // namespace floatclean::sass
