// The values of literals and named constants.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_INTEGERCONSTANTS_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_INTEGERCONSTANTS_H

#include "TracedValue.h"

namespace floatclean::tracer {

/// Unset unless `Node` is an integer literal, a named constant, a `sizeof` or
/// the like. Compound expressions are the tracer's to fold: asking Clang at
/// each of their nodes would take quadratic time.
///
/// For rewriting, only a literal that is written in place is a constant. A
/// macro or a name may have another value in another build, and so is an
/// unknown that all its uses share.
std::optional<SymbolicValue> constantOf(const clang::Expr *Node, Purpose Goal,
                                        const clang::ASTContext &AST);

} // namespace floatclean::tracer

#endif
