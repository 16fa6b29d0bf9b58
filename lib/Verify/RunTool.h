#ifndef FLOATCLEAN_LIB_VERIFY_RUNTOOL_H
#define FLOATCLEAN_LIB_VERIFY_RUNTOOL_H

#include "floatclean/Support/Process.h"
#include "floatclean/Support/Scratch.h"
#include "llvm/ADT/ArrayRef.h"

namespace floatclean::sass {

/// Runs one of the toolkit's programs, with `Temporary` for its temporary
/// files. Fails if it cannot start or does not end by itself. 0 means no time
/// limit.
llvm::Expected<ProcessResult> runTool(std::vector<std::string> Words,
                                      const Scratch &Temporary,
                                      unsigned TimeoutSeconds);

} // namespace floatclean::sass

#endif
