// Which FP64 is a library's doing, and not the user's.

#ifndef FLOATCLEAN_LIB_VERIFY_LIBRARYCODE_H
#define FLOATCLEAN_LIB_VERIFY_LIBRARYCODE_H

#include "llvm/ADT/StringRef.h"

namespace floatclean::sass {

/// Stands for the function when only its slow path was recognised.
inline constexpr llvm::StringRef AnyFloatTrigFunction = "sinf, cosf or tanf";

/// Whether this float function's only FP64 is the reduction of a huge angle.
bool reducesAngleInFp64(llvm::StringRef Function);

/// Whether the reduction of an angle uses this instruction.
bool isPartOfAngleReduction(llvm::StringRef Opcode);

/// Whether a header's functions use double only when they are handed one, as
/// those of `<cmath>` do. FP64 in them is the caller's doing.
bool onlyForwardsDoubles(llvm::StringRef Header);

} // namespace floatclean::sass

#endif
