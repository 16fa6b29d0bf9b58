#include "VariableUses.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

using namespace clang;

namespace floatclean {
namespace {

/// `Variable` is null unless `Assignment` writes a variable by its name.
VariableUses::Write writeOf(const Expr *Assignment) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(Assignment);
      Unary && Unary->isIncrementDecrementOp())
    return {namedVariable(Unary->getSubExpr()), Assignment,
            Unary->isIncrementOp() ? 1 : -1};
  const auto *Binary = dyn_cast<BinaryOperator>(Assignment);
  if (!Binary || !Binary->isAssignmentOp())
    return {};
  const VarDecl *Variable = namedVariable(Binary->getLHS());
  if (Binary->getOpcode() == BO_AddAssign ||
      Binary->getOpcode() == BO_SubAssign)
    return {Variable, Assignment, Binary->getOpcode() == BO_AddAssign ? 1 : -1,
            Binary->getRHS()};
  if (const auto *Sum =
          dyn_cast<BinaryOperator>(Binary->getRHS()->IgnoreParenImpCasts());
      Sum && Binary->getOpcode() == BO_Assign && Sum->isAdditiveOp() &&
      namedVariable(Sum->getLHS()->IgnoreImpCasts()) == Variable)
    return {Variable, Assignment, Sum->getOpcode() == BO_Add ? 1 : -1,
            Sum->getRHS()};
  return {Variable, Assignment};
}

bool onlyReads(const CastExpr &Cast) {
  return Cast.getCastKind() == CK_LValueToRValue ||
         Cast.getCastKind() == CK_ToVoid ||
         (Cast.getCastKind() == CK_NoOp && Cast.getType().isConstQualified());
}

} // namespace

const VarDecl *namedVariable(const Expr *Use) {
  const auto *Name = dyn_cast<DeclRefExpr>(Use->IgnoreParens());
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

const Expr *targetOf(const Stmt *Node) {
  if (const auto *Unary = dyn_cast<UnaryOperator>(Node))
    return Unary->isIncrementDecrementOp() ? Unary->getSubExpr() : nullptr;
  const auto *Binary = dyn_cast<BinaryOperator>(Node);
  return Binary && Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
}

VariableUses::VariableUses(const FunctionDecl &Function) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      visit(Initializer->getInit());
  visit(Function.getBody());
}

llvm::ArrayRef<VariableUses::Write>
VariableUses::writesIn(const Stmt *Loop) const {
  LoopFacts Facts = factsOf(Loop);
  return llvm::ArrayRef(Writes).slice(Facts.FirstWrite,
                                      Facts.EndWrite - Facts.FirstWrite);
}

void VariableUses::visit(const Stmt *Node) {
  if (!Node)
    return;
  ++Nodes;
  HasLabels |= isa<LabelStmt, SwitchCase>(Node);
  JumpCount += isa<BreakStmt, ContinueStmt>(Node);
  if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Node))
    return visitLoop(Node);
  if (const auto *Switch = dyn_cast<SwitchStmt>(Node))
    return visitSwitch(Switch);
  if (const auto *Cast = dyn_cast<CastExpr>(Node); Cast && onlyReads(*Cast))
    return visitRead(Cast->getSubExpr());
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Node)) {
    for (auto [Capture, Value] :
         llvm::zip(Lambda->captures(), Lambda->capture_inits()))
      if (Lambda->isInitCapture(&Capture))
        visit(Value);
    return visit(Lambda->getBody());
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    if (const VarDecl *Variable = namedVariable(Name)) {
      ++TimesNamed[Variable];
      if (!Variable->getType().isConstQualified())
        Escaping.insert(Variable);
    }
  if (const auto *Value = dyn_cast<Expr>(Node); Value && visitWrite(Value))
    return;
  visitChildren(Node);
}

void VariableUses::visitChildren(const Stmt *Node) {
  for (const Stmt *Child : Node->children())
    visit(Child);
}

void VariableUses::visitLoop(const Stmt *Loop) {
  const auto *For = dyn_cast<ForStmt>(Loop);
  const Stmt *Init = For ? For->getInit() : nullptr;
  visit(Init);
  size_t FirstWrite = Writes.size(), NodesBefore = Nodes;
  size_t LoopsBefore = ++LoopCount, JumpsBefore = JumpCount;
  for (const Stmt *Child : Loop->children())
    if (Child != Init)
      visit(Child);
  Loops[Loop] = {FirstWrite, Writes.size(), Nodes - NodesBefore,
                 LoopCount != LoopsBefore, JumpCount != JumpsBefore};
}

void VariableUses::visitSwitch(const SwitchStmt *Switch) {
  for (const Stmt *Child : Switch->children()) {
    if (!isa_and_nonnull<CompoundStmt>(Child)) {
      visit(Child);
      continue;
    }
    for (const Stmt *Statement : Child->children()) {
      while (const auto *Case = dyn_cast<SwitchCase>(Statement))
        Statement = Case->getSubStmt();
      visit(Statement);
    }
  }
}

void VariableUses::visitRead(const Expr *Read) {
  if (const VarDecl *Variable = namedVariable(Read)) {
    ++TimesNamed[Variable];
  } else if (const auto *Choice =
                 dyn_cast<ConditionalOperator>(Read->IgnoreParens())) {
    visit(Choice->getCond());
    visitRead(Choice->getTrueExpr());
    visitRead(Choice->getFalseExpr());
  } else {
    visit(Read);
  }
}

bool VariableUses::visitWrite(const Expr *Assignment) {
  Write Found = writeOf(Assignment);
  if (!Found.Variable)
    return false;
  if (cast<DeclRefExpr>(targetOf(Assignment)->IgnoreParens())
          ->refersToEnclosingVariableOrCapture())
    Escaping.insert(Found.Variable);
  ++TimesNamed[Found.Variable];
  Reassigned.insert(Found.Variable);
  Writes.push_back(Found);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Assignment))
    visit(Binary->getRHS());
  return true;
}

} // namespace floatclean
