// Edits that make a copy of the program tell more about itself. None of them
// reaches the project.

#ifndef FLOATCLEAN_LIB_TUNE_PROBES_H
#define FLOATCLEAN_LIB_TUNE_PROBES_H

#include "Subject.h"

namespace floatclean::tune {

/// `Texts`, in which each copy from the device also records its numbers. It is
/// unchanged if there is no such copy.
Workspace recordCopies(const Subject &Code, Workspace Texts);

/// The original, with a counter on each computation that is tuned.
Workspace countComputations(const Subject &Code);

struct Profile {
  /// How often each of the program's expressions ran. Empty if unknown.
  std::vector<double> Counts;
  bool UsesDevice = false;
};

/// From what the runs of that version have written.
Profile readCounts(const Subject &Code, llvm::StringRef Written);

/// The original, in which the arithmetic on `Groups` is off by about `Damage`.
Workspace wreckArithmetic(const Subject &Code, llvm::ArrayRef<GroupId> Groups,
                          double Damage);

} // namespace floatclean::tune

#endif
