#ifndef FLOATCLEAN_TEST_FUZZ_FUZZER_H
#define FLOATCLEAN_TEST_FUZZ_FUZZER_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

namespace floatclean {

/// Each fuzzer defines this. `Input` need not be followed by a null character.
void fuzz(llvm::StringRef Input);

/// An assertion that also holds in a release build.
inline void require(bool Holds, const char *Property) {
  if (!Holds)
    llvm::reportFatalInternalError(Property);
}

} // namespace floatclean

#endif
