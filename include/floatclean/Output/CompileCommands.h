#ifndef FLOATCLEAN_OUTPUT_COMPILECOMMANDS_H
#define FLOATCLEAN_OUTPUT_COMPILECOMMANDS_H

#include "floatclean/Project/Project.h"
#include "llvm/Support/raw_ostream.h"

namespace floatclean {

enum class Compiler { Clang, Nvcc };

/// Prints a compile database of the project's units and headers. Each entry
/// stands on one line, for grep.
void printCompileCommands(llvm::raw_ostream &OS, const Project &Input,
                          Compiler For);

} // namespace floatclean

#endif
