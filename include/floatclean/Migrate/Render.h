// The last stage of a precision migration: the edits and headers that give each
// group its type. With `x` NARROW, `sum` WIDE and `total` as written:
//
//   sum += x * sqrt(x + 0.1);  ->  sum += (WIDE)(x * sqrt(x + NARROW(0.1)));
//   total = sum * x;           ->  total = sum * (WIDE)x;
//
// An operation computes in the widest type of its operands, and constants adapt
// to it. Each named type has a header of its own, and the text is valid at
// every setting of each. The casts stay as they are when a setting changes, so
// types whose order of width is reversed should be rendered again.
//
// A macro has one body, so it computes in the widest type that a use gives it.
// Where no text suits all uses, the result does not compile; validating it and
// `addObstacles` then find the line.

#ifndef FLOATCLEAN_MIGRATE_RENDER_H
#define FLOATCLEAN_MIGRATE_RENDER_H

#include "floatclean/Migrate/Solve.h"

namespace floatclean::typeflow {

struct Rendering {
  MigrationPlan Plan;
  /// For each named type. If nothing changes, a new one has no `Path`.
  std::vector<PrecisionHeader> Headers;
};

/// Changes none of its arguments, and writes nothing. Fails if the project
/// already uses a name that a header would define.
llvm::Expected<Rendering> render(const LinkedProgram &Program,
                                 const Groups &Found, const Assignment &Solved);

} // namespace floatclean::typeflow

#endif
