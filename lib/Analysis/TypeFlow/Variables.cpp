#include "Variables.h"
#include "floatclean/Syntax/Spaces.h"

using namespace clang;

namespace floatclean::typeflow {

bool isDeviceVariable(const Decl &Declared) {
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  return Variable && declaredSpaceOf(*Variable) != MemorySpace::Unknown;
}

bool isNamedConstant(const VarDecl &Variable) {
  const Expr *Value = Variable.getAnyInitializer();
  return Value && !isa<ParmVarDecl>(Variable) && !isDeviceVariable(Variable) &&
         Variable.getType().isConstQualified() &&
         Variable.getType()->isRealFloatingType() &&
         !Value->isValueDependent() &&
         Value->isEvaluatable(Variable.getASTContext());
}

bool isDynamicSharedMemory(const VarDecl &Variable) {
  return declaredSpaceOf(Variable) == MemorySpace::Shared &&
         Variable.hasExternalStorage();
}

bool pointsToDynamicSharedMemory(const Expr &Pointer) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Pointer)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable && isDynamicSharedMemory(*Variable);
  }
  return any_of(Pointer.children(), [](const Stmt *Child) {
    const auto *Operand = dyn_cast_or_null<Expr>(Child);
    return Operand && pointsToDynamicSharedMemory(*Operand);
  });
}

} // namespace floatclean::typeflow
