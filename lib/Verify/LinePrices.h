// Corrects a kernel's mix with what only the source tells about its lines: how
// far apart the lanes' addresses are, and which math functions are called.

#ifndef FLOATCLEAN_LIB_VERIFY_LINEPRICES_H
#define FLOATCLEAN_LIB_VERIFY_LINEPRICES_H

#include "Claims.h"
#include "floatclean/Verify/Results.h"

namespace floatclean::verify {

struct NotePrices {
  /// What to add to the profile, which takes accesses to be coalesced and
  /// divisions to need their 64 bits.
  Mix Correction;
  /// At most one of each kind, without its `After`.
  std::vector<Change> Cures;
};

/// Prices the findings that have a `Slowdown`.
NotePrices priceNotes(const Profile &Code, ClaimIndex &Claimed);

/// What to add to `inFloat` of the kernel's mix, since the float version of a
/// math function is another, shorter algorithm.
Mix shorterInFloat(const Profile &Code, ClaimIndex &Claimed);

} // namespace floatclean::verify

#endif
