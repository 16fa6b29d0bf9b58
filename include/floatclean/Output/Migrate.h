// The results of `migrate`.

#ifndef FLOATCLEAN_OUTPUT_MIGRATE_H
#define FLOATCLEAN_OUTPUT_MIGRATE_H

#include "floatclean/Migrate/Migration.h"
#include "floatclean/Output/Destination.h"

namespace floatclean {

/// Prints the changes and the review list. `Written` says whether the files on
/// disk are the migrated ones, and so which lines the list names.
void printMigration(llvm::raw_ostream &OS, OutputFormat Format,
                    const MigrationResult &Result, bool Written);

/// Prints the warnings and the totals, on stderr.
void printMigrationSummary(const MigrationResult &Result, bool Written);

} // namespace floatclean

#endif
