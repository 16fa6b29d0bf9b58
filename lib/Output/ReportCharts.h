// The SVG figures of the HTML report. They take their colours from the styles
// of Page.html.

#ifndef FLOATCLEAN_LIB_OUTPUT_REPORTCHARTS_H
#define FLOATCLEAN_LIB_OUTPUT_REPORTCHARTS_H

#include "floatclean/Verify/Results.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

/// A bar for each pipe: how long it is busy now, and after the fixes.
void printPipeChart(llvm::raw_ostream &OS,
                    const verify::KernelEstimate &Kernel);

/// The kernels of one architecture under its roofs, numbered from 1.
void printRoofline(llvm::raw_ostream &OS,
                   llvm::ArrayRef<const verify::KernelEstimate *> Kernels,
                   verify::DataPlace Data);

} // namespace floatclean

#endif
