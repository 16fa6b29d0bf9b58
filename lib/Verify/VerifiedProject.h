// The steps that `verify` and `report` share:
//
//   verifyUnits:  survey -> plan -> compile -> reconcile, for each unit
//   mergeUnits:   one list of rows for the whole project

#ifndef FLOATCLEAN_LIB_VERIFY_VERIFIEDPROJECT_H
#define FLOATCLEAN_LIB_VERIFY_VERIFIEDPROJECT_H

#include "Claims.h"
#include "floatclean/Verify/RunVerify.h"

namespace floatclean::verify {

/// One unit, compiled for one architecture.
struct VerifiedUnit {
  std::shared_ptr<const Backend> Compiler;
  CompileRequest Request;
  /// The architectures that were asked for and that this code stands for.
  std::vector<GpuArch> StandsFor;
  /// Why it did not compile. If this is set, `Code` and `Rows` are empty.
  std::optional<std::string> Failure;
  CompiledJob Code;
  /// Their findings are indices into the `SourceFacts` that explained them.
  std::vector<Row> Rows;

  const std::string &file() const { return Request.Input.Source.File; }
  const GpuArch &architecture() const { return Request.Input.Architecture; }
};

struct VerifiedProject {
  std::vector<VerifiedUnit> Units;
  std::vector<FileReport> Files;
  /// The project with every header of the user's selected that its units read.
  /// Their code is in the kernels, wherever they lie.
  Project WithHeaders;
  std::vector<JobResult> Checked;
  /// These cover `WithHeaders`.
  SourceFacts Facts;
  std::vector<std::string> Remarks;
};

/// `AssumedTrips` is as in `CompileRequest`.
llvm::Expected<VerifiedProject>
verifyUnits(const Project &Input, const VerifyOptions &Options,
            std::optional<unsigned> AssumedTrips, const Workspace &Sources);

/// Joins the units' rows, and adds a folded one for each finding that they do
/// not confirm.
Verification mergeUnits(const VerifiedProject &Verified, const Project &Input,
                        const Workspace &Sources);

/// Sorts the findings of `Merged`, which comes from `Checked`, by whether the
/// user wants to hear of them.
SourceFacts selectFacts(CheckFacts Merged, llvm::ArrayRef<JobResult> Checked,
                        const Project &Input, const FindingFilter &Filter,
                        const Workspace &Sources);

/// Fills in each unit's `Code` or `Failure`, compiling several at once.
void compileUnits(llvm::MutableArrayRef<VerifiedUnit> Units,
                  const Workspace &Sources, const RunOptions &Run);

/// Fills in each unit's `Rows`.
void reconcileUnits(llvm::MutableArrayRef<VerifiedUnit> Units,
                    const SourceFacts &Facts, const Workspace &Sources);

} // namespace floatclean::verify

#endif
