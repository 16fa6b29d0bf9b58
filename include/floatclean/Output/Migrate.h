// The results of `migrate`.

#ifndef FLOATCLEAN_OUTPUT_MIGRATE_H
#define FLOATCLEAN_OUTPUT_MIGRATE_H

#include "floatclean/Migrate/Migration.h"
#include "floatclean/Output/Destination.h"
#include "llvm/Support/JSON.h"

namespace floatclean {

/// Prints the changes and the review: as text its causes, or with `FullReview`
/// each place. `Written` says whether the files on disk are the migrated ones,
/// and so which lines the review names.
void printMigration(llvm::raw_ostream &OS, OutputFormat Format,
                    const MigrationResult &Result, bool Written,
                    bool FullReview);

/// With the lines that the files have on disk.
std::vector<RootCause> causesOnDisk(const MigrationResult &Result,
                                    bool Written);
/// A line for each of the most important ones.
void printCauses(llvm::raw_ostream &OS, std::vector<RootCause> Causes);
/// Writes the attribute "causes".
void writeCauses(llvm::json::OStream &Json, llvm::ArrayRef<RootCause> Causes);

/// Prints the warnings and the totals, on stderr.
void printMigrationSummary(const MigrationResult &Result, bool Written);

} // namespace floatclean

#endif
