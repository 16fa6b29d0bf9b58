// The results of `report`.

#ifndef FLOATCLEAN_OUTPUT_REPORT_H
#define FLOATCLEAN_OUTPUT_REPORT_H

#include "floatclean/Sass/Results.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

void printReportText(llvm::raw_ostream &OS, const sass::Report &Result);

void printReportJson(llvm::raw_ostream &OS, const sass::Report &Result,
                     SourceFiles &Sources);

/// One page that loads nothing and runs no script.
void printReportHtml(llvm::raw_ostream &OS, const sass::Report &Result,
                     SourceFiles &Sources);

} // namespace floatclean

#endif
