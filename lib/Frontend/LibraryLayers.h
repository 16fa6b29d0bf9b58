// Precompiles the CUDA prelude and the library headers that a unit reaches
// before any code, whether it includes them itself or through its own headers.
//
// Units that include different things should still share most of that work. So
// the layers are built without the unit's `-I` folders and ordinary macros, and
// in an order of their own:
//
//   #include <vector>                 1. the prelude
//   #include <torch/types.h>    ->    2. the first library: <ATen/ATen.h>
//   #include <cub/cub.cuh>            3. the others: <torch/types.h>
//   <cub/cub.cuh>
//                                     4. the standard headers that are left
//
// Where the flags or the order would have made a difference, it falls back on
// the unit's own.

#ifndef FLOATCLEAN_FRONTEND_LIBRARYLAYERS_H
#define FLOATCLEAN_FRONTEND_LIBRARYLAYERS_H

#include "IncludePlan.h"
#include "LayerChain.h"

namespace floatclean {

/// Fills an empty `Chain`, and returns how many steps of `Plan` have their
/// library headers in it; nothing if not even the prelude could be added.
/// `Files` records the lookups on which the choice of layers rests.
std::optional<int> addLibraryLayers(const Job &TheJob,
                                    const clang::CompilerInvocation &Invocation,
                                    const IncludePlan &Plan,
                                    RecordingFileSystem &Files,
                                    LayerChain &Chain);

/// Whether reading the layers of `Chain` ahead of the directive would change
/// what it does, or what those from `FirstAfter` on hold.
bool interferes(const IncludePlan::MacroUse &Use, const LayerChain &Chain,
                size_t FirstAfter);

} // namespace floatclean

#endif
