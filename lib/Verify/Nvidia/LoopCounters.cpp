#include "LoopCounters.h"
#include "Opcodes.h"
#include "Registers.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace floatclean::verify::nvidia {
namespace {

class LoopReader {
public:
  LoopReader(const Function &F, llvm::ArrayRef<Block> Blocks)
      : F(F), Blocks(Blocks) {}

  LoopCounter read(const Loop &L) const {
    return retriesAnAtomic(L) ? LoopCounter{.EndsAtOnce = true}
                              : counterOf(L).value_or(LoopCounter());
  }

private:
  bool retriesAnAtomic(const Loop &L) const {
    return L.Blocks.size() <= 2 &&
           llvm::any_of(Blocks[L.Latch].instructions(), [&](unsigned Index) {
             return F.Code[Index].Opcode.contains(".CAS");
           });
  }

  /// Looks at the tests that leave the loop, from the bottom up.
  std::optional<LoopCounter> counterOf(const Loop &L) const {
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
        if (std::optional<LoopCounter> C = counterIn(L, Sides[Side])) {
          C->Limit = constantIn(Sides[1 - Side]);
          return C;
        }
    }
    return std::nullopt;
  }

  std::optional<LoopCounter> counterIn(const Loop &L, StringRef Operand) const {
    auto Registers = registersIn(Operand);
    if (Registers.size() != 1)
      return std::nullopt;
    Register R = Registers[0];
    LoopCounter C;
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

  const Function &F;
  llvm::ArrayRef<Block> Blocks;
};

} // namespace

LoopCounter findCounter(const Function &F, llvm::ArrayRef<Block> Blocks,
                        const Loop &Which) {
  return LoopReader(F, Blocks).read(Which);
}

} // namespace floatclean::verify::nvidia
