// Finds out whether text that has changed its types still compiles.

#ifndef FLOATCLEAN_MIGRATE_BREAKAGE_H
#define FLOATCLEAN_MIGRATE_BREAKAGE_H

#include "floatclean/Migrate/Migration.h"

namespace floatclean::typeflow {

/// Why migrated text does not compile.
struct Breakage {
  std::string Message;
  /// Of all jobs, with the lines that the files have on disk.
  std::vector<ParseProblem> Errors;
};

/// Parses `Texts` with each of the macro definitions `Settings`, up to the
/// first that fails.
std::optional<Breakage> findBreakage(const Survey &Surveyed,
                                     const Workspace &Texts,
                                     llvm::ArrayRef<std::string> Settings,
                                     const RunOptions &Run);

} // namespace floatclean::typeflow

#endif
