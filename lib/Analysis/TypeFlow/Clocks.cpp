#include "Clocks.h"
#include "TypeShapes.h"

using namespace clang;

namespace floatclean::typeflow {

void Clocks::noteAssignment(const NamedDecl &Declared, const Expr &Value) {
  if (isTime(Value))
    Holders.insert(Declared.getCanonicalDecl());
}

bool Clocks::isTime(const Expr &Value) const {
  if (hasRole(Value.getType(), LibraryRole::Clock))
    return true;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Value))
    return Holders.contains(Name->getDecl()->getCanonicalDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&Value);
      Member && Holders.contains(Member->getMemberDecl()))
    return true;
  // A time that goes into a function, as a seed does, need not come out of it.
  if (const auto *Call = dyn_cast<CallExpr>(&Value))
    return isTime(*Call->getCallee());
  return any_of(Value.children(), [&](const Stmt *Child) {
    const auto *Operand = dyn_cast_or_null<Expr>(Child);
    return Operand && isTime(*Operand);
  });
}

} // namespace floatclean::typeflow
