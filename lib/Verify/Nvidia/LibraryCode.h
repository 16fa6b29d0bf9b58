// Which FP64 is the doing of CUDA's libraries, and not the user's.
//
// `sinf` and its kin have a slow path that reduces a huge angle in FP64.
// Core/MathFunctions says which functions those are.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_LIBRARYCODE_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_LIBRARYCODE_H

#include "floatclean/Verify/Backend.h"

namespace floatclean::verify::nvidia {

/// Stands for the function when only its slow path was recognised.
inline constexpr llvm::StringRef AnyFloatTrigFunction = "sinf, cosf or tanf";

/// The conversion with which every reduction of an angle starts its FP64.
inline constexpr llvm::StringRef AngleReductionOpcode = "I2F.F64.S64";

/// Whether the slow path uses this instruction.
bool isPartOfAngleReduction(llvm::StringRef Opcode);

/// Whether a header's functions use double only when they are handed one.
bool onlyForwardsDoubles(llvm::StringRef Header);

LibraryFunction describeLibraryFunction(llvm::StringRef Name);

} // namespace floatclean::verify::nvidia

#endif
