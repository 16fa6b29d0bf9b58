// Runs a user's shell command so that nothing of it is left when it ends, when
// it hits a limit, or when we are killed. A process group is not enough for
// that: `mpirun` and daemons leave theirs. So the command runs under a
// supervisor, which is this program started anew, and which adopts all orphans.

#ifndef FLOATCLEAN_SUPPORT_SHELL_H
#define FLOATCLEAN_SUPPORT_SHELL_H

#include "floatclean/Support/Process.h"
#include "llvm/ADT/ArrayRef.h"

namespace floatclean {

/// `Options` gives all but the words. As in a shell, death by signal N is the
/// exit status 128 + N.
llvm::Expected<ProcessResult> runShellCommand(llvm::StringRef Command,
                                              llvm::StringRef Folder,
                                              ProcessOptions Options);

/// To be called first in `main`. Does not return in a supervisor.
void superviseIfAsked(llvm::ArrayRef<const char *> Arguments);

} // namespace floatclean

#endif
