#ifndef FLOATCLEAN_LIB_TUNE_COORDINATES_H
#define FLOATCLEAN_LIB_TUNE_COORDINATES_H

#include "Model.h"

namespace floatclean::tune {

/// Sets such as `fx`, `fy` and `fz` among `Among`: namesakes but for the axis,
/// which do about the same work. If only one of them passes in float, that is
/// the luck of one input, and no maintainer would merge it.
std::vector<GroupList> findCoordinates(const typeflow::Groups &Found,
                                       const Model &Costs,
                                       llvm::ArrayRef<GroupId> Among);

} // namespace floatclean::tune

#endif
