#include "Registers.h"
#include "Opcodes.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace floatclean::verify::nvidia {

/// Keeps the searches linear in a function of any size.
static constexpr unsigned SearchWindow = 2048;

llvm::SmallVector<Register, 2> registersIn(StringRef Operand) {
  llvm::SmallVector<Register, 2> Result;
  // A descriptor is no part of the address that follows it.
  if (Operand.starts_with("desc["))
    Operand = Operand.split(']').second;
  for (size_t At = Operand.find('R'); At != StringRef::npos;
       At = Operand.find('R', At + 1)) {
    StringRef Digits = Operand.substr(At + 1);
    unsigned Number = 0;
    if (!Digits.consumeInteger(10, Number) && Number < 256)
      Result.push_back(At > 0 && Operand[At - 1] == 'U' ? 256 + Number
                                                        : Number);
  }
  return Result;
}

std::optional<int64_t> constantIn(StringRef Operand) {
  if (Operand == "RZ" || Operand == "URZ" || Operand == "SRZ")
    return 0;
  int64_t Value = 0;
  if (!Operand.contains("0x") || Operand.getAsInteger(0, Value))
    return std::nullopt;
  return static_cast<int32_t>(Value);
}

static bool isPredicate(StringRef Operand) {
  Operand = Operand.ltrim("!U");
  return Operand.size() == 2 && Operand[0] == 'P';
}

static unsigned resultWidth(const Instruction &I) {
  StringRef Mnemonic = I.mnemonic();
  if (Mnemonic.ends_with("SETP") || Mnemonic == "HSETP2" ||
      Mnemonic == "FCHK" || Mnemonic == "R2P" || Mnemonic == "RET" ||
      Mnemonic == "BRX" || isCall(I))
    return 0;
  if (kindOf(I) == OpKind::Fp64 || widensToDouble(I) || Mnemonic == "CS2R" ||
      I.hasModifier("WIDE") || I.hasModifier("64") ||
      I.Opcode.starts_with("FRND.F64"))
    return 2;
  return I.hasModifier("128") ? 4 : I.hasModifier("256") ? 8 : 1;
}

Dataflow dataflowOf(const Instruction &I) {
  Dataflow Flow;
  for (StringRef Operand : I.operands())
    if (!isPredicate(Operand))
      Flow.Sources.push_back(Operand);
  unsigned Width = resultWidth(I);
  // A store begins with its address.
  if (Width == 0 || Flow.Sources.empty() || Flow.Sources[0].contains('['))
    return Flow;
  if (auto Results = registersIn(Flow.Sources[0]); !Results.empty()) {
    Flow.FirstResult = Results[0];
    Flow.ResultCount = std::min(Width, RegisterCount - Results[0]);
  }
  Flow.Sources.erase(Flow.Sources.begin());
  return Flow;
}

bool Dataflow::reads(Register R) const {
  return llvm::any_of(Sources, [&](StringRef Operand) {
    return llvm::is_contained(registersIn(Operand), R);
  });
}

static unsigned windowStart(unsigned Index) {
  return Index - std::min(Index, SearchWindow);
}

std::optional<unsigned> lastWriter(const Function &F, unsigned Index,
                                   Register R) {
  for (unsigned At = Index; At-- > windowStart(Index);)
    if (dataflowOf(F.Code[At]).writes(R))
      return At;
  return std::nullopt;
}

static std::optional<Register> lastOperand(const Dataflow &Flow) {
  if (Flow.Sources.empty())
    return std::nullopt;
  auto Registers = registersIn(Flow.Sources.back());
  return Registers.empty() ? std::nullopt : std::optional(Registers[0]);
}

std::optional<unsigned> producerOf(const Function &F, unsigned Index) {
  std::optional<Register> Wanted = lastOperand(dataflowOf(F.Code[Index]));
  for (unsigned At = Index; Wanted && At-- > windowStart(Index);) {
    if (isCall(F.Code[At]))
      return At;
    Dataflow Flow = dataflowOf(F.Code[At]);
    if (!Flow.writes(*Wanted))
      continue;
    if (!isMove(F.Code[At]))
      return At;
    Wanted = lastOperand(Flow);
  }
  return std::nullopt;
}

std::optional<unsigned> consumerOf(const Function &F, unsigned Index) {
  Dataflow Start = dataflowOf(F.Code[Index]);
  llvm::SmallVector<Register, 4> Copies;
  if (Start.ResultCount)
    Copies.push_back(Start.FirstResult);
  std::optional<unsigned> FirstCall;
  size_t End = std::min<size_t>(F.Code.size(), Index + SearchWindow);
  for (unsigned At = Index + 1; At < End && !Copies.empty(); ++At) {
    if (!FirstCall && isCall(F.Code[At]))
      FirstCall = At;
    Dataflow Flow = dataflowOf(F.Code[At]);
    bool Reads =
        llvm::any_of(Copies, [&](Register R) { return Flow.reads(R); });
    if (Reads && !isMove(F.Code[At]))
      return At;
    llvm::erase_if(Copies, [&](Register R) { return Flow.writes(R); });
    if (Reads && Flow.ResultCount)
      Copies.push_back(Flow.FirstResult);
  }
  // A call does not name the registers that it reads.
  return FirstCall;
}

StringRef predicateOf(const Instruction &I) {
  if (!I.Guard.empty())
    return I.Guard == "PT" ? "" : I.Guard;
  // As in `BRA.U !UP0, target`.
  StringRef First = I.Operands.split(',').first;
  return I.mnemonic() == "BRA" && isPredicate(First) ? First : "";
}

std::optional<Condition> conditionOf(const Function &F, unsigned Index) {
  StringRef Predicate = predicateOf(F.Code[Index]);
  bool Negated = Predicate.consume_front("!");
  if (Predicate.empty())
    return std::nullopt;
  for (unsigned At = Index; At-- > windowStart(Index);) {
    const Instruction &I = F.Code[At];
    // The high half of a 64-bit comparison only continues the low half's.
    if (I.Operands.split(',').first != Predicate || I.mnemonic() == "BRA")
      continue;
    if (!I.hasModifier("EX"))
      return Condition{At, Negated};
    Predicate = I.operands().back();
  }
  return std::nullopt;
}

} // namespace floatclean::verify::nvidia
