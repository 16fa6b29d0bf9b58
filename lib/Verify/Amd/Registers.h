// Which registers an instruction reads and writes, and which instructions
// produce and consume their values. The searches follow the order of the code,
// not its branches, so what they find is good for an estimate or a line number.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_REGISTERS_H
#define FLOATCLEAN_LIB_VERIFY_AMD_REGISTERS_H

#include "Listing.h"

namespace floatclean::verify::amd {

/// `v5` is 5, `s5` is 512 + 5, and `ttmp5` is 640 + 5.
using Register = unsigned;
inline constexpr Register FirstScalar = 512, FirstTemporary = 640,
                          RegisterCount = 656;

/// Those of `v5`, `-|v[4:5]|` or `s[0:3] offset:16`. Empty for a constant.
llvm::SmallVector<Register, 4> registersIn(llvm::StringRef Operand);

struct Dataflow {
  llvm::SmallVector<Register, 4> Results, Sources;
};

Dataflow dataflowOf(const Instruction &I);

/// The last instruction before `Index` that writes `R`.
std::optional<unsigned> lastWriter(const Function &F, unsigned Index,
                                   Register R);

/// The first few instructions that do more than move `Index`'s result.
llvm::SmallVector<unsigned, 4> consumersOf(const Function &F, unsigned Index);

/// The instructions that computed its operands, through any moves.
llvm::SmallVector<unsigned, 4> producersOf(const Function &F, unsigned Index);

/// The function that the call or the jump at `Index` runs, if it is a direct
/// one into this object.
std::optional<unsigned> calleeOf(const Function &F, unsigned Index);

} // namespace floatclean::verify::amd

#endif
