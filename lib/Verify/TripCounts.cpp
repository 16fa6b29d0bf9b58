#include "TripCounts.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

namespace floatclean::verify {
namespace {

/// A counter that is halved or doubled is taken to span a block of 256 threads.
constexpr double ShiftLoopTrips = 8;
/// nvcc unrolls a loop of unknown length by 4 or 8, and ptxas by 4 again.
constexpr unsigned LargestUnroll = 32;
/// How many operations must fit a pattern. Not all do, since the scheduler
/// gives a few instructions a neighbour's line.
constexpr double MatchingShare = 0.8;

OperationCounts countOperations(const FunctionCode &Code,
                                llvm::ArrayRef<unsigned> Members) {
  OperationCounts Result;
  for (unsigned Member : Members)
    Code.countOperations(Code.Blocks[Member], Result);
  return Result;
}

/// Unrolling multiplies the counter's step and each line's operations alike.
unsigned unrollOf(const OperationCounts &Body, int64_t Step) {
  for (unsigned Factor = LargestUnroll; Factor > 1; Factor /= 2) {
    unsigned All = 0, Repeated = 0;
    for (auto [Operation, Count] : Body) {
      All += Count;
      Repeated += Count - Count % Factor;
    }
    if (Step % Factor == 0 &&
        (All ? Repeated >= MatchingShare * All : Step != 0))
      return Factor;
  }
  return 1;
}

/// Unset if the code does not tell.
std::optional<TripCount> tripsByCounter(LoopCounter C) {
  if (C.EndsAtOnce)
    return TripCount{1, /*Assumed=*/true};
  if (C.Shifts)
    return TripCount{ShiftLoopTrips, /*Assumed=*/true};
  // A count up to a constant from an unknown start begins at a thread index.
  if (C.Step > 0 && C.Limit > C.Step && !C.Start)
    C.Start = 0;
  if (C.Step && C.Start && C.Limit) {
    double Trips = std::ceil(double(*C.Limit - *C.Start) / double(C.Step));
    if (Trips >= 1)
      return TripCount{Trips};
  }
  return std::nullopt;
}

/// Nested loops of unknown length share `AssumedTrips`: two make 10 iterations
/// each out of 100.
std::vector<TripCount> countTrips(const FunctionCode &Code,
                                  const LoopNest &Nest, unsigned AssumedTrips) {
  size_t Count = Nest.Loops.size();
  std::vector<LoopCounter> Counters;
  Counters.reserve(Count);
  for (const Loop &L : Nest.Loops)
    Counters.push_back(Code.counterOf(L));
  // The longest chain of unknown loops that starts at each loop.
  std::vector<unsigned> Height(Count);
  for (size_t Index : llvm::reverse(llvm::seq(Count))) {
    Height[Index] += !tripsByCounter(Counters[Index]);
    if (std::optional<unsigned> Parent = Nest.Loops[Index].Parent)
      Height[*Parent] = std::max(Height[*Parent], Height[Index]);
  }

  std::vector<TripCount> Counts;
  std::vector<double> LeftInside(Count);
  for (auto [Index, L] : llvm::enumerate(Nest.Loops)) {
    LeftInside[Index] = L.Parent ? LeftInside[*L.Parent] : AssumedTrips;
    if (std::optional<TripCount> Known = tripsByCounter(Counters[Index])) {
      Counts.push_back(*Known);
      continue;
    }
    double Iterations = std::pow(LeftInside[Index], 1.0 / Height[Index]);
    LeftInside[Index] /= Iterations;
    unsigned Unroll =
        unrollOf(countOperations(Code, L.Blocks), Counters[Index].Step);
    Counts.push_back({Iterations / Unroll, /*Assumed=*/true, Unroll});
  }
  return Counts;
}

/// Whether most of `Part` is operations of which `Unrolled` has more copies.
bool repeatsPartOf(const OperationCounts &Part,
                   const OperationCounts &Unrolled) {
  unsigned All = 0, Shared = 0;
  for (auto [Operation, Count] : Part) {
    All += Count;
    auto Found = Unrolled.find(Operation);
    if (Found != Unrolled.end() && Count < Found->second)
      Shared += Count;
  }
  return All > 0 && Shared >= MatchingShare * All;
}

} // namespace

LoopWeights weighLoops(const FunctionCode &Code, const LoopNest &Nest,
                       unsigned AssumedTrips) {
  LoopWeights Result;
  Result.IsRemainder.resize(Code.Blocks.size());
  std::map<std::optional<unsigned>, std::vector<OperationCounts>>
      UnrolledByParent;
  Result.Counts = countTrips(Code, Nest, AssumedTrips);
  for (auto [L, Count] : llvm::zip_equal(Nest.Loops, Result.Counts))
    if (Count.Unroll > 1)
      UnrolledByParent[L.Parent].push_back(countOperations(Code, L.Blocks));

  auto MarkIfRemainder = [&](llvm::ArrayRef<unsigned> Members,
                             std::optional<unsigned> Parent) {
    auto Siblings = UnrolledByParent.find(Parent);
    if (Siblings == UnrolledByParent.end())
      return;
    OperationCounts Part = countOperations(Code, Members);
    if (llvm::any_of(Siblings->second, [&](const OperationCounts &Unrolled) {
          return repeatsPartOf(Part, Unrolled);
        }))
      for (unsigned Member : Members)
        Result.IsRemainder[Member] = true;
  };
  for (auto [L, Count] : llvm::zip(Nest.Loops, Result.Counts))
    if (Count.Assumed)
      MarkIfRemainder(L.Blocks, L.Parent);
  for (unsigned Index = 0; Index < Code.Blocks.size(); ++Index)
    MarkIfRemainder(Index, Nest.LoopOf[Index]);
  return Result;
}

} // namespace floatclean::verify
