// Which registers an instruction reads and writes, and which instructions
// produce and consume their values:
//
//   0  F2F.F64.F32 R2, R0           consumerOf(0) is 1
//   1  DMUL R4, R2, R6
//   2  F2F.F32.F64 R0, R4           producerOf(2) is 1
//
// The searches follow the order of the code, not its branches. What they find
// is good for an estimate or a line number, and proves nothing.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_REGISTERS_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_REGISTERS_H

#include "Listing.h"

namespace floatclean::verify::nvidia {

/// `R5` is 5, and `UR5` is 256 + 5. The zero registers are none.
using Register = unsigned;
inline constexpr unsigned RegisterCount = 512;

llvm::SmallVector<Register, 2> registersIn(llvm::StringRef Operand);

/// The value of `0x10` or `RZ`, as a signed 32-bit number.
std::optional<int64_t> constantIn(llvm::StringRef Operand);

struct Dataflow {
  Register FirstResult = 0;
  /// How many registers it writes, from `FirstResult` up.
  unsigned ResultCount = 0;
  /// The operands that are neither results nor predicates.
  llvm::SmallVector<llvm::StringRef, 4> Sources;

  bool writes(Register R) const {
    return R >= FirstResult && R < FirstResult + ResultCount;
  }
  bool reads(Register R) const;
};

Dataflow dataflowOf(const Instruction &I);

/// The last instruction before `Index` that writes `R`.
std::optional<unsigned> lastWriter(const Function &F, unsigned Index,
                                   Register R);

/// The instruction or call that computed the last operand of `Index`.
std::optional<unsigned> producerOf(const Function &F, unsigned Index);

/// The first instruction or call that does more than move `Index`'s result.
std::optional<unsigned> consumerOf(const Function &F, unsigned Index);

/// What decides whether a guarded instruction runs.
struct Condition {
  /// The index of the instruction that sets the predicate.
  unsigned Test;
  bool Negated;
};

/// As `!P0`; empty if the branch or the instruction is unconditional.
llvm::StringRef predicateOf(const Instruction &I);

std::optional<Condition> conditionOf(const Function &F, unsigned Index);

} // namespace floatclean::verify::nvidia

#endif
