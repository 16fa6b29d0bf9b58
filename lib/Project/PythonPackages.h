// Finds what pip and conda have installed, without running Python.

#ifndef FLOATCLEAN_LIB_PROJECT_PYTHONPACKAGES_H
#define FLOATCLEAN_LIB_PROJECT_PYTHONPACKAGES_H

#include "floatclean/Core/Job.h"

namespace floatclean {

/// The existing `site-packages` folders: those on `PYTHONPATH`, then of the
/// environment that holds this program, the active ones, and the user's.
std::vector<std::string> pythonPackageDirs();

/// The include folders, macros and standard that PyTorch's extension builder
/// would pass; empty if PyTorch is not installed.
CompileFlags pyTorchExtensionFlags();

} // namespace floatclean

#endif
