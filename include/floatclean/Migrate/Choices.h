// The options that a project's generated header remembers, so that a later run
// without them does not undo them.

#ifndef FLOATCLEAN_MIGRATE_CHOICES_H
#define FLOATCLEAN_MIGRATE_CHOICES_H

#include "floatclean/Migrate/Selection.h"

namespace floatclean::typeflow {

/// Adds the `Remembered` options to those that are given now. A `--keep`
/// cancels an earlier `--change` of the same glob, and the reverse. Fails for a
/// line that is no such option.
llvm::Expected<SelectionGlobs>
recallChoices(SelectionGlobs Given, llvm::ArrayRef<std::string> Remembered);

/// What to remember of `Globs`, sorted, as in `--keep=sum`.
std::vector<std::string> choicesOf(const SelectionGlobs &Globs);

} // namespace floatclean::typeflow

#endif
