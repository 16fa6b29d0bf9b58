#ifndef FLOATCLEAN_LIB_OUTPUT_SNIPPET_H
#define FLOATCLEAN_LIB_OUTPUT_SNIPPET_H

#include "floatclean/Core/SourceFiles.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

/// Prints the source lines of `Where` with the span marked, and under them what
/// `Remedy`, if there is one, would write.
void printSnippet(llvm::raw_ostream &OS, const Place &Where, const Fix *Remedy,
                  SourceFiles &Sources);

} // namespace floatclean

#endif
