// Checks a project, compiles it with nvcc, and puts the two side by side.

#ifndef FLOATCLEAN_DRIVER_VERIFYPROJECT_H
#define FLOATCLEAN_DRIVER_VERIFYPROJECT_H

#include "floatclean/Driver/CheckProject.h"
#include "floatclean/Sass/Compile.h"
#include "floatclean/Sass/Results.h"

namespace floatclean {

struct VerifyOptions {
  FindingFilter Filter;
  RunOptions Run;
  sass::ToolOptions Tools;
  /// Empty means each unit's first, and its others if they see other code.
  std::vector<std::string> Architectures;
};

/// Fails only if nothing can be compiled, as for want of nvcc.
llvm::Expected<sass::Verification> verifyProject(const Project &Input,
                                                 const VerifyOptions &Options,
                                                 SourceFiles &Sources);

/// Verifies, then prices each kernel as it is and with its findings fixed.
llvm::Expected<sass::Report> reportOnProject(const Project &Input,
                                             const VerifyOptions &Options,
                                             const sass::Assumptions &Assumed,
                                             SourceFiles &Sources);

} // namespace floatclean

#endif
