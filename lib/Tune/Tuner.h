// From a measured ladder to a proved answer: it drives the search with real
// builds, times the finalists, and proves the winner on all inputs.

#ifndef FLOATCLEAN_LIB_TUNE_TUNER_H
#define FLOATCLEAN_LIB_TUNE_TUNER_H

#include "Budget.h"
#include "Ladder.h"
#include "Model.h"

namespace floatclean::tune {

struct Tuning {
  const Subject &Code;
  Bench &Machine;
  Judge &Tester;
  Budget &Time;
  const Ladder &Measured;
  const Model &Costs;
  /// As in `Profile`.
  llvm::ArrayRef<double> Counts;
  /// Whether this machine is the one that the model describes.
  bool TimesDecide = false;
};

/// Fills in the answer. If the bench is stopped afterwards, there is none.
/// Returns whether the search came to its end within the budget.
llvm::Expected<bool> findAnswer(const Tuning &Setup, TuneResult &Result);

} // namespace floatclean::tune

#endif
