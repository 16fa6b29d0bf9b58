// Several groups may each pass in float, but not all together. The order of the
// search then decides which are float, and another choice may be much faster.
// This measures the error of the hottest ones singly, and then proposes the
// fastest sets whose errors should add up to less than the limit.

#ifndef FLOATCLEAN_LIB_TUNE_EXCHANGE_H
#define FLOATCLEAN_LIB_TUNE_EXCHANGE_H

#include "Hierarchy.h"

namespace floatclean::tune {

class Exchange {
public:
  /// `Rivals` are the bundles that compete. All else stays as in `Accepted`.
  /// Where it is not float, a mix may have the formats of `Fallback`.
  Exchange(const Model &Costs, const Hierarchy &Order,
           std::vector<GroupList> Rivals, const Mix &Accepted, Mix Fallback,
           double Limit);

  /// The mix to test; unset if none promises to beat `Accepted`.
  std::optional<Mix> next(const Mix &Accepted);
  /// Returns whether that mix has passed, and beats the accepted one.
  bool record(const Verdict &Outcome);

private:
  /// A bit for each of `Rivals`.
  using Choice = unsigned;

  Mix mixOf(Choice Floats) const;
  Mix withFallback(Mix Formats) const;
  double predictedError(Choice Floats) const;
  std::optional<Choice> propose(double CostToBeat) const;

  const Model *Costs;
  const Hierarchy *Order;
  std::vector<GroupList> Rivals;
  /// With no rival in float.
  Mix Base;
  Mix Fallback;
  double Limit;
  /// That of `Base`, and then with each rival alone.
  std::vector<double> Errors;
  Choice Proposed = 0;
  std::vector<Choice> Failed;
};

} // namespace floatclean::tune

#endif
