// Where results go, and in which format.

#ifndef FLOATCLEAN_OUTPUT_DESTINATION_H
#define FLOATCLEAN_OUTPUT_DESTINATION_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace floatclean {

enum class OutputFormat { Text, Json, Sarif, GitHub, GitLab };

/// Fails if `Path` is named like a source, as when an option whose value was
/// forgotten takes the next word.
llvm::Error refuseSourceAsOutput(llvm::StringRef Path);

/// Writes what `Print` prints to `Path`; `-` is stdout.
llvm::Error writeReport(llvm::StringRef Path,
                        llvm::function_ref<void(llvm::raw_ostream &)> Print);

} // namespace floatclean

#endif
