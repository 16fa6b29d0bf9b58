#include "TypeLayout.h"

using namespace clang;

namespace floatclean::tracer {

static bool hasLayout(QualType Type, const ASTContext &AST) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors() ||
      Type->isIncompleteType() || Type->isUndeducedType() ||
      Type->isPlaceholderType() || !Type->isObjectType() ||
      !Type->isConstantSizeType())
    return false;
  const TagDecl *Tag = AST.getBaseElementType(Type)->getAsTagDecl();
  return !Tag || !Tag->isInvalidDecl();
}

int64_t sizeOf(QualType Type, const ASTContext &AST) {
  return hasLayout(Type, AST) ? AST.getTypeSizeInChars(Type).getQuantity() : 0;
}

int64_t alignmentOf(QualType Type, const ASTContext &AST) {
  return hasLayout(Type, AST) ? AST.getTypeAlignInChars(Type).getQuantity() : 1;
}

} // namespace floatclean::tracer
