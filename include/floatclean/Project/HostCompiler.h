// Finds the standard headers of a compiler that lies outside the folders which
// Clang searches, as one from conda or from a cluster's modules does.

#ifndef FLOATCLEAN_PROJECT_HOSTCOMPILER_H
#define FLOATCLEAN_PROJECT_HOSTCOMPILER_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace floatclean {

struct HostCompiler {
  /// The flags that give Clang its headers.
  std::vector<std::string> ClangFlags;
  /// The headers of its own C library, if it has one, as conda's compilers do.
  std::string CIncludeDir;
};

/// `$CXX`, or else the g++ on `PATH`; empty if neither answers. A compiler that
/// a project's files name is never run: a check must not run a project's code.
const HostCompiler &hostCompiler();

/// Whether the system has C++ headers in the usual place. This is a quick test
/// for code that cannot ask Clang's driver.
bool hasSystemCxxHeaders();

/// Whether a flag asks for other standard headers than this machine's.
bool selectsLibrary(llvm::StringRef HostFlag);

} // namespace floatclean

#endif
