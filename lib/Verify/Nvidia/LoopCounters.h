// Finds the register that counts a loop's trips.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_LOOPCOUNTERS_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_LOOPCOUNTERS_H

#include "Listing.h"
#include "floatclean/Verify/FunctionCode.h"

namespace floatclean::verify::nvidia {

LoopCounter findCounter(const Function &F, llvm::ArrayRef<Block> Blocks,
                        const Loop &Which);

} // namespace floatclean::verify::nvidia

#endif
