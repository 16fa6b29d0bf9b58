// Splits a project over several runs that together report what one would.

#ifndef FLOATCLEAN_LINT_SHARD_H
#define FLOATCLEAN_LINT_SHARD_H

#include "floatclean/Lint/CheckResult.h"

namespace floatclean {

struct Shard {
  /// From 1 to `Count`.
  unsigned Number = 1;
  unsigned Count = 1;

  /// Reads `I/N`.
  static llvm::Expected<Shard> parse(llvm::StringRef Text);
};

/// As a `survey` with the checks, for one shard. `Input` is cut down to the
/// files that this shard reports on.
std::vector<JobResult> checkShard(Project &Input, Shard Part,
                                  const Workspace &Sources,
                                  const RunOptions &Run);

} // namespace floatclean

#endif
