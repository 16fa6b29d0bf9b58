#include "Addresses.h"
#include "Opcodes.h"
#include "Registers.h"
#include "llvm/ADT/STLExtras.h"
#include <set>

using llvm::StringRef;

namespace floatclean::verify::nvidia {
namespace {

using State = std::array<uint8_t, RegisterCount>;

uint8_t blockAxisIn(StringRef Operands) {
  StringRef Axis = Operands.split("SR_CTAID.").second;
  return Axis.empty()          ? 0
         : Axis.front() == 'X' ? BlockIndex
         : Axis.front() == 'Y' ? BlockIndexY
                               : BlockIndexZ;
}

uint8_t dependencesOf(StringRef Operand, const State &Registers) {
  if (Operand.starts_with("SR_TID") || Operand.starts_with("SR_LANEID"))
    return ThreadIndex;
  if (uint8_t Axis = blockAxisIn(Operand))
    return Axis;
  // The addresses of variables are in this constant bank.
  uint8_t Result = Operand.starts_with("c[0x4]") ? Variable : 0;
  for (Register R : registersIn(Operand))
    Result |= Registers[R];
  return Result;
}

/// Updates `Registers`, and returns what the instruction's address depends on.
uint8_t execute(const Instruction &I, State &Registers) {
  Dataflow Flow = dataflowOf(I);
  // A texture fetch names no address.
  uint8_t Address = ThreadData;
  uint8_t Value = 0;
  for (StringRef Source : Flow.Sources) {
    uint8_t From = dependencesOf(Source, Registers);
    Value |= From;
    if (Source.ends_with("]"))
      Address = From;
  }
  if (kindOf(I) == OpKind::Load || kindOf(I) == OpKind::Store)
    Value = (Value & (ThreadIndex | ThreadData) ? ThreadData : 0) |
            (Value & AnyBlockIndex);
  for (unsigned Offset = 0; Offset < Flow.ResultCount; ++Offset) {
    uint8_t &Result = Registers[Flow.FirstResult + Offset];
    Result = I.Guard.empty() ? Value : Result | Value;
  }
  return Address;
}

} // namespace

std::vector<Sharing> classifyAddresses(const Function &F,
                                       llvm::ArrayRef<Block> Blocks) {
  std::vector<Sharing> Result(F.Code.size(), Sharing::None);
  // A device function's arguments may be anything.
  if (!F.IsKernel || Blocks.empty())
    return Result;
  uint8_t UsedAxes = 0;
  for (const Instruction &I : F.Code)
    UsedAxes |= blockAxisIn(I.Operands);

  std::vector<std::optional<State>> AtEntry(Blocks.size());
  AtEntry[0] = State{};
  std::set<unsigned> Pending{0};
  while (!Pending.empty()) {
    unsigned Current = Pending.extract(Pending.begin()).value();
    assert(AtEntry[Current] && "a block gets a state before it is queued");
    State Registers = *AtEntry[Current];
    for (unsigned Index : Blocks[Current].instructions()) {
      Result[Index] = sharingOf(execute(F.Code[Index], Registers), UsedAxes);
      // Under the calling convention, a result comes back in R4 and R5.
      if (F.Code[Index].Opcode.starts_with("CALL.ABS") &&
          !callsSlowPath(F.Code[Index]) && !callsWideDivision(F.Code[Index]))
        Registers[4] = Registers[5] = ThreadData;
    }
    for (unsigned Next : Blocks[Current].Successors) {
      State Merged = AtEntry[Next].value_or(State{});
      for (Register R = 0; R < RegisterCount; ++R)
        Merged[R] |= Registers[R];
      if (std::exchange(AtEntry[Next], Merged) != Merged)
        Pending.insert(Next);
    }
  }
  return Result;
}

} // namespace floatclean::verify::nvidia
