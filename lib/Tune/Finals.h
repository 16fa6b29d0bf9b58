// From the mixes that have passed to one proved answer.

#ifndef FLOATCLEAN_LIB_TUNE_FINALS_H
#define FLOATCLEAN_LIB_TUNE_FINALS_H

#include "Answer.h"
#include "Tuning.h"

namespace floatclean::tune {

struct Finalist {
  Version Text;
  std::optional<double> Seconds;
};

class Finals : Tuning {
public:
  Finals(const Tuning &Setup, const Hierarchy &Order, const Evidence &Known,
         TuneResult &Result)
      : Tuning(Setup), Order(Order), Known(Known), Result(Result) {}

  /// The mixes worth timing, the best by the model first.
  std::vector<Mix> shortlist(const Mix &Accepted) const;
  /// Those of `Mixes` that pass; only the first, unless times decide.
  llvm::Expected<std::vector<Finalist>> qualify(llvm::ArrayRef<Mix> Mixes,
                                                size_t Inputs, double Limit);
  /// Null if even the fastest is slower than the original.
  Finalist *pickWinner(llvm::MutableArrayRef<Finalist> Finalists);
  /// Builds the final source, and makes it the answer if it passes on all
  /// inputs.
  llvm::Expected<Verdict> prove(const Finalist &Winner);

private:
  /// Times the finalists beside the original, if the budget allows it.
  void time(llvm::MutableArrayRef<Finalist> Finalists);
  llvm::Error proveRestoring(RenderRequest Request);

  const Hierarchy &Order;
  const Evidence &Known;
  TuneResult &Result;
};

} // namespace floatclean::tune

#endif
