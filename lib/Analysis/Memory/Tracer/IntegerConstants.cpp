#include "IntegerConstants.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

bool isLiteral(const Expr *Node) {
  return isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr>(Node);
}

/// Whether Clang can tell the value of `Node` in constant time.
bool mayBeNamedConstant(const Expr *Node) {
  if (const auto *Member = dyn_cast<MemberExpr>(Node))
    return isa<VarDecl, EnumConstantDecl>(Member->getMemberDecl());
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    return isa<EnumConstantDecl>(Name->getDecl()) ||
           Name->getType().isConstQualified();
  return isa<ConstantExpr, SubstNonTypeTemplateParmExpr, SizeOfPackExpr,
             UnaryExprOrTypeTraitExpr, OffsetOfExpr, TypeTraitExpr>(Node);
}

std::optional<int64_t> valueInThisBuild(const Expr *Node,
                                        const ASTContext &AST) {
  if ((!isLiteral(Node) && !mayBeNamedConstant(Node)) ||
      Node->isValueDependent() ||
      !Node->getType()->isIntegralOrEnumerationType())
    return std::nullopt;
  Expr::EvalResult Result;
  if (!Node->EvaluateAsInt(Result, AST))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

/// The place that all uses of a constant have in common.
SourceLocation definitionOf(const Expr *Node, const SourceManager &Sources) {
  SourceLocation Where = Node->getExprLoc();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    Where = Name->getDecl()->getLocation();
  else if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(Node))
    Where = Parameter->getParameter()->getLocation();
  return Sources.getSpellingLoc(Where);
}

} // namespace

std::optional<SymbolicValue> constantOf(const Expr *Node, Purpose Goal,
                                        const ASTContext &AST) {
  std::optional<int64_t> Number = valueInThisBuild(Node, AST);
  if (!Number)
    return std::nullopt;
  if (Goal == Purpose::Reporting)
    return SymbolicValue::constant(*Number);

  const SourceManager &Sources = AST.getSourceManager();
  SourceLocation Definition = definitionOf(Node, Sources);
  if (isLiteral(Node) && Sources.getFileLoc(Node->getExprLoc()) == Definition)
    return SymbolicValue::constant(*Number);
  return SymbolicValue::unknown(
      mixIdentities(Definition.getRawEncoding(), *Number),
      Multiple::ofArgument(), Invariant);
}

} // namespace floatclean::tracer
