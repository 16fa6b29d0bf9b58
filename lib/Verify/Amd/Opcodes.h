// What each instruction is, from gfx9 to gfx12.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_OPCODES_H
#define FLOATCLEAN_LIB_VERIFY_AMD_OPCODES_H

#include "Listing.h"

namespace floatclean::verify::amd {

OpKind kindOf(const Instruction &I);

/// Unset unless the instruction computes with a double.
std::optional<Fp64Role> fp64RoleOf(const Instruction &I);

bool convertsDouble(const Instruction &I);
bool widensToDouble(const Instruction &I);
bool isMove(const Instruction &I);
bool isCall(const Instruction &I);
bool isAtomic(const Instruction &I);

/// Whether it loads or stores through an address that may be in global memory.
bool accessesGlobalMemory(const Instruction &I);

/// The width of a load or a store.
unsigned accessBytes(const Instruction &I);

} // namespace floatclean::verify::amd

#endif
