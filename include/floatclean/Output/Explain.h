// The results of `explain`.

#ifndef FLOATCLEAN_OUTPUT_EXPLAIN_H
#define FLOATCLEAN_OUTPUT_EXPLAIN_H

#include "floatclean/Core/CheckInfo.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

/// One line for each check.
void printCheckList(llvm::raw_ostream &OS,
                    llvm::ArrayRef<const CheckInfo *> Checks);
void printExplanations(llvm::raw_ostream &OS,
                       llvm::ArrayRef<const CheckInfo *> Checks);
/// The page docs/checks.md.
void printChecksAsMarkdown(llvm::raw_ostream &OS,
                           llvm::ArrayRef<const CheckInfo *> Checks);
void printChecksAsJson(llvm::raw_ostream &OS,
                       llvm::ArrayRef<const CheckInfo *> Checks);

} // namespace floatclean

#endif
