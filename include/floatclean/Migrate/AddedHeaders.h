// Puts headers into a project so that its old build commands still work: they
// are included by relative path and need no -I.

#ifndef FLOATCLEAN_MIGRATE_ADDEDHEADERS_H
#define FLOATCLEAN_MIGRATE_ADDEDHEADERS_H

#include "floatclean/Migrate/Migration.h"

namespace floatclean {

/// Adds the runtime header `Stem`.h to the plan, under `Folder`/floatclean, as
/// one file that includes no other of ours. A copy that `Files` already has
/// stays as it is. Returns the header's path.
std::string addRuntimeHeader(llvm::StringRef Stem, llvm::StringRef Folder,
                             const Workspace &Files, MigrationPlan &Plan);

/// The contents of the files that `addRuntimeHeader` copies.
std::vector<llvm::StringRef> runtimeHeaderTexts(llvm::StringRef Stem);

/// Makes `File`, whose content is `Text`, include `Header` ahead of all that
/// `Edits` do to it. Does nothing if it already does.
void addInclude(llvm::StringRef File, llvm::StringRef Text,
                llvm::StringRef Header, std::vector<Edit> &Edits);

} // namespace floatclean

#endif
