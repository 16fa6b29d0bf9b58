// Finds the standard headers of a compiler that lies outside the folders which
// Clang searches, as one from conda or from a cluster's modules does.

#ifndef FLOATCLEAN_FRONTEND_HOSTCOMPILER_H
#define FLOATCLEAN_FRONTEND_HOSTCOMPILER_H

#include <string>
#include <vector>

namespace floatclean {

/// The flags that give Clang the headers of `$CXX`, or else of the g++ on
/// `PATH`; none if neither answers. A compiler that a project's files name is
/// never run, since checking a project must not run its code.
const std::vector<std::string> &hostCompilerFlags();

} // namespace floatclean

#endif
