#include "floatclean/Analysis/Memory/AccessPlaces.h"
#include "floatclean/Analysis/Memory/VariableUses.h"
#include "floatclean/Syntax/SourceText.h"

using namespace clang;

namespace floatclean {
namespace {

constexpr size_t MostRelatedPlaces = 16;

/// Where the address is written: for `float &r = p[i]; r = 0;` that is `p[i]`.
ExprInFrame addressExpression(const MemoryAccess &Access) {
  return Access.Addr.FormedAt.Expr ? Access.Addr.FormedAt : Access.At;
}

/// `Inner` as `Frame` sees it: itself, or the call that leads to it. Unset if
/// it is outside `Frame`.
std::optional<ExprInFrame> seenFrom(const CallFrame *Frame, ExprInFrame Inner) {
  while (Inner.Frame && Inner.Frame != Frame)
    Inner = Inner.call();
  return Inner.Frame ? std::optional(Inner) : std::nullopt;
}

bool dereferencesParameter(const Expr *Node) {
  const auto *Unary = dyn_cast<UnaryOperator>(Node);
  return Unary && isa_and_nonnull<ParmVarDecl>(
                      namedVariable(Unary->getSubExpr()->IgnoreParenCasts()));
}

} // namespace

ExprInFrame leadingExpression(llvm::ArrayRef<const MemoryAccess *> Accesses) {
  assert(!Accesses.empty() && "a finding is about at least one access");
  ExprInFrame First = addressExpression(*Accesses.front());
  for (const MemoryAccess *Other : Accesses)
    while (!seenFrom(First.Frame, addressExpression(*Other))) {
      assert(First.Frame->Caller && "the accesses are of different traces");
      First = First.call();
    }
  // A helper that only dereferences its argument says nothing of the address.
  if (dereferencesParameter(First.Expr) && First.Frame->Caller &&
      llvm::all_of(Accesses, [&](const MemoryAccess *Other) {
        return Other->start() == Accesses.front()->start();
      }))
    return First.call();
  return First;
}

void addRelatedLine(Finding &Found, const Expr &Node, StringRef Message,
                    const ASTContext &AST) {
  if (Found.Related.size() == MostRelatedPlaces)
    return;
  Place Where = placeOf(Node.getSourceRange(), AST);
  auto HasItsLine = [&](const Place &Other) {
    return Other.Line == Where.Line && Other.File == Where.File;
  };
  if (!Where.File.empty() && !HasItsLine(Found.Where) &&
      llvm::none_of(Found.Related, [&](const RelatedPlace &Note) {
        return HasItsLine(Note.Where);
      }))
    Found.Related.push_back({Where, Message.str()});
}

Finding placeFinding(llvm::ArrayRef<const MemoryAccess *> Accesses,
                     const ASTContext &AST) {
  ExprInFrame First = leadingExpression(Accesses);
  Finding Found;
  Found.Where = placeOf(First.Expr->getSourceRange(), AST);

  llvm::DenseSet<const Expr *> Seen = {First.Expr};
  auto AddRelated = [&](ExprInFrame Part, bool IsStore) {
    const Expr *Node = seenFrom(First.Frame, Part).value_or(Part).Expr;
    if (Seen.insert(Node).second)
      addRelatedLine(Found, *Node, IsStore ? "written here" : "read here", AST);
  };
  for (const MemoryAccess *Access : Accesses) {
    AddRelated(addressExpression(*Access), Access->isStore());
    AddRelated(Access->At, Access->isStore());
  }
  return Found;
}

void AccessGroups::add(llvm::ArrayRef<const MemoryAccess *> Accesses,
                       const Decl *Subject) {
  const CallFrame *Frame = leadingExpression(Accesses).Frame;
  Group &Found = Groups.try_emplace({Frame->Function, Subject}, Group{Frame})
                     .first->second;
  if (Found.Frame == Frame)
    llvm::append_range(Found.Accesses, Accesses);
}

} // namespace floatclean
