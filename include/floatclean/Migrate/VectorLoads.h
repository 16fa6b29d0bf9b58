// `migrate --to=vector-loads`: adjacent scalar accesses become calls into
// runtime/vector_access.h, which tests their alignment at run time.

#ifndef FLOATCLEAN_MIGRATE_VECTORLOADS_H
#define FLOATCLEAN_MIGRATE_VECTORLOADS_H

#include "floatclean/Migrate/Migration.h"

namespace floatclean {

llvm::Expected<MigrationResult> migrateToVectorLoads(const Project &Input,
                                                     const RunOptions &Run);

} // namespace floatclean

#endif
