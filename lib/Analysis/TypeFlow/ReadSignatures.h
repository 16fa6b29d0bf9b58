// What a function's signature must agree with: a definition outside the
// project, the template that it specialises, and the methods that it overrides.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READSIGNATURES_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READSIGNATURES_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// Records the result and the parameters, with their default arguments.
void readSignature(ReadState &State, const clang::FunctionDecl &Function);

/// To be told of each function that is called, or whose address is taken. An
/// exported function that has no such use keeps its signature.
void noteCall(SlotTable &Slots, const clang::FunctionDecl &Callee);

} // namespace floatclean::typeflow

#endif
