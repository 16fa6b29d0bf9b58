// The results of `verify`.

#ifndef FLOATCLEAN_OUTPUT_VERIFY_H
#define FLOATCLEAN_OUTPUT_VERIFY_H

#include "floatclean/Verify/RunVerify.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

void printVerifyText(llvm::raw_ostream &OS, const verify::VerifyRun &Run);
void printVerifyJson(llvm::raw_ostream &OS, const verify::VerifyRun &Run);

/// Prints what `--fix` changed and what it dropped, on stderr.
void printFixOutcome(const verify::FixOutcome &Outcome);

/// Prints the remarks and the files that were not fully analysed, on stderr.
void printVerifyProblems(const verify::Verification &Result);

} // namespace floatclean

#endif
