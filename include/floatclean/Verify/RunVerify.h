// The `verify` command, less its options and its printing. It checks a project,
// compiles it, and gives each FP64 instruction a verdict:
//
//   p[0] = p[0] * 0.1;       confirmed: a finding explains 3 instructions
//   p[1] = sinf(p[1]);       library: 3 instructions on sinf's slow path
//   p[2] = p[2] * 2.0;       folded: a finding, but no instruction
//
// Source and machine code meet by line, so two expressions on one line share a
// verdict. Counts are of instructions in the code, not of those executed.

#ifndef FLOATCLEAN_VERIFY_RUNVERIFY_H
#define FLOATCLEAN_VERIFY_RUNVERIFY_H

#include "floatclean/Core/ExitStatus.h"
#include "floatclean/Lint/CheckResult.h"
#include "floatclean/Verify/Results.h"

namespace floatclean::verify {

/// What `verify` and `report` both need.
struct VerifyOptions {
  FindingFilter Filter;
  RunOptions Run;
  ToolOptions Tools;
  /// Empty means each unit's first, and its others if they see other code.
  std::vector<GpuArch> Architectures;
  BackendFactory CreateBackend = createBackend;
};

struct VerifyRun {
  Verification Result;
  /// The text that `Result` refers to.
  Workspace Sources;
  /// The result before the fixes, if there were to be any.
  std::optional<Verification> Unfixed;
};

/// Fails only if nothing can be compiled, as for want of a compiler.
llvm::Expected<VerifyRun> verifyProject(const Project &Input,
                                        const VerifyOptions &Options,
                                        const Workspace &Sources);

struct FixOutcome {
  /// The fixes that were dropped, and why.
  std::vector<std::string> Remarks;
  /// False if writing failed.
  bool Written = false;
  size_t FindingCount = 0;
  size_t FileCount = 0;
};

/// Verifies the files on the disk, writes their fixes, and verifies again.
/// `OnFixes` is called before the second compilation, so that the user hears of
/// changed files even if that fails or is interrupted.
llvm::Expected<VerifyRun>
verifyAndFix(const Project &Input, const VerifyOptions &Options,
             bool UnsafeFixes,
             llvm::function_ref<void(const FixOutcome &)> OnFixes);

/// Unexplained FP64 and confirmed warnings fail a run. With `ForbidFp64`, so
/// does all FP64 but a library's. `Strict` is as for `exitStatusFor`.
ExitStatus exitStatusOf(const Verification &Result, bool ForbidFp64,
                        bool Strict);

} // namespace floatclean::verify

#endif
