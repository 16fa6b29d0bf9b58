// What float's digits or range cannot serve: times, whole numbers, long sums,
// and very large or small constants. Each is kept where that costs the GPU
// nothing or the answer would be plainly wrong, and else listed.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_ACCURACY_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_ACCURACY_H

#include "floatclean/Migrate/Groups.h"

namespace floatclean::typeflow {

/// Adds traits, restrictions and remarks to groups that have their flows.
void restrictForAccuracy(const LinkedProgram &Program, Groups &Found);

} // namespace floatclean::typeflow

#endif
