// Names for groups that stay the same when other parts of the text move.

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_GROUPNAMES_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_GROUPNAMES_H

#include "floatclean/Migrate/Groups.h"

namespace floatclean::typeflow {

/// `a::b<int>::c` as `a::b::c`.
std::string withoutTemplateArguments(llvm::StringRef Name);

/// Whether it declares the result of the function that owns it.
bool isResult(const LinkedProgram &Program, const Declaration &Declared);

/// Sets the name, the members and the place of each group.
void nameGroups(const LinkedProgram &Program, Groups &Found);

} // namespace floatclean::typeflow

#endif
