#ifndef FLOATCLEAN_PROJECT_BUILDFILES_H
#define FLOATCLEAN_PROJECT_BUILDFILES_H

#include "floatclean/Project/Project.h"

namespace floatclean {

/// The settings, compile databases and setup scripts that may decide how `File`
/// is checked. Some of the paths may not exist.
std::vector<std::string> findBuildFiles(llvm::StringRef File,
                                        const ProjectOptions &Options);

} // namespace floatclean

#endif
