// Charges each FP64 instruction and global memory access to a kernel and to the
// user's lines, by walking the calls from each kernel:
//
//   k:  line 3   CALL `(divide)       line 3 of k: 1 DFMA
//       line 7   CALL `(divide)   ->  line 7 of k: 1 DFMA
//   divide:      DFMA
//
// A subroutine without lines of the user's counts for each line that calls it.
// A function of the user's counts once for each kernel. Calls through pointers
// are not followed: such a callee counts under its own name.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_ATTRIBUTION_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_ATTRIBUTION_H

#include "Listing.h"

namespace floatclean::verify::nvidia {

/// `attachLines` must have run on `Code`.
std::vector<InstructionGroup> attributeInstructions(const Listing &Code,
                                                    IsUserFile IsUser);

} // namespace floatclean::verify::nvidia

#endif
