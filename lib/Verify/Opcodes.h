// What each SASS instruction is, from Maxwell to Blackwell.

#ifndef FLOATCLEAN_LIB_VERIFY_OPCODES_H
#define FLOATCLEAN_LIB_VERIFY_OPCODES_H

#include "floatclean/Verify/Listing.h"
#include "floatclean/Verify/Mix.h"

namespace floatclean::sass {

OpKind kindOf(const Instruction &I);

/// Nothing unless the instruction computes with a double. Moving one is free
/// of FP64, and so is a conversion between float and a 64-bit integer.
std::optional<Fp64Role> fp64RoleOf(const Instruction &I);

/// Whether it converts some other type to double.
bool widensToDouble(const Instruction &I);

/// Whether it copies a register or a constant, under any of its disguises.
bool isMove(const Instruction &I);

bool isCall(const Instruction &I);

/// Whether it loads or stores through an address that may be in global memory.
bool accessesGlobalMemory(const Instruction &I);

/// The width of a load or a store.
unsigned accessBytes(const Instruction &I);

} // namespace floatclean::sass

#endif
