// The sentences that the text of `tune` and its page share.

#ifndef FLOATCLEAN_LIB_OUTPUT_TUNEWORDING_H
#define FLOATCLEAN_LIB_OUTPUT_TUNEWORDING_H

#include "floatclean/Tune/Results.h"

namespace floatclean {

/// The heading, and then a row for the original and for each rung.
std::vector<std::vector<std::string>>
ladderTable(const tune::TuneResult &Result);

/// What was found, and how it was proved.
std::vector<std::string> describeConclusion(const tune::TuneResult &Result);

} // namespace floatclean

#endif
