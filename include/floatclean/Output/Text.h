// Findings in the style of Clang's diagnostics. Colour follows the stream.

#ifndef FLOATCLEAN_OUTPUT_TEXT_H
#define FLOATCLEAN_OUTPUT_TEXT_H

#include "floatclean/Core/Finding.h"
#include "floatclean/Core/Workspace.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

llvm::StringRef nameOf(Severity Level);
llvm::StringRef nameOf(Fp64Cost Cost);

/// `Bytes` with control characters and invalid UTF-8 spelt as `<1B>`, so that
/// no file name or source text can command a terminal or start a line.
std::string printable(llvm::StringRef Bytes);

/// `file:line:column`, or as much of that as is known.
std::string locationOf(const Place &Where);

/// Prints the message, the marked source, the fix and the related places.
void printFinding(llvm::raw_ostream &OS, const Finding &Found,
                  const Workspace &Sources);

} // namespace floatclean

#endif
