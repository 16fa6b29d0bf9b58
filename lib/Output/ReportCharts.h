// The SVG figures of the HTML report. They take their colours from the styles
// of ReportPage.html.

#ifndef FLOATCLEAN_LIB_OUTPUT_REPORTCHARTS_H
#define FLOATCLEAN_LIB_OUTPUT_REPORTCHARTS_H

#include "floatclean/Verify/Results.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

/// Any bytes as text that is safe in an element or in a quoted attribute.
std::string htmlText(llvm::StringRef Bytes);

/// A bar for each pipe: how long it is busy now, and after the fixes.
void printPipeChart(llvm::raw_ostream &OS,
                    const verify::KernelEstimate &Kernel);

/// The kernels of one architecture under its roofs, numbered from 1.
void printRoofline(llvm::raw_ostream &OS,
                   llvm::ArrayRef<verify::KernelEstimate> Kernels,
                   verify::DataPlace Data);

} // namespace floatclean

#endif
