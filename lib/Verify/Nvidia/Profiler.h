// Works out what one thread of each kernel executes. It counts the instructions
// of the usual paths by kind, and weighs each loop by its trips:
//
//   for (int i = 0; i < 1000; ++i)      one loop; if it was unrolled by 4,
//     x = x * a + b;                    250 trips of 4 FP32 and its counter
//
// A callee counts at each call, but for recursion, which counts as nothing.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_PROFILER_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_PROFILER_H

#include "Listing.h"

namespace floatclean::verify::nvidia {

/// By mangled name. A loop whose length is not in the code is taken to have
/// `AssumedTrips` source iterations.
std::map<std::string, Profile> profileKernels(const Listing &Code,
                                              unsigned AssumedTrips);

} // namespace floatclean::verify::nvidia

#endif
