// The results of `report`.

#ifndef FLOATCLEAN_OUTPUT_REPORT_H
#define FLOATCLEAN_OUTPUT_REPORT_H

#include "floatclean/Verify/Results.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

void printReportText(llvm::raw_ostream &OS, const verify::Report &Result);

void printReportJson(llvm::raw_ostream &OS, const verify::Report &Result,
                     const Workspace &Sources);

/// One page that loads nothing and runs no script.
void printReportHtml(llvm::raw_ostream &OS, const verify::Report &Result,
                     const Workspace &Sources);

} // namespace floatclean

#endif
