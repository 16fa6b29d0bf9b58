// Charges each FP64 instruction and global memory access to a kernel and to the
// user's lines. A function that is not inlined counts once for each kernel that
// calls it; a library's, at the first line that does.

#ifndef FLOATCLEAN_LIB_VERIFY_AMD_ATTRIBUTION_H
#define FLOATCLEAN_LIB_VERIFY_AMD_ATTRIBUTION_H

#include "CodeObject.h"

namespace floatclean::verify::amd {

/// Clang keeps a copy of each OpenCL function beside the inlined ones, so there
/// `WithUncalled` must be off.
std::vector<InstructionGroup> attributeInstructions(const Listing &Code,
                                                    const Kernels &Entries,
                                                    IsUserFile IsUser,
                                                    bool WithUncalled);

} // namespace floatclean::verify::amd

#endif
