// Arguments that are passed through `...`, where the compiler checks no type. A
// number arrives there as a double at every precision. The `%lf` of
// `scanf("%lf", &x)` is recorded, since it must change with `x`.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READVARIADIC_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READVARIADIC_H

#include "CallSite.h"
#include "ReadState.h"

namespace floatclean::typeflow {

void readVariadicArgument(ReadState &State, const CallSite &Site,
                          const clang::Expr &Argument);

/// If `Site` calls `scanf` or its kin with a literal format, reads the
/// arguments after that. Returns how many arguments, from the first, it has
/// left unread.
size_t readScanArguments(ReadState &State, const CallSite &Site);

} // namespace floatclean::typeflow

#endif
