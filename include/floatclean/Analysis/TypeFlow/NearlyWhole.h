// A constant such as 0.99999999 is written to stay clear of a limit, which
// float then reaches.

#ifndef FLOATCLEAN_ANALYSIS_TYPEFLOW_NEARLYWHOLE_H
#define FLOATCLEAN_ANALYSIS_TYPEFLOW_NEARLYWHOLE_H

#include <cfloat>
#include <cmath>

namespace floatclean::typeflow {

/// Whether float rounds `Number` to a small whole number that it is not.
inline bool isNearlyWhole(double Number) {
  constexpr double Largest = 1024;
  double Whole = std::round(Number);
  // A quotient such as 0.3 / 0.1 misses a whole number only by accident.
  return Whole != 0 && std::fabs(Whole) <= Largest &&
         static_cast<float>(Number) == Whole &&
         std::fabs((Number / Whole) - 1) > 4 * DBL_EPSILON;
}

} // namespace floatclean::typeflow

#endif
