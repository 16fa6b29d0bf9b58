// Finds the project's own precision switch, and each use of it:
//
//   #ifdef USE_DP
//   typedef double real;
//   #else
//   typedef float real;
//   #endif
//
// A use is never respelled `double` or `FLOAT`, since the other build would
// then lose its type.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_SWITCHES_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_SWITCHES_H

#include "floatclean/Migrate/LinkedProgram.h"

namespace floatclean::typeflow {

/// Fills in `SwitchUses` and `Switches`. The place of a use that an earlier run
/// wrapped grows to hold the wrapper.
void findSwitches(LinkedProgram &Program);

/// `real`, for each way to spell a use of it.
llvm::StringRef switchNameAt(const LinkedProgram &Program, SlotId Use);

} // namespace floatclean::typeflow

#endif
