// The Language Server Protocol: the findings of `check` for the files that an
// editor has open, with their fixes. docs/editors.md says what it offers.

#ifndef FLOATCLEAN_SERVER_SERVER_H
#define FLOATCLEAN_SERVER_SERVER_H

#include "floatclean/Lint/CheckResult.h"
#include <cstdio>

namespace floatclean {

struct ServerOptions {
  /// Without paths: each open file is a project of its own.
  ProjectOptions Project;
  RunOptions Run;
  /// Without the baseline, which is read again when its file changes.
  FindingFilter Filter;
  std::string BaselineFile;
  std::string Version;
};

/// Serves until the client exits or `In` ends. Returns whether the client had
/// asked for a shutdown first.
bool serve(const ServerOptions &Options, std::FILE *In, llvm::raw_ostream &Out);

} // namespace floatclean

#endif
