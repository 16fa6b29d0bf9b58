// Lines that did not compile after an attempt, and keep their types in the
// next.

#ifndef FLOATCLEAN_MIGRATE_PRECISION_OBSTACLES_H
#define FLOATCLEAN_MIGRATE_PRECISION_OBSTACLES_H

#include "Decisions.h"

namespace floatclean::typeflow {

class Obstacles {
public:
  /// Pins all that the lines so far declare or use.
  void pin(Program &Whole, Selection &Wishes) const;
  /// Notes the lines on which an attempt has changed something.
  void noteChanges(const Program &Whole, const Decisions &Decided);
  /// Adds the innermost such line of each error. Returns whether any was new.
  bool add(llvm::ArrayRef<ParseProblem> Errors);

private:
  using Line = std::pair<std::string, unsigned>;

  std::map<Line, std::string> Causes;
  std::set<Line> Changed;
};

} // namespace floatclean::typeflow

#endif
