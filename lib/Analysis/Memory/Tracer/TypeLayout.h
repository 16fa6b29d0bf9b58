// Sizes and alignments that are safe to ask of any type. Clang's own functions
// crash on incomplete types and on those that an error left behind.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_TYPELAYOUT_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_TYPELAYOUT_H

#include "clang/AST/ASTContext.h"

namespace floatclean::tracer {

/// In bytes; 0 if `Type` has no layout.
int64_t sizeOf(clang::QualType Type, const clang::ASTContext &AST);

/// In bytes; 1 if `Type` has no layout.
int64_t alignmentOf(clang::QualType Type, const clang::ASTContext &AST);

} // namespace floatclean::tracer

#endif
