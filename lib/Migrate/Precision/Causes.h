// Boils the review down to its root causes. One `extern "C"` function can keep
// a thousand declarations in double; the user needs to hear of the function.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_CAUSES_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_CAUSES_H

#include "floatclean/Migrate/Solve.h"

namespace floatclean::typeflow {

struct Cause {
  Concern Why = Concern::Neighbour;
  std::string Reason;
  Span Where;
  /// The group that it keeps or is about, if any.
  GroupId Subject = 0;
};

class CauseList {
public:
  /// `Fp64` estimates the instructions that it leaves in device code.
  void add(Cause New, unsigned Fp64 = 0);
  /// Counts instructions that device code has before the migration.
  void addOriginalFp64(unsigned Fp64) { Original += Fp64; }

  /// The part of those that remains. Unset if there were none.
  std::optional<double> remainingFp64() const;
  /// Those that leave FP64 come first, the largest at the top.
  std::vector<RootCause> rank(const LinkedProgram &Program,
                              const Groups &Found) const;

private:
  struct Tally {
    GroupId Subject = 0;
    uint64_t Fp64 = 0;
  };

  std::map<std::tuple<Concern, std::string, Span>, Tally> All;
  uint64_t Original = 0, Remaining = 0;
};

} // namespace floatclean::typeflow

#endif
