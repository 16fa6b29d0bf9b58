// The shapes of statement that a rewrite can build on.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACK_STATEMENTSHAPES_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACK_STATEMENTSHAPES_H

#include "floatclean/Analysis/Memory/VariableUses.h"
#include "clang/AST/ParentMap.h"

namespace floatclean::pack {

/// Calls `Visit` on `Root` and every node below it, as they are written.
void forEachNode(const clang::Stmt *Root,
                 llvm::function_ref<void(const clang::Stmt *)> Visit);

/// The statements that run `Node` exactly once whenever they run, and before
/// which another statement can be put, from the outermost to the innermost. For
/// `p[0]` in `if (c) { a(); x = p[0]; }`, these are the block and the
/// assignment.
std::vector<const clang::Stmt *>
statementsAround(const clang::Stmt *Node, const clang::ParentMap &Parents);

/// The `)` or `else` that `Body` follows. `Parent` is its `if`, `for` or
/// `while`.
clang::SourceLocation tokenBeforeBody(const clang::Stmt *Body,
                                      const clang::Stmt *Parent);

/// The `k` of `for (k = 0; k < bound; ++k)`, if the body leaves it alone.
const clang::VarDecl *counterFromZero(const clang::ForStmt &Loop,
                                      const VariableUses &Uses);

} // namespace floatclean::pack

#endif
