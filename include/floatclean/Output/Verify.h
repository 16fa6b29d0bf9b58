// The results of `verify`.

#ifndef FLOATCLEAN_OUTPUT_VERIFY_H
#define FLOATCLEAN_OUTPUT_VERIFY_H

#include "floatclean/Verify/Results.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

/// `Unfixed` is the state before `--fix`, if that was given.
void printVerifyText(llvm::raw_ostream &OS, const sass::Verification &Result,
                     const sass::Verification *Unfixed,
                     const Workspace &Sources);

void printVerifyJson(llvm::raw_ostream &OS, const sass::Verification &Result,
                     const sass::Verification *Unfixed,
                     const Workspace &Sources);

} // namespace floatclean

#endif
