// Finds out which groups may be narrow. It tries the piece that the model
// values most, on top of all that has passed, and splits a piece that fails.
// It does so for float, and then for double-single on what is left.
//
//   while (std::optional<Mix> Next = Finder.next())
//     Finder.record(test(*Next));
//
// It runs nothing itself and has no chance in it. So a copy can look ahead, and
// the same verdicts lead to the same questions.

#ifndef FLOATCLEAN_LIB_TUNE_SEARCH_H
#define FLOATCLEAN_LIB_TUNE_SEARCH_H

#include "Exchange.h"

namespace floatclean::tune {

struct SearchPlan {
  /// The groups, in the pieces to start from.
  std::vector<GroupList> Pieces;
  /// Those that can be double-single.
  GroupList Paired;
  /// The largest error that passes.
  double Limit = 0;
  unsigned MostTests = 0;
};

/// Groups that were tried in a format, with the verdict on the whole program.
struct Step {
  GroupList Groups;
  NumberFormat Format = NumberFormat::Float;
  Verdict Outcome;
};

class Search {
public:
  Search(const Model &Costs, const Hierarchy &Order, SearchPlan Plan);

  /// The mix to test; unset at the end.
  std::optional<Mix> next();
  /// The groups that are new in it.
  const Step &current() const { return Current; }
  void record(const Verdict &Outcome);

  /// The narrowest mix that has passed. Not all of it need pay.
  const Mix &accepted() const { return Accepted; }
  /// The groups that failed; as a rule, one in each.
  llvm::ArrayRef<Step> refused() const { return Refused; }
  /// Whether it ended for lack of tests, with pieces that might have paid.
  bool wasCutShort() const { return WasCutShort; }

  /// Starts again, since the test has become harder and `Failed` fails it. What
  /// was refused stays so.
  void reopen(const Mix &Failed, const Verdict &Outcome, unsigned MostTests);

private:
  enum class Phase { Float, Exchange, DoubleSingle, Done };

  NumberFormat format() const;
  /// With double-single wherever it may yet pass.
  Mix withPairs(Mix Floor) const;
  Mix hopes() const;
  bool pickPiece();
  void startExchange();
  bool pickExchange();
  void advance();
  const Verdict *knownFailure(const Mix &Candidate) const;
  void refuseOrSplit(const Verdict &Outcome);
  void acceptExchange();

  const Model *Costs;
  const Hierarchy *Order;
  SearchPlan Plan;
  Phase Stage = Phase::Float;
  unsigned Tests = 0;
  bool WasCutShort = false;

  Mix Accepted;
  /// The pieces that have passed in float.
  std::vector<GroupList> Passed;
  std::vector<Step> Refused;
  std::optional<Exchange> Trading;
  /// The pieces that are still to be tried.
  std::vector<GroupList> Pending;
  std::vector<std::pair<Mix, Verdict>> Failures;

  Step Current;
  Mix Candidate;
};

} // namespace floatclean::tune

#endif
