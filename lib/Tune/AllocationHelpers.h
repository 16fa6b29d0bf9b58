// A function that allocates doubles gives all its callers' arrays one type. As
// a template it lets each have its own:
//
//   double *take(int n) { ... }     template <class Number> Number *take(int n)
//   a = take(n);                    a = take<double>(n);
//
// This is done for C++ functions on the host that allocate, copy or free, and
// compute nothing. The edits add no line.

#ifndef FLOATCLEAN_LIB_TUNE_ALLOCATIONHELPERS_H
#define FLOATCLEAN_LIB_TUNE_ALLOCATIONHELPERS_H

#include "floatclean/Migrate/Groups.h"

namespace floatclean::tune {

std::vector<Edit> makeHelpersTemplates(const typeflow::LinkedProgram &Program,
                                       const typeflow::Groups &Found);

} // namespace floatclean::tune

#endif
