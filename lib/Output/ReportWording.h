// The sentences that the text report and the HTML page share.

#ifndef FLOATCLEAN_LIB_OUTPUT_REPORTWORDING_H
#define FLOATCLEAN_LIB_OUTPUT_REPORTWORDING_H

#include "floatclean/Verify/Results.h"

namespace floatclean {

struct Statement {
  std::string Label;
  std::string Text;
};

/// The kernels of each architecture.
std::vector<llvm::ArrayRef<sass::KernelEstimate>>
byArchitecture(const sass::Report &Result);

/// Three significant digits, with no exponent below a billion.
std::string roughly(double Value);

/// A gain, to the two digits that an estimate deserves.
std::string gainText(double Gain);

/// "sm_86, as on the GeForce RTX 3090".
std::string cardTitle(const sass::KernelEstimate &Any);

/// Its peak rates, and what is uncertain about them.
std::vector<std::string> describeCard(const sass::KernelEstimate &Any);

/// What the kernel executes, and what bounds it.
std::vector<Statement> describeKernel(const sass::KernelEstimate &Kernel,
                                      const sass::Assumptions &Assumed);

/// What each remedy would gain.
std::vector<Statement> describeGains(const sass::KernelEstimate &Kernel);

std::vector<std::string> describeAssumptions(const sass::Assumptions &Assumed);

} // namespace floatclean

#endif
