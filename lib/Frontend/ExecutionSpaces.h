// `__host__`, `__device__`, `__shared__` and `__constant__`.
//
// Clang acts on these where nvcc does not: it overloads on them, matches them
// in specialisations and rejects initialisers. So while a unit is parsed they
// are attributes of our own (headers/prelude.h), which leave only a mark.

#ifndef FLOATCLEAN_FRONTEND_EXECUTIONSPACES_H
#define FLOATCLEAN_FRONTEND_EXECUTIONSPACES_H

namespace clang {
class ASTContext;
} // namespace clang

namespace floatclean {

/// Gives the declarations in the traversal scope the attributes that they
/// would have after an ordinary parse by Clang.
void restoreExecutionSpaces(clang::ASTContext &AST);

} // namespace floatclean

#endif
