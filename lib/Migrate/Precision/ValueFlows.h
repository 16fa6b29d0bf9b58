// Sums up each computation as flows between groups. `y = x * real(0.5)` flows
// from `x` and from the cast into `y`, and the cast meets `x`.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_VALUEFLOWS_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_VALUEFLOWS_H

#include "floatclean/Migrate/Groups.h"

namespace floatclean::typeflow {

/// Fills in `Found.Flows` and `GroupTraits::IsConversion`.
void findValueFlows(const LinkedProgram &Program, Groups &Found);

/// Whether the target gets the value of an operand, but for its sign or type.
bool isCopy(const Expression &Tree);

} // namespace floatclean::typeflow

#endif
