// What every back end needs to run its programs.

#ifndef FLOATCLEAN_VERIFY_PROGRAMS_H
#define FLOATCLEAN_VERIFY_PROGRAMS_H

#include "floatclean/Support/Process.h"
#include "floatclean/Support/Scratch.h"
#include "floatclean/Verify/Backend.h"

namespace floatclean::verify {

/// A name is looked for on `PATH`. Empty if there is no such program.
std::string findProgram(llvm::StringRef Name);

/// Runs a program, with `Temporary` for its temporary files. Fails if
/// it cannot start or does not end by itself. 0 means no time limit.
llvm::Expected<ProcessResult> runTool(std::vector<std::string> Words,
                                      const Scratch &Temporary,
                                      unsigned TimeoutSeconds,
                                      const std::stop_token &Stop);

/// Runs a program that should answer at once, as for `--version`. Fails unless
/// it succeeds.
llvm::Expected<ProcessResult> askTool(std::vector<std::string> Words,
                                      unsigned TimeoutSeconds,
                                      const std::stop_token &Stop);

/// Quotes `Messages` from the first error on.
llvm::Error quoteFailure(llvm::StringRef Program, llvm::StringRef Messages,
                         const Scratch &Temporary);

/// An `#include` of this path, with its line end.
std::string includeLine(const std::string &File);

/// A compiler reads only the disk. So if the request reads the overlay of
/// `Files`, this writes its user files into `Temporary`, and returns a job that
/// reads those copies. Otherwise it returns the request's own.
llvm::Expected<Job> redirectToCopies(const CompileRequest &Request,
                                     const Workspace &Files,
                                     const Scratch &Temporary);

/// The workspace's file behind a path in a compiler's output.
std::string originalPath(llvm::StringRef Path, llvm::StringRef ScratchDir);

} // namespace floatclean::verify

#endif
