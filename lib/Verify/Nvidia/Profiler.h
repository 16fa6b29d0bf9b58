// Reads the SASS of each kernel for `profileFunctions` in FunctionCode.h.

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
