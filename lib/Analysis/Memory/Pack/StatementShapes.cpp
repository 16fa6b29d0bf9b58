#include "StatementShapes.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace clang;

namespace floatclean::pack {
namespace {

/// A macro does not count, since it may have another value in another build.
bool isLiteral(const Expr *Node, uint64_t Number) {
  const auto *Literal =
      Node ? dyn_cast<IntegerLiteral>(Node->IgnoreParenImpCasts()) : nullptr;
  return Literal && Literal->getLocation().isFileID() &&
         Literal->getValue() == Number;
}

bool isBodyOf(const Stmt *Child, const Stmt *Parent) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse();
  if (const auto *For = dyn_cast<ForStmt>(Parent))
    return Child == For->getBody();
  const auto *While = dyn_cast<WhileStmt>(Parent);
  return While && Child == While->getBody();
}

/// Whether `Child` runs exactly once each time `Parent` does.
bool runsOnceWith(const Stmt *Child, const Stmt *Parent) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getCond() && !If->hasInitStorage();
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Parent))
    return Child == Choice->getCond();
  if (const auto *Binary = dyn_cast<BinaryOperator>(Parent))
    return !Binary->isLogicalOp() || Child == Binary->getLHS();
  return isa<Expr, DeclStmt, ReturnStmt, AttributedStmt>(Parent) &&
         !isa<StmtExpr>(Parent);
}

/// The value that the first clause of a `for` gives to `Counter`.
const Expr *startOf(const VarDecl *Counter, const Stmt *Init) {
  if (const auto *Declaration = dyn_cast_or_null<DeclStmt>(Init))
    return Declaration->isSingleDecl() &&
                   Declaration->getSingleDecl() == Counter
               ? Counter->getInit()
               : nullptr;
  const auto *Assignment = dyn_cast_or_null<BinaryOperator>(Init);
  return Assignment && Assignment->getOpcode() == BO_Assign &&
                 namedVariable(Assignment->getLHS()) == Counter
             ? Assignment->getRHS()
             : nullptr;
}

} // namespace

void forEachNode(const Stmt *Root,
                 llvm::function_ref<void(const Stmt *)> Visit) {
  if (!Root)
    return;
  Visit(Root);
  // Its children would repeat the operands, for the calls that it stands for.
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(Root))
    return forEachNode(Pseudo->getSyntacticForm(), Visit);
  for (const Stmt *Child : Root->children())
    forEachNode(Child, Visit);
}

std::vector<const Stmt *> statementsAround(const Stmt *Node,
                                           const ParentMap &Parents) {
  std::vector<const Stmt *> Chain;
  while (const Stmt *Parent = Parents.getParent(Node)) {
    bool InBlock = isa<CompoundStmt>(Parent);
    if (InBlock || isBodyOf(Node, Parent))
      Chain.push_back(Node);
    if (!InBlock && !runsOnceWith(Node, Parent)) {
      // A declaration may not stand where a `case` jumps over it.
      if (isa<SwitchStmt>(Parent) && !Chain.empty())
        Chain.pop_back();
      return {Chain.rbegin(), Chain.rend()};
    }
    Node = Parent;
  }
  Chain.push_back(Node);
  return {Chain.rbegin(), Chain.rend()};
}

SourceLocation tokenBeforeBody(const Stmt *Body, const Stmt *Parent) {
  assert(isBodyOf(Body, Parent) && "only a body follows such a token");
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Body == If->getThen() ? If->getRParenLoc() : If->getElseLoc();
  if (const auto *For = dyn_cast<ForStmt>(Parent))
    return For->getRParenLoc();
  return cast<WhileStmt>(Parent)->getRParenLoc();
}

const VarDecl *counterFromZero(const ForStmt &Loop, const VariableUses &Uses) {
  const auto *Test = dyn_cast_or_null<BinaryOperator>(Loop.getCond());
  if (!Test || Test->getOpcode() != BO_LT)
    return nullptr;
  const VarDecl *Counter = namedVariable(Test->getLHS()->IgnoreImpCasts());
  if (!Counter || Uses.escapes(Counter) ||
      !isLiteral(startOf(Counter, Loop.getInit()), 0))
    return nullptr;
  auto Writes = llvm::filter_to_vector(Uses.writesIn(&Loop),
                                       [&](const VariableUses::Write &Write) {
                                         return Write.Variable == Counter;
                                       });
  bool StepsByOne = Writes.size() == 1 &&
                    Writes[0].Assignment == Loop.getInc() &&
                    Writes[0].Direction == 1 &&
                    (!Writes[0].Amount || isLiteral(Writes[0].Amount, 1));
  return StepsByOne ? Counter : nullptr;
}

} // namespace floatclean::pack
