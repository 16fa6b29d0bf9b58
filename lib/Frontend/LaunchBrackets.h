// nvcc accepts blanks inside launch brackets, and some editors put them there:
//
//   scale << <1, 32 >> >(p);   becomes   scale <<< 1, 32 >>> (p);

#ifndef FLOATCLEAN_FRONTEND_LAUNCHBRACKETS_H
#define FLOATCLEAN_FRONTEND_LAUNCHBRACKETS_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace floatclean {

/// Unset if there is nothing to join. All other tokens keep their offsets.
std::optional<std::string> joinLaunchBrackets(llvm::StringRef Source);

} // namespace floatclean

#endif
