// Works out a migrated project in memory. Nothing here writes a file.

#ifndef FLOATCLEAN_MIGRATE_RUNMIGRATION_H
#define FLOATCLEAN_MIGRATE_RUNMIGRATION_H

#include "floatclean/Core/FileChange.h"
#include "floatclean/Core/FileReport.h"
#include "floatclean/Migrate/Migration.h"

namespace floatclean {

struct MigrationResult {
  /// The units. If one is not complete, nothing else here is set.
  std::vector<FileReport> Files;
  /// Sorted by file. The project parses with them at every setting.
  std::vector<FileChange> Changes;
  /// Sorted, with the lines that the files have once `Changes` are written.
  std::vector<ReviewItem> Review;
  std::vector<std::string> Summary;
  std::vector<std::string> Warnings;

  bool isComplete() const;
  /// `Review` with the lines that the files have now.
  std::vector<ReviewItem> reviewBeforeChanges() const;
};

llvm::Expected<MigrationResult>
runMigration(const Project &Input, Migration &Kind, const RunOptions &Run);

/// Fails if git could not restore the project to its state before `Changes`.
llvm::Error requireCommitted(const Project &Input,
                             llvm::ArrayRef<FileChange> Changes);

} // namespace floatclean

#endif
