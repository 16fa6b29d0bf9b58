#include "DoubleOperands.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace floatclean {
namespace {

/// Whether it would be no double if its literals were floats.
bool owesDoubleToLiterals(const Expr &Written) {
  const Expr &Node = *Written.IgnoreParenImpCasts();
  if (!isDouble(Node.getType()) || isa<FloatingLiteral>(Node))
    return true;
  if (const auto *Call = dyn_cast<CallExpr>(&Node))
    return Call->getDirectCallee() && isLibraryCode(*Call->getDirectCallee()) &&
           llvm::any_of(
               Call->arguments(),
               [](const Expr *Each) { return isDouble(Each->getType()); }) &&
           llvm::all_of(Call->arguments(), [](const Expr *Each) {
             return owesDoubleToLiterals(*Each);
           });
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Node))
    return owesDoubleToLiterals(*Choice->getTrueExpr()) &&
           owesDoubleToLiterals(*Choice->getFalseExpr());
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->isArithmeticOp() &&
           owesDoubleToLiterals(*Unary->getSubExpr());
  const auto *Binary = dyn_cast<BinaryOperator>(&Node);
  return Binary && owesDoubleToLiterals(*Binary->getLHS()) &&
         owesDoubleToLiterals(*Binary->getRHS());
}

class OperandFinder : public DynamicRecursiveASTVisitor {
public:
  DoubleOperands Found;

  bool VisitRecoveryExpr(RecoveryExpr *Faulty) override {
    ArrayRef<Expr *> Operands = Faulty->subExpressions();
    // An error further in comes first. Its cure may cure this one.
    if (llvm::any_of(Operands,
                     [](const Expr *Each) { return Each->containsErrors(); }))
      return true;
    for (const Expr *Each : Operands)
      if (isDouble(Each->getType()) && owesDoubleToLiterals(*Each))
        Found.emplace(Each->getBeginLoc(), Each->getEndLoc());
    return true;
  }
};

} // namespace

DoubleOperands findDoubleOperands(ASTContext &AST) {
  OperandFinder Finder;
  Finder.TraverseAST(AST);
  return std::move(Finder.Found);
}

} // namespace floatclean
