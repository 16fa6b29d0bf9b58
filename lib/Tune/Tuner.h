// From a measured ladder to a proved answer: it drives the search with real
// builds, times the finalists, and proves the winner on all inputs.

#ifndef FLOATCLEAN_LIB_TUNE_TUNER_H
#define FLOATCLEAN_LIB_TUNE_TUNER_H

#include "Tuning.h"

namespace floatclean::tune {

/// Fills in the answer. If the bench is stopped afterwards, there is none.
/// Returns whether the search came to its end within the budget.
llvm::Expected<bool> findAnswer(const Tuning &Setup, TuneResult &Result);

} // namespace floatclean::tune

#endif
