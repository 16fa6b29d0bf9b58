// The results of `check`.

#ifndef FLOATCLEAN_OUTPUT_CHECK_H
#define FLOATCLEAN_OUTPUT_CHECK_H

#include "floatclean/Lint/RunCheck.h"
#include "floatclean/Output/Destination.h"

namespace floatclean {

void printCheckResults(llvm::raw_ostream &OS, OutputFormat Format,
                       const CheckRun &Run, FixMode Fixing,
                       llvm::StringRef ProgramVersion);

/// Prints the remarks, the totals and how to fix what is left, on stderr.
void printCheckSummary(const CheckRun &Run, const CheckRequest &Request);

} // namespace floatclean

#endif
