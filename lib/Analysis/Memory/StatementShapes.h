// The shapes of statement that a rewrite can build on.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_STATEMENTSHAPES_H
#define FLOATCLEAN_ANALYSIS_MEMORY_STATEMENTSHAPES_H

#include "VariableUses.h"
#include "clang/AST/ParentMap.h"

namespace floatclean {

/// From the outermost statement that always runs `Node` to the innermost.
/// Another statement can be put before each.
std::vector<const clang::Stmt *>
statementsAround(const clang::Stmt *Node, const clang::ParentMap &Parents);

/// The `k` of `for (k = 0; k < bound; ++k)`, if the body leaves it alone.
const clang::VarDecl *counterFromZero(const clang::ForStmt &Loop,
                                      const VariableUses &Uses);

} // namespace floatclean

#endif
