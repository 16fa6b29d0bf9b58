// `migrate --to=vector-loads`: adjacent scalar accesses become calls into
// runtime/vector_access.h, which tests their alignment at run time.

#ifndef FLOATCLEAN_MIGRATE_VECTORLOADS_H
#define FLOATCLEAN_MIGRATE_VECTORLOADS_H

#include "floatclean/Migrate/Migration.h"
#include <memory>

namespace floatclean {

std::unique_ptr<Migration> createVectorLoadsMigration();

} // namespace floatclean

#endif
