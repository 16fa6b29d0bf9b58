// The steps that `verify` and `report` share.

#ifndef FLOATCLEAN_LIB_VERIFY_VERIFIEDUNITS_H
#define FLOATCLEAN_LIB_VERIFY_VERIFIEDUNITS_H

#include "CompileJobs.h"
#include "floatclean/Verify/VerifyProject.h"

namespace floatclean {

struct VerifiedUnit {
  CompileJob Job;
  /// The architectures that were asked for and that this job stands for.
  std::vector<GpuArch> StandsFor;
  CompiledJob Compiled;
  std::vector<sass::Row> Rows;
};

struct VerifiedUnits {
  std::vector<VerifiedUnit> Units;
  std::vector<FileReport> Files;
  /// The project with all the user's headers selected that its units read,
  /// since their code is in the kernels. `Facts` covers them too.
  Project WithHeaders;
  std::vector<JobResult> Checked;
  sass::SourceFacts Facts;
  std::vector<std::string> Remarks;
};

sass::SourceFacts factsOf(llvm::ArrayRef<JobResult> Checked,
                          const Project &Input, const FindingFilter &Filter,
                          const Workspace &Sources);

/// Checks, compiles and reconciles each unit.
llvm::Expected<VerifiedUnits> verifyUnits(const Project &Input,
                                          const VerifyOptions &Options,
                                          std::optional<unsigned> TripCount,
                                          const Workspace &Sources);

/// Joins the units' rows, and adds one for each finding that none confirms.
sass::Verification mergeUnits(const VerifiedUnits &Verified,
                              const Project &Input, const Workspace &Sources);

} // namespace floatclean

#endif
