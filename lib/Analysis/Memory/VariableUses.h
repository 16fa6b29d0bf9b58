// How one function uses its variables, gathered in one pass before tracing.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_VARIABLEUSES_H
#define FLOATCLEAN_ANALYSIS_MEMORY_VARIABLEUSES_H

#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"

namespace floatclean {

/// The variable that `Use` names, if it is nothing but a name.
const clang::VarDecl *namedVariable(const clang::Expr *Use);

/// The target of an assignment, increment or decrement; else null.
const clang::Expr *targetOf(const clang::Stmt *Node);

class VariableUses {
public:
  struct Write {
    const clang::VarDecl *Variable = nullptr;
    const clang::Expr *Assignment = nullptr;
    /// 1 or -1 if it adds or subtracts `Amount`, else 0.
    int Direction = 0;
    /// Null for `++` and `--`.
    const clang::Expr *Amount = nullptr;
  };

  struct LoopFacts {
    /// Its writes, less those of a `for`'s first clause.
    size_t FirstWrite = 0, EndWrite = 0;
    size_t Nodes = 0;
    bool HasInnerLoop = false;
    bool HasBreakOrContinue = false;
  };

  explicit VariableUses(const clang::FunctionDecl &Function);

  /// Whether a pointer, a reference or a lambda may change it.
  bool escapes(const clang::VarDecl *Variable) const {
    return Escaping.contains(Variable);
  }
  bool isReassigned(const clang::VarDecl *Variable) const {
    return Reassigned.contains(Variable);
  }
  unsigned timesNamed(const clang::VarDecl *Variable) const {
    return TimesNamed.lookup(Variable);
  }
  LoopFacts factsOf(const clang::Stmt *Loop) const {
    return Loops.lookup(Loop);
  }
  llvm::ArrayRef<Write> writesIn(const clang::Stmt *Loop) const;

  size_t Nodes = 0;
  /// A `goto` target, or a `case` inside another statement of its `switch`.
  bool HasLabels = false;

private:
  void visit(const clang::Stmt *Node);
  void visitChildren(const clang::Stmt *Node);
  void visitLoop(const clang::Stmt *Loop);
  void visitSwitch(const clang::SwitchStmt *Switch);
  void visitRead(const clang::Expr *Read);
  bool visitWrite(const clang::Expr *Assignment);

  llvm::DenseSet<const clang::VarDecl *> Escaping, Reassigned;
  llvm::DenseMap<const clang::VarDecl *, unsigned> TimesNamed;
  llvm::DenseMap<const clang::Stmt *, LoopFacts> Loops;
  std::vector<Write> Writes;
  size_t LoopCount = 0, JumpCount = 0;
};

} // namespace floatclean

#endif
