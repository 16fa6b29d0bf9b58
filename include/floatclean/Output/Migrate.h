// The results of `migrate`.

#ifndef FLOATCLEAN_OUTPUT_MIGRATE_H
#define FLOATCLEAN_OUTPUT_MIGRATE_H

#include "floatclean/Migrate/Migration.h"
#include "floatclean/Output/Destination.h"

namespace floatclean {

/// Prints the changes and the review: as text its causes, or with `FullReview`
/// each place. `Written` says whether the files on disk are the migrated ones,
/// and so which lines the review names.
void printMigration(llvm::raw_ostream &OS, OutputFormat Format,
                    const MigrationResult &Result, bool Written,
                    bool FullReview);

/// Prints the warnings and the totals, on stderr.
void printMigrationSummary(const MigrationResult &Result, bool Written);

} // namespace floatclean

#endif
