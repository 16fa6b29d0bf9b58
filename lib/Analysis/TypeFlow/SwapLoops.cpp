#include "SwapLoops.h"
#include "clang/AST/TypeLoc.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

StringRef calleeName(const Stmt *Node) {
  const auto *Call = dyn_cast_or_null<CallExpr>(Node);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && isInLibraryHeader(*Callee) ? plainName(*Callee) : "";
}

bool isSwap(const Stmt *Node) {
  return calleeName(Node).starts_with("atomicCAS") ||
         calleeName(Node).starts_with("atomicExch");
}

/// Finds all that holds bits in one function, and checks each use of them.
class BitFinder {
public:
  BitFinder(SlotTable &Slots, const FunctionDecl &Function) : Slots(Slots) {
    collect(Function.getBody(), nullptr);
  }

  /// Whether the function has such a loop, and does nothing else with the bits.
  bool run() {
    if (Swaps.empty())
      return false;
    for (const CallExpr *Swap : Swaps)
      if (!addBits(*Swap))
        return false;
    // The list grows while it is read.
    for (size_t Done = 0; Done < Variables.size(); ++Done) {
      const VarDecl &Variable = *Variables[Done];
      if (Variable.getInit() && !addBits(*Variable.getInit()))
        return false;
      for (const Expr *Use : Uses.lookup(&Variable))
        if (!checkUser(*Use))
          return false;
    }
    return !Casts.empty() && llvm::all_of(Swaps, [&](const CallExpr *Swap) {
      return checkUser(*Swap);
    }) && all_of(Variables, [&](const VarDecl *Variable) {
      return declaresOnlyBits(*Variable);
    });
  }

  llvm::SetVector<const VarDecl *> Variables;
  llvm::SetVector<const ExplicitCastExpr *> Casts;
  llvm::SetVector<const CallExpr *> BitCasts;

private:
  void collect(const Stmt *Node, const Stmt *Parent) {
    if (!Node)
      return;
    Parents[Node] = Parent;
    if (isSwap(Node))
      Swaps.push_back(cast<CallExpr>(Node));
    if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
      Uses[Name->getDecl()].push_back(Name);
    if (const auto *Statement = dyn_cast<DeclStmt>(Node))
      for (const Decl *Declared : Statement->decls())
        Statements[Declared] = Statement;
    for (const Stmt *Child : Node->children())
      collect(Child, Node);
  }

  bool isBitCast(const Stmt &Node) const {
    return findContextFamily(calleeName(&Node), Slots.Options.Source)
        .has_value();
  }

  /// Whether `Value` is the bits of a number, or points to them.
  bool addBits(const Expr &Value) {
    const Expr &Inner = *Value.IgnoreParenImpCasts();
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Inner))
      return addVariable(*Name->getDecl());
    if (const auto *Unary = dyn_cast<UnaryOperator>(&Inner))
      return Unary->getOpcode() == UO_Deref && addBits(*Unary->getSubExpr());
    if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&Inner)) {
      const Expr &Operand = *Cast->getSubExpr();
      Casts.insert(Cast);
      return Operand.getType()->isPointerType()
                 ? Slots.Shapes.isSource(Operand.getType()->getPointeeType())
                 : addBits(Operand);
    }
    if (const auto *Assignment = dyn_cast<BinaryOperator>(&Inner))
      return Assignment->getOpcode() == BO_Assign && addOperands(*Assignment);
    if (isSwap(&Inner))
      return all_of(cast<CallExpr>(Inner).arguments(),
                    [&](const Expr *Argument) { return addBits(*Argument); });
    if (isBitCast(Inner))
      BitCasts.insert(cast<CallExpr>(&Inner));
    return isBitCast(Inner);
  }

  bool addOperands(const BinaryOperator &Operation) {
    return addBits(*Operation.getLHS()) && addBits(*Operation.getRHS());
  }

  bool addVariable(const Decl &Declared) {
    const auto *Variable = dyn_cast<VarDecl>(&Declared);
    if (!Variable || !Statements.contains(Variable) ||
        !Variable->hasLocalStorage())
      return false;
    Variables.insert(Variable);
    return true;
  }

  /// Whether what takes the bits of `Value` works at any width.
  bool checkUser(const Expr &Value) {
    const Stmt *User = Parents.lookup(&Value);
    if (isa<ParenExpr, ImplicitCastExpr>(User))
      return checkUser(*cast<Expr>(User));
    if (const auto *Statement = dyn_cast<DeclStmt>(User))
      return all_of(Statement->decls(),
                    [&](const Decl *Each) { return addVariable(*Each); });
    if (const auto *Operation = dyn_cast<BinaryOperator>(User))
      return Operation->isEqualityOp()
                 ? addOperands(*Operation)
                 : addBits(*Operation) && checkUser(*Operation);
    if (isBitCast(*User))
      return addBits(*cast<Expr>(User));
    if (isa<UnaryOperator, ExplicitCastExpr>(User))
      return addBits(*cast<Expr>(User)) && checkUser(*cast<Expr>(User));
    return isSwap(User) || isa<CompoundStmt>(User);
  }

  bool declaresOnlyBits(const VarDecl &Variable) const {
    return all_of(Statements.lookup(&Variable)->decls(), [&](const Decl *Each) {
      return Variables.contains(dyn_cast<VarDecl>(Each));
    });
  }

  SlotTable &Slots;
  std::vector<const CallExpr *> Swaps;
  llvm::DenseMap<const Stmt *, const Stmt *> Parents;
  llvm::DenseMap<const Decl *, SmallVector<const Expr *>> Uses;
  llvm::DenseMap<const Decl *, const DeclStmt *> Statements;
};

/// The words of the integer type in `Written`; none for `auto`.
std::optional<SourceRange> integerTypeIn(const TypeSourceInfo &Written) {
  TypeLoc Type = Written.getTypeLoc().getUnqualifiedLoc();
  while (auto Pointer = Type.getAs<PointerTypeLoc>())
    Type = Pointer.getPointeeLoc().getUnqualifiedLoc();
  if (Type.getType()->getContainedAutoType())
    return std::nullopt;
  return Type.getSourceRange();
}

} // namespace

void SwapLoops::recognise(const FunctionDecl &Function) {
  // The instantiations of a template would need different texts.
  if (!Slots.isOnDevice() || Function.isTemplated() ||
      Function.isTemplateInstantiation())
    return;
  BitFinder Found(Slots, Function);
  if (!Found.run() || Found.BitCasts.empty())
    return;

  SlotId All = Slots.addSlot();
  auto Spell = [&](Slot::Kind What, Span Where, SourceLocation At) {
    if (Where)
      Slots.tie(All, Slots.getSpelledSlot(What, Where));
    else
      Slots.pin(All, At, Concern::Punning,
                "a macro hides a part of its atomicCAS loop");
  };
  auto SpellType = [&](const TypeSourceInfo &Written) {
    std::optional<SourceRange> Words = integerTypeIn(Written);
    if (!Words)
      return;
    Span Name = Slots.Text.soleToken(*Words);
    Spell(Slot::Kind::Bits, Name ? Name : Slots.Text.range(*Words),
          Words->getBegin());
  };
  for (const VarDecl *Variable : Found.Variables)
    SpellType(*Variable->getTypeSourceInfo());
  for (const ExplicitCastExpr *Cast : Found.Casts) {
    SpellType(*Cast->getTypeInfoAsWritten());
    Parts[Cast] = All;
  }
  for (const CallExpr *Call : Found.BitCasts) {
    Spell(Slot::Kind::Name, Slots.Text.token(Call->getBeginLoc()),
          Call->getBeginLoc());
    Parts[Call] = All;
  }
}

} // namespace floatclean::typeflow
