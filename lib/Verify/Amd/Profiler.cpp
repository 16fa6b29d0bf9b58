#include "Profiler.h"
#include "ControlFlow.h"
#include "Opcodes.h"
#include "Registers.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean::verify::amd {
namespace {

/// For each instruction; meaningful for loads and stores only. It follows the
/// order of the code, since a loop seldom changes what an address depends on.
std::vector<Sharing> classifyAddresses(const Function &F,
                                       const KernelFacts *Kernel) {
  std::vector<Sharing> Result(F.Code.size(), Sharing::None);
  // A device function's arguments may be anything.
  if (!Kernel)
    return Result;
  std::array<uint8_t, RegisterCount> Registers{};
  std::fill_n(Registers.begin(), 3, ThreadIndex);
  std::fill_n(Registers.begin() + FirstScalar + Kernel->FirstBlockRegister, 3,
              BlockIndex);
  // From gfx12 on, the block's index is here.
  Registers[FirstTemporary + 7] = Registers[FirstTemporary + 9] = BlockIndex;
  uint8_t UsedAxes = 0;
  std::vector<uint8_t> Addresses(F.Code.size());
  for (auto [Index, I] : enumerate(F.Code)) {
    Dataflow Flow = dataflowOf(I);
    uint8_t Value = I.Opcode == "s_getpc_b64" ? Variable : 0;
    for (Register R : Flow.Sources)
      Value |= Registers[R];
    UsedAxes |= Value & BlockIndex;
    if (OpKind Kind = kindOf(I);
        Kind == OpKind::Load || Kind == OpKind::Store) {
      // The address is the first operand after any result, with a scalar base.
      auto Operands = I.operands();
      for (auto [Position, Operand] : enumerate(Operands))
        for (Register R : registersIn(Operand))
          if (Position == !Flow.Results.empty() || R >= FirstScalar)
            Addresses[Index] |= Registers[R];
      Value = (Value & (ThreadIndex | ThreadData) ? ThreadData : 0) |
              (Value & BlockIndex);
    }
    for (Register R : Flow.Results)
      Registers[R] = Value;
    // A result comes back in the first registers.
    if (isCall(I))
      Registers[0] = Registers[1] = ThreadData;
  }
  for (auto [Shared, Address] : zip_equal(Result, Addresses))
    Shared = sharingOf(Address, UsedAxes);
  return Result;
}

/// Whether a wide load feeds FP64 code, or a wide store is fed by it.
bool movesDoubles(const Function &F, unsigned Index) {
  bool IsLoad = kindOf(F.Code[Index]) == OpKind::Load;
  return accessBytes(F.Code[Index]) >= 8 &&
         any_of(IsLoad ? consumersOf(F, Index) : producersOf(F, Index),
                [&](unsigned Other) {
                  const Instruction &I = F.Code[Other];
                  return fp64RoleOf(I) &&
                         (!convertsDouble(I) || widensToDouble(I) != IsLoad);
                });
}

class GcnFunction : public FunctionCode {
public:
  GcnFunction(const Listing &Code, const Function &F, const KernelFacts *Kernel)
      : Code(Code), F(F), Shared(classifyAddresses(F, Kernel)) {
    Blocks = findBlocks(F);
    for (const Instruction &I : F.Code)
      if (I.Site && I.Operands.contains("MSG_INTERRUPT"))
        HostCalls.insert(Code.Sites[I.Site].Chain.front());
  }

  void count(unsigned Index, Mix &Into) const override {
    const Instruction &I = F.Code[Index];
    if (I.IsPaired || isForHost(I))
      return;
    OpKind Kind = kindOf(I);
    ++Into[Kind];
    if (std::optional<Fp64Role> Role = fp64RoleOf(I))
      ++Into[*Role];
    if (Kind == OpKind::Load || Kind == OpKind::Store)
      Into.addAccess({Kind, accessBytes(I), Shared[Index],
                      accessesGlobalMemory(I), movesDoubles(F, Index)});
  }

  std::optional<Call> callAt(unsigned Index) const override {
    if (isForHost(F.Code[Index]))
      return Call();
    std::optional<unsigned> Callee = calleeOf(F, Index);
    return Callee || isCall(F.Code[Index]) ? std::optional(Call{Callee})
                                           : std::nullopt;
  }

  const InlineChain &linesOf(unsigned Index) const override {
    return Code.Sites[F.Code[Index].Site].Chain;
  }

  bool dividesWide(const Block &Part) const override {
    // The division scales a reciprocal by this float, which is just below 2^64.
    return any_of(Part.instructions(), [&](unsigned Index) {
      return F.Code[Index].Operands.contains("0x5f7ffffc");
    });
  }

  InlineChain lastLineOf(const Block &Part) const override {
    for (unsigned Index : reverse(Part.instructions()))
      if (unsigned Last = F.Code[Index].Site)
        return Code.Sites[Last].Chain;
    return {};
  }

  void countOperations(const Block &Part,
                       OperationCounts &Into) const override {
    for (unsigned Index : Part.instructions())
      if (const Instruction &I = F.Code[Index];
          isRepeatedByUnrolling(kindOf(I)))
        ++Into[{I.Site, I.Opcode}];
  }

  LoopCounter counterOf(const Loop &Which) const override {
    // The loops inside `printf` belong to no line but its own.
    bool IsInHostCall = all_of(Which.Blocks, [&](unsigned Member) {
      return all_of(Blocks[Member].instructions(), [&](unsigned Index) {
        return !F.Code[Index].Site || isForHost(F.Code[Index]);
      });
    });
    return IsInHostCall ? LoopCounter{.EndsAtOnce = true}
                        : findCounter(F, Blocks, Which);
  }

private:
  bool isForHost(const Instruction &I) const {
    return I.Site && HostCalls.contains(Code.Sites[I.Site].Chain.front());
  }

  const Listing &Code;
  const Function &F;
  /// For each instruction.
  const std::vector<Sharing> Shared;
  /// The lines of `printf` and its kin, which are inlined but wait for the
  /// host.
  std::set<SourceLine> HostCalls;
};

} // namespace

std::map<std::string, Profile> profileKernels(const Listing &Code,
                                              const Kernels &Entries,
                                              unsigned AssumedTrips) {
  std::vector<unsigned> Indices;
  for (auto [Index, F] : enumerate(Code.Functions))
    if (Entries.contains(F.Name))
      Indices.push_back(Index);
  std::vector<Profile> Profiles = profileFunctions(
      Indices,
      [&](unsigned Index) {
        const Function &F = Code.Functions[Index];
        auto Kernel = Entries.find(F.Name);
        return std::make_unique<GcnFunction>(
            Code, F, Kernel == Entries.end() ? nullptr : &Kernel->second);
      },
      AssumedTrips);
  std::map<std::string, Profile> Result;
  for (auto [Index, Found] : zip_equal(Indices, Profiles)) {
    // The library's loops, which end at once, are not worth listing.
    erase_if(Found.Loops, [&](const LoopProfile &Each) {
      bool EndsAtOnce =
          Each.TripsAssumed && Each.Trips == 1 && Each.Passes == 1;
      if (EndsAtOnce)
        Found.Straight.add(Each.Body);
      return EndsAtOnce;
    });
    Result[Code.Functions[Index].Name.str()] = std::move(Found);
  }
  return Result;
}

} // namespace floatclean::verify::amd
