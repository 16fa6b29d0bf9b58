#include "Profiler.h"
#include "Addresses.h"
#include "LoopCounters.h"
#include "Opcodes.h"
#include "Registers.h"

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

/// A call's callee is not counted here.
static void countInstruction(const Function &F, unsigned Index, Sharing Shared,
                             Mix &Into) {
  const Instruction &I = F.Code[Index];
  OpKind Kind = kindOf(I);
  ++Into[Kind];
  if (std::optional<Fp64Role> Role = fp64RoleOf(I))
    ++Into[*Role];
  Into.Shifts += isShiftOrComparison(I);
  Into.PackedFp32 += Kind == OpKind::Fp32 && I.mnemonic().ends_with("2");
  Into.Memory.Slots += I.mnemonic() == "SHFL";
  if (Kind == OpKind::Load || Kind == OpKind::Store)
    Into.addAccess({Kind, accessBytes(I), Shared, accessesGlobalMemory(I),
                    movesDoubles(F, Index)});
}

/// Whether it calls another function, and usually does. A call of a label is
/// only a branch.
static bool isUsualCall(const Instruction &I) {
  return isCall(I) && !callsSlowPath(I) && !I.Operands.starts_with("`(.L");
}

namespace {

class SassFunction : public FunctionCode {
public:
  SassFunction(const Listing &Code, const Function &F) : Code(Code), F(F) {
    Blocks = findBlocks(F);
    Shared = classifyAddresses(F, Blocks);
    HasFp64 = llvm::any_of(
        F.Code, [](const Instruction &I) { return kindOf(I) == OpKind::Fp64; });
  }

  void count(unsigned Index, Mix &Into) const override {
    countInstruction(F, Index, Shared[Index], Into);
    // Following each move's result is slow, and needless without FP64.
    if (HasFp64 && isMove(F.Code[Index]))
      Into.MovesOfDoubles += movesForDouble(F, Index);
  }

  std::optional<Call> callAt(unsigned Index) const override {
    if (!isUsualCall(F.Code[Index]))
      return std::nullopt;
    return Call{Code.callee(F.Code[Index])};
  }

  const InlineChain &linesOf(unsigned Index) const override {
    // ptxas's own routines bear whatever line came before them.
    return Code.Chains[F.Name.starts_with("$") && !F.Name.contains("$_Z")
                           ? 0
                           : F.Code[Index].Chain];
  }

  bool dividesWide(const Block &Part) const override {
    return llvm::any_of(Part.instructions(), [&](unsigned Index) {
      return callsWideDivision(F.Code[Index]);
    });
  }

  InlineChain lastLineOf(const Block &Part) const override {
    return Code.Chains[F.Code[Part.End - 1].Chain];
  }

  void countOperations(const Block &Part,
                       OperationCounts &Into) const override {
    for (unsigned Index : Part.instructions())
      if (const Instruction &I = F.Code[Index];
          isRepeatedByUnrolling(kindOf(I)) || I.mnemonic() == "SHFL")
        ++Into[{I.Chain, I.mnemonic()}];
  }

  LoopCounter counterOf(const Loop &Which) const override {
    return findCounter(F, Blocks, Which);
  }

private:
  const Listing &Code;
  const Function &F;
  /// For each instruction.
  std::vector<Sharing> Shared;
  bool HasFp64 = false;
};

} // namespace

std::map<std::string, Profile> profileKernels(const Listing &Code,
                                              unsigned AssumedTrips) {
  std::vector<unsigned> Kernels;
  for (auto [Index, F] : llvm::enumerate(Code.Functions))
    if (F.IsKernel)
      Kernels.push_back(Index);
  std::vector<Profile> Profiles = profileFunctions(
      Kernels,
      [&](unsigned Index) {
        return std::make_unique<SassFunction>(Code, Code.Functions[Index]);
      },
      AssumedTrips);
  std::map<std::string, Profile> Result;
  for (auto [Index, Found] : llvm::zip_equal(Kernels, Profiles))
    Result[Code.Functions[Index].Name.str()] = std::move(Found);
  return Result;
}

} // namespace floatclean::verify::nvidia
