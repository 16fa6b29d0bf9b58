// What to do about a project that already uses the name of a new type.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_NAMECLASHES_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_NAMECLASHES_H

#include "floatclean/Migrate/Selection.h"

namespace floatclean::typeflow {

std::vector<AdoptedAlias> findAdoptedAliases(const LinkedProgram &Program,
                                             const Groups &Found,
                                             llvm::ArrayRef<NamedType> Types);

/// Fails if the project or its build uses a name that `Header` newly defines.
/// With `AdoptsAlias`, the project may use the name of the type itself.
llvm::Error checkNameClashes(const LinkedProgram &Program,
                             const PrecisionHeader &Header, bool AdoptsAlias);

} // namespace floatclean::typeflow

#endif
