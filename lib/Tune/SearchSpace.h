// Which groups take part in the search, and where it starts.

#ifndef FLOATCLEAN_LIB_TUNE_SEARCHSPACE_H
#define FLOATCLEAN_LIB_TUNE_SEARCHSPACE_H

#include "Search.h"
#include "Tuning.h"

namespace floatclean::tune {

/// Leaves out what never ran or does not compile, and what no result of the
/// first `Inputs` inputs shows. `LeftOut` gets those groups, by the reason.
Hierarchy arrangeGroups(const Tuning &Setup, size_t Inputs, double Noise,
                        std::map<std::string, GroupList> &LeftOut);

SearchPlan planSearch(const Tuning &Setup, const Hierarchy &Order, double Limit,
                      unsigned MostTests);

} // namespace floatclean::tune

#endif
