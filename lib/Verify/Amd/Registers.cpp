#include "Registers.h"
#include "Opcodes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace floatclean::verify::amd {

/// Keep the searches linear in a function of any size.
constexpr unsigned SearchWindow = 1024, MostConsumers = 4, MostMoves = 4;

SmallVector<Register, 4> registersIn(StringRef Operand) {
  Operand = Operand.ltrim("-|");
  Register First = 0, End = 256;
  if (Operand.consume_front("ttmp"))
    std::tie(First, End) = std::pair(FirstTemporary, RegisterCount);
  else if (Operand.consume_front("s"))
    std::tie(First, End) = std::pair(FirstScalar, FirstTemporary);
  else if (Operand.consume_front("a"))
    std::tie(First, End) = std::pair(256, FirstScalar);
  else if (!Operand.consume_front("v"))
    return {};
  bool IsRange = Operand.consume_front("[");
  unsigned Low = 0;
  if (Operand.consumeInteger(10, Low))
    return {};
  unsigned High = Low;
  if (IsRange &&
      (!Operand.consume_front(":") || Operand.consumeInteger(10, High)))
    return {};
  if (High < Low || High >= End - First)
    return {};
  return to_vector<4>(seq_inclusive(First + Low, First + High));
}

static bool hasResult(const Instruction &I) {
  StringRef Opcode = I.Opcode;
  if (kindOf(I) == OpKind::Store)
    return Opcode.contains("_rtn") ||
           (isAtomic(I) &&
            (I.Operands.contains("glc") || I.Operands.contains("sc0") ||
             I.Operands.contains("RETURN")));
  return !Opcode.starts_with("s_cmp") && !Opcode.starts_with("v_cmpx") &&
         !Opcode.starts_with("s_bitcmp") && Opcode != "s_setpc_b64";
}

Dataflow dataflowOf(const Instruction &I) {
  Dataflow Flow;
  bool HasResult = hasResult(I);
  for (auto [Index, Operand] : enumerate(I.operands()))
    append_range(Index == 0 && HasResult ? Flow.Results : Flow.Sources,
                 registersIn(Operand));
  // These add to their result.
  if (I.Opcode.contains("mac_") || I.Opcode.starts_with("s_addk"))
    append_range(Flow.Sources, Flow.Results);
  return Flow;
}

std::optional<unsigned> lastWriter(const Function &F, unsigned Index,
                                   Register R) {
  for (unsigned At = Index; At-- > Index - std::min(Index, SearchWindow);)
    if (is_contained(dataflowOf(F.Code[At]).Results, R))
      return At;
  return std::nullopt;
}

SmallVector<unsigned, 4> consumersOf(const Function &F, unsigned Index) {
  SmallVector<Register, 4> Copies = dataflowOf(F.Code[Index]).Results;
  SmallVector<unsigned, 4> Found;
  size_t End = std::min<size_t>(F.Code.size(), Index + SearchWindow);
  for (unsigned At = Index + 1;
       At < End && !Copies.empty() && Found.size() < MostConsumers; ++At) {
    Dataflow Flow = dataflowOf(F.Code[At]);
    bool Reads = any_of(Flow.Sources,
                        [&](Register R) { return is_contained(Copies, R); });
    erase_if(Copies, [&](Register R) { return is_contained(Flow.Results, R); });
    // A choice between two doubles is made of two moves.
    if (Reads && (isMove(F.Code[At]) || F.Code[At].Opcode.contains("cndmask")))
      append_range(Copies, Flow.Results);
    else if (Reads)
      Found.push_back(At);
  }
  return Found;
}

SmallVector<unsigned, 4> producersOf(const Function &F, unsigned Index) {
  SmallVector<unsigned, 4> Found;
  for (Register R : dataflowOf(F.Code[Index]).Sources) {
    std::optional<unsigned> Writer =
        R < FirstScalar ? lastWriter(F, Index, R) : std::nullopt;
    for (unsigned Moves = 0; Writer && Moves < MostMoves &&
                             (isMove(F.Code[*Writer]) ||
                              F.Code[*Writer].Opcode.contains("cndmask"));
         ++Moves) {
      Dataflow Flow = dataflowOf(F.Code[*Writer]);
      Writer = Flow.Sources.empty()
                   ? std::nullopt
                   : lastWriter(F, *Writer, Flow.Sources.front());
    }
    if (Writer && !is_contained(Found, *Writer))
      Found.push_back(*Writer);
  }
  return Found;
}

std::optional<unsigned> calleeOf(const Function &F, unsigned Index) {
  if (!isCall(F.Code[Index]) && F.Code[Index].Opcode != "s_setpc_b64")
    return std::nullopt;
  // The address may have been moved, or loaded from the table of offsets.
  std::optional<unsigned> At = Index;
  for (unsigned Step = 0; At && Step < MostMoves; ++Step) {
    if (F.Code[*At].Refers)
      return F.Code[*At].Refers;
    Dataflow Flow = dataflowOf(F.Code[*At]);
    At = Flow.Sources.empty() ? std::nullopt
                              : lastWriter(F, *At, Flow.Sources.front());
  }
  return std::nullopt;
}

} // namespace floatclean::verify::amd
