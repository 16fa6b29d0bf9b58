// What is known of the FP64 in ROCm's libraries and Clang's headers.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_LIBRARYCODE_H
#define FLOATCLEAN_LIB_VERIFY_AMD_LIBRARYCODE_H

#include "Listing.h"
#include "floatclean/Verify/Backend.h"

namespace floatclean::verify::amd {

/// For OpenCL, whose line table does not name the function.
inline constexpr llvm::StringLiteral AnyFloatFunction =
    "the float pow, fmod, hypot or a like function";

/// `powf`, `fmodf` and a dozen more convert a float to double only to read its
/// exponent. Whether the instruction at `Index` is one half of that.
bool readsExponentOfFloat(const Function &F, unsigned Index);

/// Whether the header uses double only when it is handed one.
bool onlyForwardsDoubles(llvm::StringRef Header);

LibraryFunction describeLibraryFunction(llvm::StringRef Name);

} // namespace floatclean::verify::amd

#endif
