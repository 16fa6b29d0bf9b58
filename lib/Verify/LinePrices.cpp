#include "LinePrices.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean::verify {
namespace {

constexpr double SlotBytes = 4, WideBytes = 16, SectorBytes = 32;
/// Up to this many adjacent stores cost no more than a wide one. The figures
/// are under "Speed" in docs/results/vector-accesses.md.
constexpr unsigned MostFreeStores = 4;

/// What the accesses of `Part` cost beyond coalesced ones.
Traffic wasteOf(const Traffic &Part, const Slowdown &Cause, bool AreStores) {
  double Slots =
      std::min<double>(Cause.LaneBytes, Slowdown::CacheLineBytes) / SlotBytes;
  Traffic Waste{.Slots = std::max(0.0, (Part.Accesses * Slots) - Part.Slots)};
  // A cache keeps a sector that was read for the neighbours that use its rest.
  // But each store is passed on, and takes as long as the whole sector.
  if (!AreStores)
    return Waste;
  if (Cause.MovedPerByte > 1)
    Waste.StreamedBytes = Part.StreamedBytes * (Cause.MovedPerByte - 1);
  else if (Cause.LaneBytes > MostFreeStores * Cause.ElementBytes)
    Waste.StreamedBytes =
        Part.Accesses *
        std::max(0.0, std::min<double>(Cause.LaneBytes, SectorBytes) -
                          Cause.ElementBytes);
  return Waste;
}

/// What 32 bits save on the wide divisions of `Cost`, beside their routine.
Mix savedByNarrowing(const Mix &Cost, const Slowdown &Cause) {
  Mix Each;
  // The test of the operands, their upper halves, and the branches.
  Each[OpKind::Int] = 4;
  Each[OpKind::Other] = 4;
  // The reciprocal moves out of the loop.
  if (Cause.RepeatsDivisor) {
    Each[OpKind::Sfu] = 3;
    Each[OpKind::Int] += 4;
    Each[OpKind::IntMultiply] = 2;
  }
  Mix Saved;
  Saved.add(Each, Cost.WideDivisions);
  for (auto [Count, All, InRoutine] :
       zip(Saved.Kinds, Cost.Kinds, Cost.OfWideDivisions))
    Count = std::min(Count, All - InRoutine);
  return Saved;
}

class NotePricer {
public:
  explicit NotePricer(ClaimIndex &Claimed) : Claimed(Claimed) {}

  void addLine(const InlineChain &Lines, const Mix &Cost) {
    // Several findings must not claim the same instructions.
    Unclaimed Left;
    for (const SourceLine &Line : Lines)
      for (unsigned Index : Claimed.on(Line).Slow)
        addFinding(Claimed.finding(Index), Line, Cost, Left);
    if (Lines.empty() || Cost.WideDivisions == 0)
      return;
    // nvcc often gives a division the line of the code before it or after it.
    constexpr unsigned Reach = 16;
    auto [File, Own] = Lines.front();
    for (unsigned Near = std::max(Own, Reach + 1) - Reach; Near <= Own + Reach;
         ++Near) {
      SourceLine Line{File, Near};
      for (unsigned Index : Claimed.on(Line).Slow)
        if (Claimed.finding(Index).Slows->Kind == Slowdown::WideDivision)
          addFinding(Claimed.finding(Index), Line, Cost, Left);
    }
  }

  NotePrices finish() {
    for (auto &[What, Found] : ByKind)
      Result.Cures.push_back({What,
                              max_element(Found.Costs, less_second())->first,
                              Found.Difference});
    return std::move(Result);
  }

private:
  struct Unclaimed {
    double Loads = 1, Stores = 1;
    bool Divisions = true;
  };
  struct Cure {
    Mix Difference;
    std::map<SourceLine, double> Costs;
  };

  void addFinding(const Finding &Found, SourceLine Line, const Mix &Cost,
                  Unclaimed &Left) {
    // The code's line may only be near the finding.
    if (none_of(Found.Related, [&](const RelatedPlace &Note) {
          return Note.Where.Line == Line.Line;
        }))
      Line = {Found.Where.File, Found.Where.Line};
    const Slowdown &Cause = *Found.Slows;
    if (Cause.Kind == Slowdown::WideDivision) {
      if (!std::exchange(Left.Divisions, false) || Cost.WideDivisions == 0)
        return;
      // The cure is for sizes that fit in 32 bits, and those skip the routine.
      Result.Correction.add({.Kinds = Cost.OfWideDivisions}, -1);
      addCure(Change::Division, Line, savedByNarrowing(Cost, Cause),
              Cost.WideDivisions);
      return;
    }
    addAccesses(Cause, Line, OpKind::Load, Cost.OfLaneLoads,
                Cause.PercentOfLoads, Left.Loads);
    addAccesses(Cause, Line, OpKind::Store, Cost.OfLaneStores,
                Cause.PercentOfStores, Left.Stores);
  }

  void addAccesses(const Slowdown &Cause, const SourceLine &Line, OpKind Kind,
                   const Traffic &OnLine, unsigned Percent, double &Left) {
    double Share = std::min(Left, Percent / 100.0);
    if (Share * OnLine.Accesses <= 0)
      return;
    Left -= Share;
    Traffic Part;
    Part.add(OnLine, Share);
    Mix Saved{.Memory = wasteOf(Part, Cause, Kind == OpKind::Store)};
    Result.Correction.Memory.add(Saved.Memory);
    bool Widens = Cause.Kind == Slowdown::NarrowAccesses;
    if (Widens)
      Saved[Kind] =
          Part.Accesses * (1 - (Cause.ElementBytes /
                                std::min<double>(Cause.LaneBytes, WideBytes)));
    addCure(Widens ? Change::Widening : Change::Coalescing, Line, Saved,
            Part.Accesses);
  }

  void addCure(Change::Kind What, const SourceLine &Line, const Mix &Saved,
               double Instructions) {
    ByKind[What].Difference.add(Saved, -1);
    ByKind[What].Costs[Line] += Instructions;
  }

  ClaimIndex &Claimed;
  NotePrices Result;
  std::map<Change::Kind, Cure> ByKind;
};

struct MathRoutine {
  StringRef Name;
  /// The FP64 instructions of the double version.
  double Fp64;
  /// All instructions of the float version, and the special functions among
  /// them.
  double InFloat, Sfu;
  /// Wide loads of coefficients, which only the double version makes.
  double Loads = 0;
};

/// The usual paths in nvcc 13.0's code for sm_90. test/Verify/all-float.test
/// holds the result against the real float code.
constexpr MathRoutine Routines[] = {
    {"acos", 46, 24, 1},     {"acosh", 64, 44, 1},    {"asin", 42, 23, 1},
    {"asinh", 66, 42, 2},    {"atan", 28, 18, 1},     {"atan2", 39, 43, 1},
    {"atanh", 64, 37, 1},    {"cbrt", 15, 16, 2},     {"cos", 18, 30, 1, 3},
    {"cosh", 21, 16, 3},     {"cospi", 16, 22, 2, 3}, {"erf", 45, 23, 1},
    {"erfc", 63, 48, 4},     {"exp", 18, 8, 1},       {"exp10", 20, 8, 1},
    {"exp2", 19, 4, 1},      {"expm1", 21, 28, 2},    {"hypot", 14, 24, 1},
    {"lgamma", 219, 218, 5}, {"log", 30, 26, 0},      {"log10", 32, 26, 0},
    {"log1p", 53, 30, 0},    {"log2", 32, 28, 0},     {"normcdf", 73, 62, 4},
    {"pow", 98, 91, 5},      {"rsqrt", 5, 4, 1},      {"sin", 18, 30, 1, 3},
    {"sinh", 39, 24, 3},     {"sinpi", 18, 22, 3, 3}, {"sqrt", 8, 10, 1},
    {"tan", 33, 28, 2},      {"tanh", 37, 16, 2},     {"tgamma", 332, 164, 11}};

/// About this much of a float routine is FP32 arithmetic.
constexpr double Fp32Share = 0.65;

} // namespace

NotePrices priceNotes(const Profile &Code, ClaimIndex &Claimed) {
  NotePricer Pricer(Claimed);
  for (const auto &[Lines, Cost] : Code.ByLine)
    Pricer.addLine(Lines, Cost);
  return Pricer.finish();
}

/// The sum of the routines that `Regions` call.
static MathRoutine sumOfCalls(ArrayRef<const SilentRegion *> Regions) {
  MathRoutine Sum{};
  for (const SilentRegion *Region : Regions)
    for (StringRef Name : Region->Calls)
      for (const MathRoutine &Known : Routines)
        if (Known.Name == Name) {
          Sum.Fp64 += Known.Fp64;
          Sum.InFloat += Known.InFloat;
          Sum.Sfu += Known.Sfu;
          Sum.Loads += Known.Loads;
        }
  return Sum;
}

/// Replaces the routines' share of one line, which is judged by their FP64.
static void replaceRoutines(const Claims &Here, const Mix &Cost,
                            Mix &Difference) {
  MathRoutine Calls = sumOfCalls(Here.InDouble);
  // With a finding, the FP64 may be the accident of another instantiation.
  if (Calls.Fp64 == 0 || !Here.Emitted.empty())
    return;
  double Fp64 = Calls.Fp64;
  for (const SilentRegion *Region : Here.InDouble)
    Fp64 += Region->Operations;
  Mix Before = inFloat(Cost);
  for (OpKind Kind : {OpKind::Fp32, OpKind::Fp32Compare, OpKind::Int,
                      OpKind::IntMultiply, OpKind::Sfu, OpKind::Other})
    Difference[Kind] -= Before[Kind] * Calls.Fp64 / Fp64;
  Difference.Shifts -= Before.Shifts * Calls.Fp64 / Fp64;
  double Passes = (Cost[OpKind::Fp64] + Cost[OpKind::Convert64]) / Fp64;
  double Loads = std::min(Passes * Calls.Loads, Cost.Loads[Log2_32(WideBytes)]);
  Difference[OpKind::Load] -= Loads;
  Difference.Memory.Slots -=
      std::min(Before.Memory.Slots, Loads * WideBytes / SlotBytes);
  Difference[OpKind::Sfu] += Passes * Calls.Sfu;
  Difference[OpKind::Fp32] += Passes * (Calls.InFloat - Calls.Sfu) * Fp32Share;
  Difference[OpKind::Other] +=
      Passes * (Calls.InFloat - Calls.Sfu) * (1 - Fp32Share);
}

Mix shorterInFloat(const Profile &Code, ClaimIndex &Claimed) {
  Mix Difference;
  for (const auto &[Lines, Cost] : Code.ByLine)
    for (const SourceLine &Line : Lines)
      if (const Claims &Here = Claimed.on(Line); !Here.InDouble.empty()) {
        if (Cost[OpKind::Fp64] > 0)
          replaceRoutines(Here, Cost, Difference);
        break;
      }
  return Difference;
}

} // namespace floatclean::verify
