// Finds the doubles that must hold whole numbers exactly. Float has only 24
// bits, and an error in the last place is then no rounding but another answer.
//
//   seed = fmod(seed * 16807.0, 2147483647.0);      modular arithmetic
//   buffer[1] = p.id;  ...  p.id = buffer[1];       an integer in transit
//   int steps = end / dt;                           an integer, on the host

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_WHOLENUMBERS_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_WHOLENUMBERS_H

#include "Magnitudes.h"

namespace floatclean::typeflow {

/// Adds restrictions and remarks to `Found`.
void restrictWholeNumbers(const LinkedProgram &Program, const Magnitudes &Sizes,
                          Groups &Found);

} // namespace floatclean::typeflow

#endif
