// The body of a macro, and a template that is instantiated for several types,
// is one text with many meanings. An edit there must suit them all.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_SHAREDTEXT_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_SHAREDTEXT_H

#include "floatclean/Migrate/LinkedProgram.h"

namespace floatclean::typeflow {

/// Sets `InMacro`, `InTemplate` and `Varies` of each node, and ties the values
/// that no cast can convert because their type varies.
void markSharedText(LinkedProgram &Program);

} // namespace floatclean::typeflow

#endif
