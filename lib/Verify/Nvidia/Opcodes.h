// What each SASS instruction is, from Maxwell to Blackwell.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_OPCODES_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_OPCODES_H

#include "Listing.h"

namespace floatclean::verify::nvidia {

OpKind kindOf(const Instruction &I);

/// Unset unless the instruction computes with a double. Neither moving one
/// counts, nor a conversion between float and a 64-bit integer.
std::optional<Fp64Role> fp64RoleOf(const Instruction &I);

/// Whether it converts some other type to double.
bool widensToDouble(const Instruction &I);

/// Whether it copies a register or a constant, even if it is written as
/// arithmetic.
bool isMove(const Instruction &I);

/// Of integers. These run at half the rate on Maxwell and Pascal.
bool isShiftOrComparison(const Instruction &I);

bool isCall(const Instruction &I);

/// Whether it loads or stores through an address that may be in global memory.
bool accessesGlobalMemory(const Instruction &I);

/// The width of a load or a store.
unsigned accessBytes(const Instruction &I);

} // namespace floatclean::verify::nvidia

#endif
