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

/// For a mix that is written once and then stays as it is. The defaults suit a
/// type that users switch.
struct RenderStyle {
  /// Leaves out the casts that the language makes by itself. No type may then
  /// be set wider than the next.
  bool OmitsImplicitCasts = false;
  /// If set, the name of the one header that defines all new types.
  std::string SharedHeader;
  /// What that header starts with.
  std::string Preamble;
  /// A name for double that `Preamble` defines, and the groups that get it.
  std::string WideName;
  std::set<GroupId> WideGroups;
};

/// Changes none of its arguments, and writes nothing. Fails if the project
/// already uses a name that a header would define.
llvm::Expected<Rendering> render(const LinkedProgram &Program,
                                 const Groups &Found, const Assignment &Solved,
                                 const RenderStyle &Style = {});

} // namespace floatclean::typeflow

#endif
