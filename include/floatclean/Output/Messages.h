// Messages about the run, which go to stderr.

#ifndef FLOATCLEAN_OUTPUT_MESSAGES_H
#define FLOATCLEAN_OUTPUT_MESSAGES_H

#include "floatclean/Core/FileReport.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

namespace floatclean {

/// Prints `floatclean: error: MESSAGE`.
void printError(const llvm::Twine &Message);

/// Prints `floatclean: note: MESSAGE`.
void printRemark(const llvm::Twine &Message);

/// Names each file that was not fully analysed, with the cause and the cure.
void printFileProblems(llvm::ArrayRef<FileReport> Files);

} // namespace floatclean

#endif
