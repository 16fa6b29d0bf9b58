// The results of `tune`. `Written` says whether the files on disk are the tuned
// ones, and so which lines are named.

#ifndef FLOATCLEAN_OUTPUT_TUNE_H
#define FLOATCLEAN_OUTPUT_TUNE_H

#include "floatclean/Tune/Results.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

/// The diff, unless it is written; then the ladder and the answer.
void printTuneText(llvm::raw_ostream &OS, const tune::TuneResult &Result,
                   bool Written);

void printTuneJson(llvm::raw_ostream &OS, const tune::TuneResult &Result,
                   bool Written);

/// One page that needs no other file.
void printTuneHtml(llvm::raw_ostream &OS, const tune::TuneResult &Result);

} // namespace floatclean

#endif
