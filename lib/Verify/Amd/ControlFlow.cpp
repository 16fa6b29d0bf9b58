#include "ControlFlow.h"
#include "Opcodes.h"
#include "Registers.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean::verify::amd {
namespace {

/// Some bits of 2 / pi, by which the float sine and its kin reduce an angle.
constexpr StringRef BitsOfTwoOverPi = "0xfe5163ab";

bool endsPath(const Instruction &I) {
  return is_contained({"s_branch", "s_endpgm", "s_setpc_b64"}, I.Opcode);
}

bool reducesHugeAngle(const Instruction &I) {
  return I.Opcode == "v_trig_preop_f64" || I.Operands.contains(BitsOfTwoOverPi);
}

std::optional<int64_t> constantIn(StringRef Operand) {
  int64_t Value = 0;
  return Operand.getAsInteger(0, Value)
             ? std::nullopt
             : std::optional<int64_t>(int32_t(Value));
}

/// The last constant among its operands. The opcodes with a `k` have 16 bits.
std::optional<int64_t> constantOf(const Instruction &I) {
  for (StringRef Operand : reverse(I.operands()))
    if (std::optional<int64_t> Value = constantIn(Operand))
      return I.Opcode.contains("k_i") || I.Opcode.contains("k_co_i") ||
                     (I.Opcode.starts_with("s_cmpk") &&
                      I.Opcode.ends_with("i32"))
                 ? int16_t(*Value)
                 : *Value;
  return std::nullopt;
}

/// Unset unless the loop changes `R` only by constant steps or by shifts.
std::optional<LoopCounter> counterIn(const Function &F, ArrayRef<Block> Blocks,
                                     const Loop &Which, Register R) {
  LoopCounter Counter;
  for (unsigned Member : Which.Blocks)
    for (unsigned Index : Blocks[Member].instructions()) {
      const Instruction &I = F.Code[Index];
      Dataflow Flow = dataflowOf(I);
      if (!is_contained(Flow.Results, R))
        continue;
      std::optional<int64_t> Step = constantOf(I);
      if (!Step || !is_contained(Flow.Sources, R))
        return std::nullopt;
      if (I.Opcode.contains("shr") || I.Opcode.contains("shl"))
        Counter.Shifts = true;
      else if (I.Opcode.contains("_add") || I.Opcode.starts_with("s_sub"))
        Counter.Step += I.Opcode.contains("_add") ? *Step : -*Step;
      else
        return std::nullopt;
    }
  if (!Counter.Shifts && !Counter.Step)
    return std::nullopt;
  if (auto Writer = lastWriter(F, Blocks[Which.Blocks.front()].Begin, R);
      Writer && isMove(F.Code[*Writer]))
    Counter.Start = constantOf(F.Code[*Writer]);
  return Counter;
}

/// A loop of the user's has several columns. One that has not is inside a
/// library function, such as `fmodf`, or retries an atomic.
bool isInsideOneCall(const Function &F, ArrayRef<Block> Blocks,
                     const Loop &Which) {
  DenseSet<unsigned> Sites;
  for (unsigned Member : Which.Blocks)
    for (unsigned Index : Blocks[Member].instructions()) {
      const Instruction &I = F.Code[Index];
      if (I.Opcode.contains("cmpswap") || I.Opcode.starts_with("ds_cmpst"))
        return Which.Blocks.size() <= 2;
      if (I.Site)
        Sites.insert(I.Site);
    }
  return Sites.size() <= 1;
}

} // namespace

std::vector<Block> findBlocks(const Function &F) {
  unsigned Size = F.Code.size();
  auto IndexAt = [&](uint64_t Address) -> unsigned {
    return partition_point(
               F.Code,
               [&](const Instruction &I) { return I.Address < Address; }) -
           F.Code.begin();
  };
  std::set<unsigned> Starts{0, Size};
  for (auto [Index, I] : enumerate(F.Code)) {
    if (I.Target)
      Starts.insert(IndexAt(*I.Target));
    if (I.Target || endsPath(I))
      Starts.insert(Index + 1);
  }
  std::vector<Block> Blocks;
  DenseMap<unsigned, unsigned> BlockAt;
  for (auto [Begin, End] : zip(Starts, drop_begin(Starts))) {
    BlockAt[Begin] = Blocks.size();
    Blocks.push_back({Begin, End, {}, PathKind::Rare});
  }
  for (Block &B : Blocks) {
    const Instruction &Last = F.Code[B.End - 1];
    if (unsigned Target = Last.Target ? IndexAt(*Last.Target) : Size;
        Target < Size)
      B.Successors.push_back(BlockAt[Target]);
    if (B.End < Size && !endsPath(Last))
      B.Successors.push_back(BlockAt[B.End]);
  }

  // What no path reaches is padding. A block that a branch jumps over may be
  // rare.
  std::vector<unsigned> Pending(!Blocks.empty(), 0);
  std::vector<bool> Seen(Blocks.size());
  while (!Pending.empty()) {
    unsigned Index = Pending.back();
    Pending.pop_back();
    if (Seen[Index])
      continue;
    Seen[Index] = true;
    Block &B = Blocks[Index];
    append_range(Pending, B.Successors);
    bool IsSkipped = Index > 0 && F.Code[B.Begin - 1].Target;
    if (!IsSkipped || none_of(ArrayRef(F.Code).slice(B.Begin, B.End - B.Begin),
                              reducesHugeAngle))
      B.Path = PathKind::Usual;
  }
  return Blocks;
}

LoopCounter findCounter(const Function &F, ArrayRef<Block> Blocks,
                        const Loop &Which) {
  if (isInsideOneCall(F, Blocks, Which))
    return {.EndsAtOnce = true};
  // The test that ends a loop is its last comparison of a counter.
  for (unsigned Member : reverse(Which.Blocks)) {
    const Block &B = Blocks[Member];
    if (all_of(B.Successors, [&](unsigned Next) {
          return binary_search(Which.Blocks, Next);
        }))
      continue;
    for (unsigned Index : reverse(B.instructions())) {
      const Instruction &Test = F.Code[Index];
      if (!Test.Opcode.contains("_cmp") || Test.Opcode.contains("_f"))
        continue;
      for (Register R : dataflowOf(Test).Sources)
        if (std::optional<LoopCounter> Found = counterIn(F, Blocks, Which, R)) {
          Found->Limit = constantOf(Test);
          return *Found;
        }
      break;
    }
  }
  return {};
}

} // namespace floatclean::verify::amd
