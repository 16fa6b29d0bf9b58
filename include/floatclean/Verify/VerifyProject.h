// Checks a project, compiles it with nvcc, and puts the two side by side.

#ifndef FLOATCLEAN_VERIFY_VERIFYPROJECT_H
#define FLOATCLEAN_VERIFY_VERIFYPROJECT_H

#include "floatclean/Lint/CheckResult.h"
#include "floatclean/Verify/Compile.h"
#include "floatclean/Verify/Results.h"

namespace floatclean {

struct VerifyOptions {
  FindingFilter Filter;
  RunOptions Run;
  sass::ToolOptions Tools;
  /// Empty means each unit's first, and its others if they see other code.
  std::vector<GpuArch> Architectures;
};

/// Fails only if nothing can be compiled, as for want of nvcc.
llvm::Expected<sass::Verification> verifyProject(const Project &Input,
                                                 const VerifyOptions &Options,
                                                 const Workspace &Sources);

/// Verifies, then prices each kernel as it is and with its findings fixed.
llvm::Expected<sass::Report> reportOnProject(const Project &Input,
                                             const VerifyOptions &Options,
                                             const sass::Assumptions &Assumed,
                                             const Workspace &Sources);

} // namespace floatclean

#endif
