#ifndef FLOATCLEAN_LIB_TUNE_RETEST_H
#define FLOATCLEAN_LIB_TUNE_RETEST_H

#include "Judge.h"

namespace floatclean::tune {

/// For a project that is tuned already: compares its mix with what the
/// restoring macro gives, on each input.
llvm::Error retestMix(const Subject &Code, Judge &Tester, TuneResult &Result);

} // namespace floatclean::tune

#endif
