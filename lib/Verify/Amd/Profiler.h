// Reads the code of each kernel for `profileFunctions` in FunctionCode.h.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_PROFILER_H
#define FLOATCLEAN_LIB_VERIFY_AMD_PROFILER_H

#include "CodeObject.h"

namespace floatclean::verify::amd {

/// By mangled name.
std::map<std::string, Profile> profileKernels(const Listing &Code,
                                              const Kernels &Entries,
                                              unsigned AssumedTrips);

} // namespace floatclean::verify::amd

#endif
