// `migrate --to=vector-loads`: adjacent scalar accesses become calls into
// runtime/vector_access.h, which tests their alignment at run time.
//
//   out[i] = in[2 * i] + in[2 * i + 1];
//     ->  const auto in_pack = floatclean::load<2>(&in[2 * i]);
//         out[i] = in_pack[0] + in_pack[1];
//
// Functions are rewritten independently, so one whose rewrite does not compile
// is left as it is, and listed.

#ifndef FLOATCLEAN_MIGRATE_VECTORLOADS_H
#define FLOATCLEAN_MIGRATE_VECTORLOADS_H

#include "floatclean/Migrate/Migration.h"

namespace floatclean {

llvm::Expected<MigrationResult> migrateToVectorLoads(const Project &Input,
                                                     const RunOptions &Run);

} // namespace floatclean

#endif
