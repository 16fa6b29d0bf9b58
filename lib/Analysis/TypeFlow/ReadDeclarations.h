// Walks declarations and statements, and hands each type and expression in them
// to its reader. A template is read as written and in each instantiation.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READDECLARATIONS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READDECLARATIONS_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// Does nothing for library code, or for what it has read before.
void readDeclaration(ReadState &State, const clang::Decl &Declared);

/// `Node` may be null.
void readStatement(ReadState &State, const clang::Stmt *Node);

} // namespace floatclean::typeflow

#endif
