#include "Sums.h"
#include "Variables.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/Spaces.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// This many terms lose fewer than two digits.
constexpr double ShortLoop = 64;

bool mentions(const Stmt *Node, llvm::function_ref<bool(const Decl *)> Test) {
  if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(Node))
    return Test(Name->getDecl());
  return Node && any_of(Node->children(), [&](const Stmt *Child) {
           return mentions(Child, Test);
         });
}

/// Whether `Object` is one of the terms of `Value`.
bool isTermOf(const Expr &Object, const Expr &Value, const ASTContext &AST) {
  const Expr &Inner = *Value.IgnoreParenCasts();
  if (const auto *Sum = dyn_cast<BinaryOperator>(&Inner);
      Sum && Sum->isAdditiveOp())
    return isTermOf(Object, *Sum->getLHS(), AST) ||
           (Sum->getOpcode() == BO_Add &&
            isTermOf(Object, *Sum->getRHS(), AST));
  llvm::FoldingSetNodeID First, Second;
  Object.IgnoreParens()->Profile(First, AST, /*Canonical=*/true);
  Inner.Profile(Second, AST, /*Canonical=*/true);
  return First == Second;
}

/// What `Write` assigns to; null if it is no assignment or increment.
const Expr *targetOf(const Stmt &Write) {
  if (const auto *Step = dyn_cast<UnaryOperator>(&Write))
    return Step->isIncrementDecrementOp() ? Step->getSubExpr()->IgnoreParens()
                                          : nullptr;
  const auto *Assignment = dyn_cast<BinaryOperator>(&Write);
  return Assignment && Assignment->isAssignmentOp()
             ? Assignment->getLHS()->IgnoreParens()
             : nullptr;
}

/// For `x += a`, `x = x - a` and `++x`.
bool onlyAdds(const Stmt &Write, const ASTContext &AST) {
  const auto *Assignment = dyn_cast<BinaryOperator>(&Write);
  if (!Assignment)
    return true;
  if (Assignment->getOpcode() == BO_Assign)
    return isTermOf(*Assignment->getLHS(), *Assignment->getRHS(), AST);
  return Assignment->getOpcode() == BO_AddAssign ||
         Assignment->getOpcode() == BO_SubAssign;
}

void collectRenewed(const Stmt *Node, const ASTContext &AST,
                    llvm::DenseSet<const Decl *> &Renewed) {
  if (!Node)
    return;
  if (const auto *Declarations = dyn_cast<DeclStmt>(Node))
    Renewed.insert_range(Declarations->decls());
  // An integer or a pointer that is added to leads to another object.
  if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(targetOf(*Node));
      Name && !(Name->getType()->isFloatingType() && onlyAdds(*Node, AST)))
    Renewed.insert(Name->getDecl());
  for (const Stmt *Child : Node->children())
    collectRenewed(Child, AST, Renewed);
}

void collectOverwritten(const Stmt *Node, const ASTContext &AST,
                        llvm::DenseSet<const Decl *> &Arrays) {
  if (!Node)
    return;
  if (const Expr *Target = targetOf(*Node); Target && !onlyAdds(*Node, AST))
    if (const NamedDecl *Array = declarationOf(*Target))
      Arrays.insert(Array);
  for (const Stmt *Child : Node->children())
    collectOverwritten(Child, AST, Arrays);
}

/// Whether an index can take the same value in many trips: it is loaded from
/// memory, rounded from a fraction, a remainder, or made from one of `Bins`.
bool isBin(const Stmt *Index, const llvm::DenseSet<const Decl *> &Renewed,
           const llvm::DenseSet<const Decl *> &Bins, const ASTContext &AST) {
  const auto *Value = dyn_cast_or_null<Expr>(Index);
  if (!Value)
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
    return Bins.contains(Name->getDecl());
  const auto *Cast = dyn_cast<CastExpr>(Value);
  const auto *Binary = dyn_cast<BinaryOperator>(Value);
  if (asSubscript(*Value) ||
      (Cast && Cast->getCastKind() == CK_FloatingToIntegral) ||
      (Binary && Binary->getOpcode() == BO_Rem &&
       constantOf(*Binary->getRHS(), AST)))
    return mentions(Value,
                    [&](const Decl *Used) { return Renewed.contains(Used); });
  return any_of(Value->children(), [&](const Stmt *Child) {
    return isBin(Child, Renewed, Bins, AST);
  });
}

/// Adds the integers that `Node` sets to a bin's index.
void collectBins(const Stmt *Node, const llvm::DenseSet<const Decl *> &Renewed,
                 llvm::DenseSet<const Decl *> &Bins, const ASTContext &AST) {
  if (!Node)
    return;
  auto Note = [&](const ValueDecl *Variable, const Expr *Value) {
    if (Variable && Variable->getType()->isIntegerType() &&
        isBin(Value, Renewed, Bins, AST))
      Bins.insert(Variable);
  };
  if (const auto *Declarations = dyn_cast<DeclStmt>(Node))
    for (const Decl *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        Note(Variable, Variable->getInit());
  if (const auto *Assignment = dyn_cast<BinaryOperator>(Node);
      Assignment && Assignment->getOpcode() == BO_Assign)
    if (const auto *Name = dyn_cast<DeclRefExpr>(targetOf(*Node)))
      Note(Name->getDecl(), Assignment->getRHS());
  for (const Stmt *Child : Node->children())
    collectBins(Child, Renewed, Bins, AST);
}

/// The subscripts that lead to `Object`, as `i` and `k` do to `a[i].v[k]`.
SmallVector<const Expr *> indicesOf(const Expr &Object) {
  const Expr &Inner = *Object.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(&Inner))
    return indicesOf(*Member->getBase());
  auto Element = asSubscript(Inner);
  if (!Element)
    return {};
  SmallVector<const Expr *> Indices = indicesOf(*Element->first);
  Indices.push_back(Element->second);
  return Indices;
}

/// For `i < 8`, for the halving steps of a reduction, and for `while (0)`.
bool isShort(const Stmt &Loop, const ASTContext &AST) {
  if (const auto *Once = dyn_cast<DoStmt>(&Loop))
    return constantOf(*Once->getCond(), AST) == 0;
  const auto *For = dyn_cast<ForStmt>(&Loop);
  if (!For)
    return false;
  if (const auto *Step =
          dyn_cast_or_null<CompoundAssignOperator>(For->getInc());
      Step && !onlyAdds(*Step, AST))
    return true;
  const auto *Test = dyn_cast_or_null<BinaryOperator>(For->getCond());
  return Test && (Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE) &&
         Test->getRHS()->getType()->isIntegerType() &&
         constantOf(*Test->getRHS(), AST).value_or(INFINITY) <= ShortLoop;
}

/// Whether it is a variable, or a field that no subscript leads to.
bool isSingle(const Expr &Object) {
  const Expr &Inner = *Object.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(&Inner))
    return isSingle(*Member->getBase());
  return isa<DeclRefExpr, CXXThisExpr>(Inner);
}

} // namespace

Sums::Revisit Sums::findRevisit(const Expr &Object) {
  // The counters of short loops reach the same few objects on each outer trip.
  Variables ShortCounters;
  for (Loop &Each : llvm::reverse(Loops)) {
    const auto *For = dyn_cast<ForStmt>(Each.Statement);
    if (isShort(*Each.Statement, Slots.AST)) {
      if (For)
        collectRenewed(For->getInc(), Slots.AST, ShortCounters);
      continue;
    }
    if (!Each.Renewed) {
      Each.Renewed.emplace();
      for (const Stmt *Part : Each.Statement->children())
        // `for (t = 0; ...; t += dt)` starts its sum only once.
        if (!For || Part != For->getInit())
          collectRenewed(Part, Slots.AST, *Each.Renewed);
      collectBins(Each.Statement, *Each.Renewed, Each.Bins, Slots.AST);
      collectOverwritten(Each.Statement, Slots.AST, Each.Overwritten);
    }
    auto Moves = [&](const Expr *Part) {
      return mentions(Part, [&](const Decl *Used) {
        return Each.Renewed->contains(Used) && !ShortCounters.contains(Used);
      });
    };
    // A few components that each trip fills anew are only scratch space.
    if (Each.Overwritten.contains(declarationOf(Object)) &&
        mentions(&Object, [&](const Decl *Used) {
          return ShortCounters.contains(Used);
        }))
      return Revisit::Never;
    if (!Moves(&Object))
      return Revisit::EachTrip;
    SmallVector<const Expr *> Indices = indicesOf(Object);
    erase_if(Indices, std::not_fn(Moves));
    bool AreBins = !Indices.empty() &&
                   !Each.Renewed->contains(declarationOf(Object)) &&
                   all_of(Indices, [&](const Expr *Index) {
                     return isBin(Index, *Each.Renewed, Each.Bins, Slots.AST);
                   });
    return AreBins ? Revisit::AsBin : Revisit::Never;
  }
  return Revisit::Never;
}

void Sums::add(SlotId Total, const Expr &Object, Sum::Kind What) {
  if (Total && Slots.Options.Source == Precision::Double)
    Slots.Result.Sums.push_back(
        {Total, Slots.Text.place(Object.getExprLoc()), What});
}

void Sums::noteWrite(const Expr &Write, SlotId Target) {
  const Expr *Object = targetOf(Write);
  if (!Object || !Slots.Shapes.isSource(Object->getType()) ||
      !onlyAdds(Write, Slots.AST))
    return;
  const auto *Variable = dyn_cast_or_null<VarDecl>(declarationOf(*Object));
  // The loop around a host's `clock.now += dt` is mostly in some caller.
  bool OutlivesCall = !Slots.isOnDevice() && isSingle(*Object) &&
                      !(Variable && Variable->hasLocalStorage() &&
                        !Variable->getType()->isReferenceType());
  // A framework's reduction calls its functor once for each term.
  const auto *Functor =
      isa_and_nonnull<ParmVarDecl>(Variable)
          ? dyn_cast<CXXMethodDecl>(Variable->getDeclContext())
          : nullptr;
  bool IsReduction = Functor && Functor->getOverloadedOperator() == OO_Call &&
                     Variable->getType()->isReferenceType() &&
                     isSingle(*Object);
  Revisit Comes = findRevisit(*Object);
  if (Comes == Revisit::Never && !OutlivesCall && !IsReduction)
    return;
  bool IsScratch = Variable && Variable->isLocalVarDecl() &&
                   Variable->getType()->isConstantArrayType();
  add(Target, *Object,
      isSingle(*Object)         ? Sum::Kind::Scalar
      : IsScratch               ? Sum::Kind::Cell
      : Comes == Revisit::AsBin ? Sum::Kind::Bin
                                : Sum::Kind::Element);
}

void Sums::noteAtomic(const Expr &Address, SlotId Target) {
  const Expr *Object = Address.IgnoreParenImpCasts();
  if (const auto *Taken = dyn_cast<UnaryOperator>(Object);
      Taken && Taken->getOpcode() == UO_AddrOf)
    Object = Taken->getSubExpr()->IgnoreParens();
  if (auto Element = asSubscript(*Object);
      Element && constantOf(*Element->second, Slots.AST))
    Object = Element->first->IgnoreParenImpCasts();
  // Only these are surely one address for all threads.
  const auto *Name = dyn_cast<DeclRefExpr>(Object);
  if (Name && (isKernelParameter(*Name->getDecl()) ||
               isDeviceVariable(*Name->getDecl())))
    add(Target, Address, Sum::Kind::Cell);
}

} // namespace floatclean::typeflow
