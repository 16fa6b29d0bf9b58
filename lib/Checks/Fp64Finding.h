// What the fp64-* checks have in common: each reports the accidental regions
// that have one kind of cause.

#ifndef FLOATCLEAN_LIB_CHECKS_FP64FINDING_H
#define FLOATCLEAN_LIB_CHECKS_FP64FINDING_H

#include "floatclean/Analysis/Fp64/Regions.h"
#include "floatclean/Checks/Check.h"

namespace floatclean {

/// Says what is a double, as in "'0.1' is a double". The cost is appended.
using CauseText = llvm::function_ref<std::string(const fp64::Accident &,
                                                 const clang::ASTContext &)>;

void reportAccidents(CheckContext &Context, fp64::Cause Why,
                     CauseText Describe);

} // namespace floatclean

#endif
