// The basic blocks of a function, and which of them are slow paths. These are
// known by the tests and the calls that the math library is compiled to:
//
//   FSETP.GE.AND P0, PT, |R0|, 105615, PT
//   @!P0 BRA `(.L_x_1)               usually taken
//   ...                              so this is sinf's slow path
//
// The user's own tests for infinity and NaN look the same, and count as rare.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_CONTROLFLOW_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_CONTROLFLOW_H

#include "Listing.h"
#include "floatclean/Verify/Loops.h"

namespace floatclean::verify::nvidia {

/// In the order of the code, so the first is the entry.
std::vector<Block> findBlocks(const Function &F);

/// Whether it calls a subroutine that only unusual operands need.
bool callsSlowPath(const Instruction &I);

/// Whether it calls the routine that divides integers of 64 bits.
bool callsWideDivision(const Instruction &I);

} // namespace floatclean::verify::nvidia

#endif
