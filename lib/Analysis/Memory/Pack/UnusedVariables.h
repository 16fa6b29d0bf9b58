// An index that only the old accesses used would draw a compiler warning. Its
// declaration is deleted if it has a line to itself and no other effect, and
// else marked `[[maybe_unused]]`.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACK_UNUSEDVARIABLES_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACK_UNUSEDVARIABLES_H

#include "floatclean/Analysis/Memory/PackRewrite.h"
#include "floatclean/Core/EditBuilder.h"

namespace floatclean::pack {

/// Handles the variables of `Function` that `Plans` leave without a use.
void removeUnusedVariables(llvm::ArrayRef<PackPlan> Plans,
                           const clang::FunctionDecl &Function,
                           EditBuilder &Edits);

} // namespace floatclean::pack

#endif
