// What the steps after the ladder share.

#ifndef FLOATCLEAN_LIB_TUNE_TUNING_H
#define FLOATCLEAN_LIB_TUNE_TUNING_H

#include "Budget.h"
#include "Ladder.h"
#include "Model.h"

namespace floatclean::tune {

/// A smaller predicted gain is not worth a change of the source.
inline constexpr double SmallestGain = 1.02;
/// What a mix must gain over a simpler one, such as one with a type less.
inline constexpr double GainOverSimpler = 1.1;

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

  void show(const llvm::Twine &Line) const { Code.Options.ShowProgress(Line); }
  llvm::Expected<Version> render(Mix Wanted) const {
    return renderMix(
        Code, {std::move(Wanted),
               Measured.version(NumberFormat::Float).Request.Avoided, Counts});
  }
};

} // namespace floatclean::tune

#endif
