#include "Profiler.h"
#include "Addresses.h"
#include "Loops.h"
#include "Opcodes.h"
#include "Registers.h"
#include "llvm/Support/MathExtras.h"

namespace floatclean::verify::nvidia {

/// Whether a wide load feeds FP64 code, or a wide store is fed by it.
static bool movesDoubles(const Function &F, unsigned Index) {
  const Instruction &Access = F.Code[Index];
  if (accessBytes(Access) < 8)
    return false;
  bool IsLoad = kindOf(Access) == OpKind::Load;
  std::optional<unsigned> Other =
      IsLoad ? consumerOf(F, Index) : producerOf(F, Index);
  if (!Other || !fp64RoleOf(F.Code[*Other]))
    return false;
  const Instruction &Partner = F.Code[*Other];
  if (kindOf(Partner) != OpKind::Convert64)
    return true;
  return widensToDouble(Partner) != IsLoad;
}

/// How many moves it takes to set up the double whose low half `Index` sets.
static unsigned movesForDouble(const Function &F, unsigned Index) {
  std::optional<unsigned> Consumer = consumerOf(F, Index);
  if (!Consumer || kindOf(F.Code[*Consumer]) != OpKind::Fp64)
    return 0;
  return dataflowOf(F.Code[Index]).ResultCount == 1 ? 2 : 1;
}

static void countAccess(const Function &F, unsigned Index, Sharing Shared,
                        Mix &Into) {
  const Instruction &I = F.Code[Index];
  unsigned Bytes = accessBytes(I);
  CountsByWidth &Widths = kindOf(I) == OpKind::Load ? Into.Loads : Into.Stores;
  ++Widths[llvm::Log2_32(Bytes)];
  auto AddTo = [&](Traffic &Sum) {
    Sum.Slots += Shared == Sharing::Broadcast ? 1 : std::max(1U, Bytes / 4);
    if (Shared == Sharing::None && accessesGlobalMemory(I))
      Sum.StreamedBytes += Bytes;
  };
  AddTo(Into.Memory);
  if (movesDoubles(F, Index))
    AddTo(Into.OfDoubles);
}

/// A call's callee is not counted here.
static void countInstruction(const Function &F, unsigned Index, Sharing Shared,
                             Mix &Into) {
  const Instruction &I = F.Code[Index];
  OpKind Kind = kindOf(I);
  ++Into[Kind];
  if (std::optional<Fp64Role> Role = fp64RoleOf(I))
    ++Into[*Role];
  if (Kind == OpKind::Load || Kind == OpKind::Store)
    countAccess(F, Index, Shared, Into);
}

/// Whether it calls another function, and usually does. A call of a label is
/// only a branch.
static bool isUsualCall(const Instruction &I) {
  return isCall(I) && !callsSlowPath(I) && !I.Operands.starts_with("`(.L");
}

namespace {

class Profiler {
public:
  Profiler(const Listing &Code, unsigned AssumedTrips)
      : Code(Code), AssumedTrips(AssumedTrips) {}

  Profile profileKernel(unsigned Index) {
    const FunctionProfile &Found = profileOf(Index, 0);
    Profile Result = Found.WithoutLoops;
    for (const auto &[Key, L] : Found.Loops)
      Result.Loops.push_back(L);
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
  std::vector<LoopProfile> startLoops(const Function &F,
                                      llvm::ArrayRef<Block> Blocks,
                                      const LoopNest &Nest,
                                      const LoopWeights &Weights) const {
    std::vector<LoopProfile> Loops;
    for (auto [L, Count] : llvm::zip_equal(Nest.Loops, Weights.Counts)) {
      assert((!L.Parent || *L.Parent < Loops.size()) &&
             "an outer loop comes before its inner ones");
      const Instruction &BackEdge = F.Code[Blocks[L.Latch].End - 1];
      double Entries = L.Parent ? Loops[*L.Parent].Passes : 1;
      Loops.push_back({.Where = Code.Chains[BackEdge.Chain],
                       .Trips = Count.Trips,
                       .TripsAssumed = Count.Assumed,
                       .Passes = cappedProduct(Count.Trips, Entries)});
    }
    return Loops;
  }

  FunctionProfile build(unsigned FunctionIndex, unsigned Depth) {
    const Function &F = Code.Functions[FunctionIndex];
    std::vector<Block> Blocks = findBlocks(F);
    LoopNest Nest = findLoops(Blocks);
    LoopWeights Weights = weighLoops(F, Blocks, Nest, AssumedTrips);
    std::vector<Sharing> Shared = classifyAddresses(F, Blocks);

    // Following each move's result is slow, and needless without FP64.
    bool HasFp64 = llvm::any_of(
        F.Code, [](const Instruction &I) { return kindOf(I) == OpKind::Fp64; });

    FunctionProfile Result;
    std::vector<LoopProfile> Loops = startLoops(F, Blocks, Nest, Weights);
    for (auto [BlockIndex, B] : llvm::enumerate(Blocks)) {
      if (B.Path != PathKind::Usual)
        Result.WithoutLoops.SlowPathInstructions += B.End - B.Begin;
      if (B.Path != PathKind::Usual || Weights.IsRemainder[BlockIndex])
        continue;
      std::optional<unsigned> InLoop = Nest.LoopOf[BlockIndex];
      Mix &Into = InLoop ? Loops[*InLoop].Body : Result.WithoutLoops.Straight;
      for (unsigned Index : B.instructions()) {
        const Instruction &I = F.Code[Index];
        countInstruction(F, Index, Shared[Index], Into);
        if (HasFp64 && isMove(I))
          Into.MovesOfDoubles += movesForDouble(F, Index);
        if (isUsualCall(I))
          addCall(I, InLoop ? Loops[*InLoop].Passes : 1, Depth, Into, Result);
      }
    }
    for (auto [L, Loop] : llvm::zip(Nest.Loops, Loops))
      if (!Weights.IsRemainder[L.Header])
        Result.Loops[{FunctionIndex, L.Header}] = Loop;
    return Result;
  }

  void addCall(const Instruction &Call, double Passes, unsigned Depth,
               Mix &Into, FunctionProfile &Caller) {
    std::optional<unsigned> Index = Code.callee(Call);
    if (!Index) {
      Caller.WithoutLoops.HasUnpricedCalls = true;
      return;
    }
    const FunctionProfile &Callee = profileOf(*Index, Depth + 1);
    Into.add(Callee.WithoutLoops.Straight);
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

  const Listing &Code;
  unsigned AssumedTrips;
  std::map<unsigned, FunctionProfile> Profiles;
};

} // namespace

std::map<std::string, Profile> profileKernels(const Listing &Code,
                                              unsigned AssumedTrips) {
  Profiler Builder(Code, AssumedTrips);
  std::map<std::string, Profile> Result;
  for (auto [Index, F] : llvm::enumerate(Code.Functions))
    if (F.IsKernel)
      Result[F.Name.str()] = Builder.profileKernel(Index);
  return Result;
}

} // namespace floatclean::verify::nvidia
