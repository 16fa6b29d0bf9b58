#include "TripCounts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

namespace floatclean::verify {
namespace {

using Reader = std::function<std::unique_ptr<FunctionCode>(unsigned)>;

class Profiler {
public:
  Profiler(const Reader &Read, unsigned AssumedTrips)
      : Read(Read), AssumedTrips(AssumedTrips) {}

  Profile profileKernel(unsigned Index) {
    const FunctionProfile &Found = profileOf(Index, 0);
    Profile Result = Found.WithoutLoops;
    for (const auto &[Key, L] : Found.Loops)
      Result.Loops.push_back(L);
    for (const auto &[Lines, Cost] : Found.ByLine)
      if (Cost.fp64Instructions() + Cost.OfLaneLoads.Accesses +
                  Cost.OfLaneStores.Accesses >
              0 ||
          Cost.WideDivisions > 0)
        Result.ByLine[*Lines].add(Cost);
    return Result;
  }

private:
  /// A function and a loop's header block.
  using LoopKey = std::pair<unsigned, unsigned>;

  struct FunctionProfile {
    Profile WithoutLoops;
    /// Keyed, so that a callee's loop is listed once however often it is
    /// called.
    std::map<LoopKey, LoopProfile> Loops;
    llvm::MapVector<const InlineChain *, Mix> ByLine;
  };

  static constexpr unsigned DeepestCall = 200;

  const FunctionProfile &profileOf(unsigned Index, unsigned Depth) {
    // A recursive call finds the entry still empty, and so counts as nothing.
    auto [Entry, IsNew] = Profiles.try_emplace(Index);
    if (IsNew && Depth < DeepestCall)
      Entry->second = build(Index, Depth);
    return Entry->second;
  }

  /// One for each loop of `Nest`, with an empty body.
  static std::vector<LoopProfile> startLoops(const FunctionCode &Code,
                                             const LoopNest &Nest,
                                             const LoopWeights &Weights) {
    std::vector<LoopProfile> Loops;
    for (auto [L, Count] : llvm::zip_equal(Nest.Loops, Weights.Counts)) {
      assert((!L.Parent || *L.Parent < Loops.size()) &&
             "an outer loop comes before its inner ones");
      double Entries = L.Parent ? Loops[*L.Parent].Passes : 1;
      Loops.push_back({.Where = Code.lastLineOf(Code.Blocks[L.Latch]),
                       .Trips = Count.Trips,
                       .TripsAssumed = Count.Assumed,
                       .Passes = cappedProduct(Count.Trips, Entries)});
    }
    return Loops;
  }

  FunctionProfile build(unsigned FunctionIndex, unsigned Depth) {
    std::unique_ptr<FunctionCode> Code = Read(FunctionIndex);
    LoopNest Nest = findLoops(Code->Blocks);
    LoopWeights Weights = weighLoops(*Code, Nest, AssumedTrips);

    FunctionProfile Result;
    std::vector<LoopProfile> Loops = startLoops(*Code, Nest, Weights);
    for (auto [BlockIndex, B] : llvm::enumerate(Code->Blocks)) {
      if (B.Path != PathKind::Usual)
        Result.WithoutLoops.SlowPathInstructions += B.End - B.Begin;
      if (B.Path != PathKind::Usual || Weights.IsRemainder[BlockIndex])
        continue;
      std::optional<unsigned> InLoop = Nest.LoopOf[BlockIndex];
      Mix &Into = InLoop ? Loops[*InLoop].Body : Result.WithoutLoops.Straight;
      addBlock(*Code, B, InLoop ? Loops[*InLoop].Passes : 1, Depth, Into,
               Result);
    }
    for (auto [L, Loop] : llvm::zip(Nest.Loops, Loops))
      if (!Weights.IsRemainder[L.Header])
        Result.Loops[{FunctionIndex, L.Header}] = Loop;
    return Result;
  }

  void addBlock(const FunctionCode &Code, const Block &Part, double Passes,
                unsigned Depth, Mix &Into, FunctionProfile &Result) {
    bool DividesWide = Code.dividesWide(Part);
    for (unsigned Index : Part.instructions()) {
      const InlineChain &Lines = Code.linesOf(Index);
      Mix Own;
      Code.count(Index, Own);
      Mix WithCallee = Own;
      if (std::optional<Call> Made = Code.callAt(Index); Made && Made->Callee) {
        const FunctionProfile &Callee = profileOf(*Made->Callee, Depth + 1);
        addCallee(Callee, Passes, Result);
        WithCallee.add(Callee.WithoutLoops.Straight);
        // A library's routine has no lines, and counts for the one that calls
        // it.
        for (const auto &[Inner, Cost] : Callee.ByLine)
          if (Inner->empty())
            Own.add(Cost);
          else if (!DividesWide)
            Result.ByLine[Inner].add(Cost, Passes);
      } else if (Made) {
        Result.WithoutLoops.HasUnpricedCalls = true;
      }
      if (DividesWide) {
        WithCallee.OfWideDivisions = WithCallee.Kinds;
        WithCallee.WideDivisions = Index == Part.Begin;
        Own = WithCallee;
      }
      Into.add(WithCallee);
      Result.ByLine[&Lines].add(Own, Passes);
    }
  }

  static void addCallee(const FunctionProfile &Callee, double Passes,
                        FunctionProfile &Caller) {
    Caller.WithoutLoops.HasUnpricedCalls |=
        Callee.WithoutLoops.HasUnpricedCalls;
    for (const auto &[Key, L] : Callee.Loops) {
      auto [Entry, IsNew] = Caller.Loops.try_emplace(Key, L);
      Entry->second.Passes =
          (IsNew ? 0 : Entry->second.Passes) + cappedProduct(L.Passes, Passes);
    }
  }

  /// The cap keeps a very deep nest from overflowing to infinity.
  static double cappedProduct(double A, double B) {
    return std::min(A * B, 1e18);
  }

  const Reader &Read;
  unsigned AssumedTrips;
  std::map<unsigned, FunctionProfile> Profiles;
};

} // namespace

std::vector<Profile> profileFunctions(llvm::ArrayRef<unsigned> Kernels,
                                      const Reader &Read,
                                      unsigned AssumedTrips) {
  Profiler Builder(Read, AssumedTrips);
  std::vector<Profile> Profiles;
  Profiles.reserve(Kernels.size());
  for (unsigned Index : Kernels)
    Profiles.push_back(Builder.profileKernel(Index));
  return Profiles;
}

} // namespace floatclean::verify
