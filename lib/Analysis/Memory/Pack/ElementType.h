// Names the type of a pack's elements as the user does: for `p[i]` with
// `const real *p`, that is `real`.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_PACK_ELEMENTTYPE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_PACK_ELEMENTTYPE_H

#include "clang/AST/Expr.h"

namespace floatclean::pack {

struct ElementTypeText {
  /// Empty if no spelling is sure to mean the type where the element stands.
  std::string Text;
  /// Whether no macro, typedef or template argument of the user's can change
  /// it.
  bool IsFixed = false;
};

/// The type of `Element` as the declaration of its array or pointer spells it.
ElementTypeText spellElementType(const clang::Expr &Element,
                                 const clang::ASTContext &AST);

} // namespace floatclean::pack

#endif
