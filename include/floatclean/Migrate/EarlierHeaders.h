// Finds the headers that earlier migrations have written into a project.

#ifndef FLOATCLEAN_MIGRATE_EARLIERHEADERS_H
#define FLOATCLEAN_MIGRATE_EARLIERHEADERS_H

#include "floatclean/Migrate/Migration.h"
#include "floatclean/Migrate/PrecisionHeader.h"

namespace floatclean::typeflow {

/// The header of the type `Name`, if there is one. Fails if no type can have
/// that name, or if a file of another origin has the header's.
llvm::Expected<std::optional<PrecisionHeader>>
findEarlierHeader(llvm::StringRef Name, const Project &Input,
                  const Workspace &Files);

/// The headers of the types with other names.
std::vector<std::string> findOtherHeaders(llvm::StringRef Name,
                                          const Project &Input,
                                          const Workspace &Files);

} // namespace floatclean::typeflow

#endif
