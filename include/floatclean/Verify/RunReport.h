// The `report` command, less its options and its printing. It verifies a
// project, compiles it again with its FP64 findings fixed in memory, and prices
// each kernel both ways on each card:
//
//   x = x * 0.99 + 0.01;  in a loop, on sm_86
//     now:    bound by 64-bit conversion
//     fixed:  about 100 times faster, then bound by memory
//
// These are estimates; CostModel.h says what they leave out.

#ifndef FLOATCLEAN_VERIFY_RUNREPORT_H
#define FLOATCLEAN_VERIFY_RUNREPORT_H

#include "floatclean/Verify/RunVerify.h"

namespace floatclean::verify {

/// Writes no source file. Fails if nothing can be compiled, or if the rates of
/// an architecture are unknown. The hottest kernels come first.
llvm::Expected<Report> reportOnProject(const Project &Input,
                                       const VerifyOptions &Options,
                                       const Assumptions &Assumed,
                                       const Workspace &Sources);

} // namespace floatclean::verify

#endif
