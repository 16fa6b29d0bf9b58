// Puts new statements around an old one, in the layout of the code there. A
// body without braces gets them:
//
//   if (i < n) old();       →     if (i < n) {
//                                   before();
//                                   old();
//                                   after();
//                                 }

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACK_STATEMENTLAYOUT_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACK_STATEMENTLAYOUT_H

#include "floatclean/Analysis/Memory/PackRewrite.h"
#include "floatclean/Core/EditBuilder.h"

namespace floatclean::pack {

struct Surroundings {
  PackScope::Statement Old;
  /// A block, or the `if`, `for` or `while` whose body `Old` is.
  const clang::Stmt *Parent = nullptr;
  /// One statement each.
  std::vector<std::string> Before, After;
  /// Whether `Old` is a loop that is to get `#pragma unroll`.
  bool NeedsUnrolling = false;
};

/// At most once for each statement of `Function`.
void surround(const Surroundings &Lines, const clang::FunctionDecl &Function,
              EditBuilder &Edits);

} // namespace floatclean::pack

#endif
