// The whole program in double, double-single and float.

#ifndef FLOATCLEAN_LIB_TUNE_LADDER_H
#define FLOATCLEAN_LIB_TUNE_LADDER_H

#include "Judge.h"

namespace floatclean::tune {

struct Ladder {
  /// From double down.
  std::vector<Rung> Rungs;
  std::vector<Version> Versions;

  const Rung &rung(NumberFormat Format) const { return Rungs[indexOf(Format)]; }
  const Version &version(NumberFormat Format) const {
    return Versions[indexOf(Format)];
  }

private:
  size_t indexOf(NumberFormat Format) const;
};

/// Fails if the test is noisier than the tolerance, or cannot see damage.
/// `AlsoBuild` is built beside the rungs.
llvm::Expected<Ladder> measureLadder(const Subject &Code, Judge &Tester,
                                     llvm::ArrayRef<Workspace> AlsoBuild,
                                     std::vector<std::string> &Warnings);

/// The original with `Groups` wrecked.
Workspace wrecked(const Subject &Code, llvm::ArrayRef<GroupId> Groups);

} // namespace floatclean::tune

#endif
