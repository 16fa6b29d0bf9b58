#include "GraphBuilder.h"
#include "floatclean/Syntax/FloatTypes.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

bool isPlainDouble(QualType Type) {
  return isDouble(Type) && !Type.isVolatileQualified();
}

/// Whether the parameter is a double that a caller passes in, and that cannot
/// pass anything back.
bool isFollowed(const ParmVarDecl &Parameter) {
  QualType Type = Parameter.getType(), Referred = Type.getNonReferenceType();
  return isPlainDouble(Referred) &&
         (!Type->isLValueReferenceType() || Referred.isConstQualified());
}

const Expr *writtenInitializer(const VarDecl &Variable) {
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(Variable.getInit());
  bool DoesNothing =
      Made && Made->getNumArgs() == 0 && Made->getConstructor()->isTrivial();
  return DoesNothing ? nullptr : Variable.getInit();
}

/// Whether it is a thread's own array of doubles, and no table of constants.
bool isFollowedArray(const VarDecl &Variable) {
  ASTContext &AST = Variable.getASTContext();
  QualType Element = elementTypeOf(Variable.getType());
  if (isDouble(Variable.getType()) || !isPlainDouble(Element) ||
      !Variable.hasLocalStorage())
    return false;
  const Expr *List = writtenInitializer(Variable);
  return !List || (isa<InitListExpr>(List->IgnoreImplicit()) &&
                   !List->isInstantiationDependent() &&
                   (!Element.isConstQualified() ||
                    !List->isConstantInitializer(AST, /*ForRef=*/false)));
}

} // namespace

void GraphBuilder::declareParameters() {
  if (!Function.isKernel())
    for (const ParmVarDecl *Parameter : Function.Decl->parameters())
      if (isFollowed(*Parameter))
        Draft.declare(*Parameter, nullptr);
}

void GraphBuilder::walkDeclaration(const VarDecl &Variable,
                                   const DeclStmt &In) {
  const Expr *Initializer = Variable.getInit();
  QualType Type = Variable.getType();
  if (Initializer)
    Draft.expectSink(*Initializer, &Variable);
  if (isFollowedArray(Variable)) {
    Draft.declare(Variable, &In);
    if (const Expr *List = writtenInitializer(Variable))
      walkElements(Variable, *List);
    return;
  }
  if (!isPlainDouble(Type) || !Variable.hasLocalStorage()) {
    if (Initializer && !Variable.isConstexpr())
      walkConverted(*Initializer, Type.getNonReferenceType());
    return;
  }
  Value *Initial = Initializer ? addValue(*Initializer) : nullptr;
  // A named constant is no local: each use of it is a constant of its own.
  if (Initial && Type.isConstQualified() &&
      (Initial->IsConstant || Variable.isConstexpr())) {
    if (Initial->Known)
      NamedConstants[&Variable] = *Initial->Known;
    Draft.addSink(SinkKind::Double, Initial, Type);
    return;
  }
  Draft.declare(Variable, &In);
  if (Initial)
    Draft.write(Variable, Initial, /*IsInitializer=*/true);
}

void GraphBuilder::walkElements(const VarDecl &Array, const Expr &List) {
  if (const auto *Elements = dyn_cast<InitListExpr>(List.IgnoreImplicit())) {
    for (const Expr *Element : Elements->inits())
      if (Element)
        walkElements(Array, *Element);
  } else if (!isa<ImplicitValueInitExpr>(List)) {
    Draft.write(Array, addValue(List), /*IsInitializer=*/true);
  }
}

const VarDecl *GraphBuilder::followedVariable(const Expr &Node) const {
  const Expr *Base = Node.IgnoreParens();
  bool IsElement = false;
  while (auto Element = asSubscript(*Base)) {
    Base = Element->first->IgnoreParenImpCasts();
    IsElement = true;
  }
  const auto *Name = dyn_cast<DeclRefExpr>(Base);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Draft.follows(Variable) &&
                 IsElement !=
                     isDouble(Variable->getType().getNonReferenceType())
             ? Variable
             : nullptr;
}

void GraphBuilder::walkSubscripts(const Expr &Element) {
  if (auto Last = asSubscript(*Element.IgnoreParenImpCasts())) {
    walkSubscripts(*Last->first);
    walkOperand(Last->second);
  }
}

void GraphBuilder::walkName(const DeclRefExpr &Name) {
  const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
  if (Draft.follows(Variable))
    Draft.addSink(SinkKind::Double, Draft.read(*Variable, Name));
}

Value *GraphBuilder::assign(const Expr &Target, Value *New) {
  const VarDecl *Variable = followedVariable(Target);
  if (!Variable) {
    noteCapture(Target, New);
    Draft.addSink(SinkKind::Double, New, Target.getType());
    return New;
  }
  Draft.write(*Variable, New, /*IsInitializer=*/false);
  return Draft.read(*Variable, Target);
}

void GraphBuilder::walkCaptures(const LambdaExpr &Lambda) {
  // A generic lambda has a graph for each instantiation, and none of its own.
  const Graph *Inside =
      Lambda.isGenericLambda() ? nullptr : GraphOf(*Lambda.getCallOperator());
  for (auto [Capture, Initializer] :
       llvm::zip(Lambda.captures(), Lambda.capture_inits())) {
    Value *Captured = nullptr;
    if (Inside && Capture.capturesVariable() && Initializer &&
        Typing.isDoubleValued(*Initializer))
      for (auto [Variable, Entered] : Inside->Captures) {
        if (Variable != Capture.getCapturedVar())
          continue;
        Captured = Captured ? Captured : addValue(*Initializer);
        Draft.addHelperUse(Captured, {&Lambda, Entered, nullptr});
      }
    if (Captured)
      Draft.addSink(SinkKind::Helper, Captured);
    else
      walkOperand(Initializer);
  }
}

void GraphBuilder::noteCapture(const Expr &Name, const Value *Use) {
  if (const auto *Variable = dyn_cast<DeclRefExpr>(Name.IgnoreParens());
      Variable && Variable->refersToEnclosingVariableOrCapture())
    Draft.addCapture(*Variable->getDecl(), Use);
}

} // namespace floatclean::fp64
