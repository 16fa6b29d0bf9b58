// The sentences that the text report and the HTML page share.

#ifndef FLOATCLEAN_LIB_OUTPUT_REPORTWORDING_H
#define FLOATCLEAN_LIB_OUTPUT_REPORTWORDING_H

#include "floatclean/Verify/Results.h"

namespace floatclean {

struct LabelledLine {
  std::string Label;
  std::string Text;
};

/// The kernels of each architecture.
std::vector<llvm::ArrayRef<verify::KernelEstimate>>
byArchitecture(const verify::Report &Result);

/// Three significant digits, with no exponent below a billion.
std::string roughly(double Value);

/// A gain, to the two digits that an estimate deserves.
std::string gainText(double Gain);

/// The sentence above the opening table.
llvm::StringRef describeTable(bool HasRows, verify::KernelOrder Order);

/// The card that a kernel is priced on: "sm_86, as on the GeForce RTX 3090".
std::string cardTitle(const verify::KernelEstimate &Any);

/// That card's peak rates, and what is uncertain about them.
std::vector<std::string> describeCard(const verify::KernelEstimate &Any,
                                      const verify::Report &Result);

/// What the kernel executes, and what bounds it.
std::vector<LabelledLine> describeKernel(const verify::KernelEstimate &Kernel,
                                         const verify::Report &Result);

/// What the fixes, all-float and double-single would each gain.
std::vector<LabelledLine> describeGains(const verify::KernelEstimate &Kernel);

std::vector<std::string>
describeAssumptions(const verify::Assumptions &Assumed);

} // namespace floatclean

#endif
