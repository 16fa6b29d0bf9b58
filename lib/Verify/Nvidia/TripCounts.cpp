// Reads a loop's length from its counter, or else how far it was unrolled.

#include "Loops.h"
#include "Opcodes.h"
#include "Registers.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>
#include <map>

using llvm::StringRef;

namespace floatclean::verify::nvidia {
namespace {

/// A counter that is halved or doubled is taken to span a block of 256 threads.
constexpr double ShiftLoopTrips = 8;
/// nvcc unrolls a loop of unknown length by 4, and ptxas by 4 again.
constexpr unsigned LargestUnroll = 16;
/// How many operations must fit a pattern. Not all do, since the scheduler
/// gives a few instructions a neighbour's line.
constexpr double MatchingShare = 0.8;

struct Counter {
  bool Shifts = false;
  int64_t Step = 0;
  std::optional<int64_t> Start, Limit;
};

/// How often each operation of each source line occurs, without the integer
/// code, which unrolling merges.
using OperationCounts = std::map<std::pair<unsigned, StringRef>, unsigned>;

class LoopReader {
public:
  LoopReader(const Function &F, llvm::ArrayRef<Block> Blocks)
      : F(F), Blocks(Blocks) {}

  OperationCounts countOperations(llvm::ArrayRef<unsigned> Members) const {
    OperationCounts Result;
    for (unsigned Member : Members)
      for (unsigned Index : Blocks[Member].instructions()) {
        const Instruction &I = F.Code[Index];
        if (!llvm::is_contained(
                {OpKind::Int, OpKind::IntMultiply, OpKind::Other}, kindOf(I)))
          ++Result[{I.Chain, I.mnemonic()}];
      }
    return Result;
  }

  TripCount tripsOf(const Loop &L, unsigned AssumedTrips) const {
    if (retriesAnAtomic(L))
      return {1, /*Assumed=*/true};
    Counter C = counterOf(L).value_or(Counter());
    if (C.Shifts)
      return {ShiftLoopTrips, /*Assumed=*/true};
    // A count up to a constant from an unknown start begins at a thread index.
    if (C.Step > 0 && C.Limit > C.Step && !C.Start)
      C.Start = 0;
    if (C.Step && C.Start && C.Limit) {
      double Trips = std::ceil(double(*C.Limit - *C.Start) / double(C.Step));
      if (Trips >= 1)
        return {Trips};
    }
    unsigned Unroll = unrollOf(L, C.Step);
    return {double(AssumedTrips) / Unroll, /*Assumed=*/true, Unroll};
  }

private:
  bool retriesAnAtomic(const Loop &L) const {
    return L.Blocks.size() <= 2 &&
           llvm::any_of(Blocks[L.Latch].instructions(), [&](unsigned Index) {
             return F.Code[Index].Opcode.contains(".CAS");
           });
  }

  /// Looks at the tests that leave the loop, from the bottom up.
  std::optional<Counter> counterOf(const Loop &L) const {
    for (unsigned Member : llvm::reverse(L.Blocks)) {
      const Block &B = Blocks[Member];
      bool Leaves = llvm::any_of(B.Successors, [&](unsigned Next) {
        return Blocks[Next].Path == PathKind::Usual &&
               !llvm::binary_search(L.Blocks, Next);
      });
      if (!Leaves && F.Code[B.End - 1].mnemonic() != "EXIT")
        continue;
      std::optional<Condition> Guard = conditionOf(F, B.End - 1);
      if (!Guard || !F.Code[Guard->Test].mnemonic().ends_with("ISETP"))
        continue;
      auto Sides = dataflowOf(F.Code[Guard->Test]).Sources;
      if (Sides.size() != 2)
        continue;
      for (unsigned Side : {0, 1})
        if (std::optional<Counter> C = counterIn(L, Sides[Side])) {
          C->Limit = constantIn(Sides[1 - Side]);
          return C;
        }
    }
    return std::nullopt;
  }

  std::optional<Counter> counterIn(const Loop &L, StringRef Operand) const {
    auto Registers = registersIn(Operand);
    if (Registers.size() != 1)
      return std::nullopt;
    Register R = Registers[0];
    Counter C;
    for (unsigned Member : L.Blocks)
      for (unsigned Index : Blocks[Member].instructions()) {
        const Instruction &I = F.Code[Index];
        Dataflow Flow = dataflowOf(I);
        if (!Flow.writes(R))
          continue;
        StringRef Mnemonic = I.mnemonic();
        if (Flow.reads(R) && (Mnemonic.contains("SH") || I.hasModifier("SHL")))
          C.Shifts = true;
        else if (auto Step = constantStep(I, Flow, R))
          C.Step += *Step;
        else
          return std::nullopt;
      }
    if (!C.Shifts && !C.Step)
      return std::nullopt;
    if (auto Writer = lastWriter(F, Blocks[L.Blocks.front()].Begin, R))
      C.Start = constantMovedBy(F.Code[*Writer]);
    return C;
  }

  /// The constant in `R = R + constant`.
  static std::optional<int64_t> constantStep(const Instruction &I,
                                             const Dataflow &Flow, Register R) {
    if (!I.mnemonic().contains("IADD") || !Flow.reads(R))
      return std::nullopt;
    int64_t Step = 0;
    unsigned Variables = 0;
    for (StringRef Source : Flow.Sources)
      if (auto Value = constantIn(Source))
        Step += *Value;
      else
        ++Variables;
    return Variables == 1 ? std::optional(Step) : std::nullopt;
  }

  static std::optional<int64_t> constantMovedBy(const Instruction &I) {
    auto Sources = dataflowOf(I).Sources;
    if (!isMove(I) || Sources.empty())
      return std::nullopt;
    return I.Operands.ends_with(", 0, 0") ? 0 : constantIn(Sources.back());
  }

  /// Unrolling multiplies the counter's step and each line's operations alike.
  unsigned unrollOf(const Loop &L, int64_t Step) const {
    OperationCounts Body = countOperations(L.Blocks);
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

  const Function &F;
  llvm::ArrayRef<Block> Blocks;
};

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

LoopWeights weighLoops(const Function &F, llvm::ArrayRef<Block> Blocks,
                       const LoopNest &Nest, unsigned AssumedTrips) {
  LoopReader Reader(F, Blocks);
  LoopWeights Result;
  Result.IsRemainder.resize(Blocks.size());
  std::map<std::optional<unsigned>, std::vector<OperationCounts>>
      UnrolledByParent;
  for (const Loop &L : Nest.Loops) {
    Result.Counts.push_back(Reader.tripsOf(L, AssumedTrips));
    if (Result.Counts.back().Unroll > 1)
      UnrolledByParent[L.Parent].push_back(Reader.countOperations(L.Blocks));
  }

  auto MarkIfRemainder = [&](llvm::ArrayRef<unsigned> Members,
                             std::optional<unsigned> Parent) {
    auto Siblings = UnrolledByParent.find(Parent);
    if (Siblings == UnrolledByParent.end())
      return;
    OperationCounts Part = Reader.countOperations(Members);
    if (llvm::any_of(Siblings->second, [&](const OperationCounts &Unrolled) {
          return repeatsPartOf(Part, Unrolled);
        }))
      for (unsigned Member : Members)
        Result.IsRemainder[Member] = true;
  };
  for (auto [L, Count] : llvm::zip(Nest.Loops, Result.Counts))
    if (Count.Assumed)
      MarkIfRemainder(L.Blocks, L.Parent);
  for (unsigned Index = 0; Index < Blocks.size(); ++Index)
    MarkIfRemainder(Index, Nest.LoopOf[Index]);
  return Result;
}

} // namespace floatclean::verify::nvidia
