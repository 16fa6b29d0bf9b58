// Decides which back end compiles each unit, and for which architectures.
//
// The survey decides what is parsed, and parses a unit only once unless its
// source depends on the architecture. That is too few to compile, since each
// architecture has its own machine code. So this starts from the survey's jobs
// and adds those that it spared:
//
//   asked for:  sm_52, sm_75, sm_90, of a compiler whose oldest is sm_75
//   parsed:     sm_75
//   compiled:   sm_75, which stands for sm_52 too; and sm_90

#ifndef FLOATCLEAN_LIB_VERIFY_COMPILEPLANNER_H
#define FLOATCLEAN_LIB_VERIFY_COMPILEPLANNER_H

#include "VerifiedProject.h"

namespace floatclean::verify {

class CompilePlanner {
public:
  /// `Options` must outlive this.
  explicit CompilePlanner(const VerifyOptions &Options) : Options(Options) {}

  /// `Input` with the architectures that will be compiled, so that the checks
  /// see the same code as the compiler. Fails if a compiler is missing or
  /// cannot serve an architecture that was asked for, or if a file can be
  /// compiled for none of them.
  llvm::Expected<Project> retarget(Project Input,
                                   std::vector<std::string> &Remarks);

  /// Adds to `Result` a unit for each architecture that `Checked` speaks for,
  /// and a remark on each stand-in. `Checked` is from a survey of what
  /// `retarget` returned.
  llvm::Error addUnits(const JobResult &Checked, const CompileRequest &Request,
                       VerifiedProject &Result);

private:
  llvm::Error retargetUnit(Unit &Source);
  /// Those of `--arch` that are of the unit's vendor.
  std::vector<GpuArch> askedFor(const Unit &Source) const;
  /// Empty if the unit can be compiled as asked.
  std::string whyLeftOut(const Unit &Source) const;
  llvm::Expected<std::shared_ptr<const Backend>>
  backendFor(const Unit &Source, const GpuArch &Architecture);

  const VerifyOptions &Options;
  /// By all that a unit says of its toolchain.
  std::map<std::string, std::shared_ptr<const Backend>> Backends;
};

} // namespace floatclean::verify

#endif
