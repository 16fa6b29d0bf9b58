#ifndef FLOATCLEAN_LIB_OUTPUT_SNIPPET_H
#define FLOATCLEAN_LIB_OUTPUT_SNIPPET_H

#include "floatclean/Core/Finding.h"
#include "floatclean/Core/Workspace.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

/// Prints the source lines of `Where` with the span marked, and under them what
/// `TheFix`, if there is one, would write.
void printSnippet(llvm::raw_ostream &OS, const Place &Where, const Fix *TheFix,
                  const Workspace &Sources);

} // namespace floatclean

#endif
