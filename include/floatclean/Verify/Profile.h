// What one thread of a kernel is expected to execute.

#ifndef FLOATCLEAN_VERIFY_PROFILE_H
#define FLOATCLEAN_VERIFY_PROFILE_H

#include "floatclean/Verify/Listing.h"
#include "floatclean/Verify/Mix.h"
#include <map>

namespace floatclean::sass {

struct LoopProfile {
  InlineChain Where;
  /// How often the machine code's loop goes round each time it is entered.
  double Trips = 0;
  /// Whether `Trips` is an assumption, and not read from the code.
  bool TripsAssumed = false;
  /// How often a thread runs `Body`, given the loops around it.
  double Passes = 0;
  /// One trip, without inner loops.
  Mix Body;
};

/// Both sides of a branch count, as they do in a divergent warp. The math
/// library's slow paths and the remainders of unrolled loops do not.
struct Profile {
  /// The code outside all loops.
  Mix Straight;
  std::vector<LoopProfile> Loops;
  /// How many instructions were left out as rare.
  unsigned SlowPathInstructions = 0;
  /// Whether it calls code that is not in the cubin, or through a pointer.
  bool HasUnpricedCalls = false;

  Mix total() const;
};

/// Profiles each kernel, by mangled name, with all that it calls. A loop whose
/// length is not in the code is taken to have `AssumedTrips` source iterations.
std::map<std::string, Profile> profileKernels(const Listing &Code,
                                              unsigned AssumedTrips);

} // namespace floatclean::sass

#endif
