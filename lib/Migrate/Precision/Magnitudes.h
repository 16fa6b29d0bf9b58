// Estimates how large the numbers of a computation are, from the constants that
// reach it. After `mass = 2e33;`, the product `mass * 6e27` is about 1e61. A
// variable that no constant reaches counts as 1.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_MAGNITUDES_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_MAGNITUDES_H

#include "floatclean/Migrate/Groups.h"

namespace floatclean::typeflow {

struct Magnitude {
  /// The least and the greatest absolute value.
  double Low = 1, High = 1;
  /// Whether constants alone decide them.
  bool IsKnown = false;
};

class Magnitudes {
public:
  /// Both must outlive this.
  Magnitudes(const LinkedProgram &Program, const Groups &Found);

  /// For each node of the tree.
  llvm::SmallVector<Magnitude, 16> of(const Expression &Tree) const;

private:
  const Groups &Found;
  std::vector<Magnitude> OfGroups;
};

/// For each node of the tree, the indices of its operands.
llvm::SmallVector<llvm::SmallVector<unsigned, 2>, 16>
operandsIn(const Expression &Tree);

} // namespace floatclean::typeflow

#endif
