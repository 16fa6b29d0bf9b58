// The body of a macro, and a template that is instantiated for several types,
// is one text with many meanings. An edit there must suit them all.

#ifndef FLOATCLEAN_MIGRATE_PRECISION_SHAREDTEXT_H
#define FLOATCLEAN_MIGRATE_PRECISION_SHAREDTEXT_H

#include "Program.h"

namespace floatclean::typeflow {

bool isInMacro(const Program &Whole, Span Text);

/// Sets `InMacro`, `InTemplate` and `Varies` of each node, and ties the values
/// that no cast can convert because their type varies.
void markSharedText(Program &Whole, bool DoubleSingle);

} // namespace floatclean::typeflow

#endif
