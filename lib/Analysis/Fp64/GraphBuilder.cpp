#include "GraphBuilder.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

bool isPlainDouble(QualType Type) {
  return isDouble(Type) && !Type.isVolatileQualified();
}

/// A helper's double parameter holds whatever its callers pass.
bool isFollowed(const ParmVarDecl &Parameter) {
  QualType Type = Parameter.getType(), Referred = Type.getNonReferenceType();
  return isPlainDouble(Referred) &&
         (!Type->isLValueReferenceType() || Referred.isConstQualified());
}

/// Whether the program evaluates the operands of `Node` when it runs.
bool runsOperands(const Stmt &Node) {
  return !isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr,
              ConstantExpr>(Node);
}

} // namespace

Destination destinationOf(QualType Type) {
  if (Type->isBooleanType())
    return Destination::Boolean;
  if (Type->isIntegralOrEnumerationType())
    return Destination::Integer;
  if (isHalf(Type))
    return Destination::Half;
  return Type->isSpecificBuiltinType(BuiltinType::Float) ||
                 Type->isDependentType()
             ? Destination::Float
             : Destination::Double;
}

std::unique_ptr<Graph> GraphBuilder::build() {
  if (!Function.isKernel())
    for (const ParmVarDecl *Parameter : Function.Decl->parameters())
      if (isFollowed(*Parameter))
        Draft.declare(*Parameter, nullptr);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function.Decl))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (Initializer->isWritten())
        operand(Initializer->getInit());
  statement(Function.Decl->getBody());
  return Draft.finish();
}

void GraphBuilder::statement(const Stmt *Node) {
  if (!Node)
    return;
  if (const auto *Dropped = dyn_cast<Expr>(Node)) {
    if (Typing.isDoubleValued(*Dropped))
      valueOf(*Dropped);
    else
      narrowExpression(*Dropped);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Declared : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        declaration(*Variable, *Declarations);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node)) {
    QualType Result = Function.Decl->getReturnType().getNonReferenceType();
    if (Return->getRetValue() && isDouble(Result))
      Draft.addSink(Destination::Return, valueOf(*Return->getRetValue()));
    else if (Return->getRetValue())
      flowInto(*Return->getRetValue(), Result);
  } else if (const auto *For = dyn_cast<ForStmt>(Node)) {
    statement(For->getInit());
    Draft.enterLoop();
    for (const Stmt *Part : std::initializer_list<const Stmt *>{
             For->getConditionVariableDeclStmt(), For->getCond(),
             For->getBody(), For->getInc()})
      statement(Part);
    Draft.leaveLoop();
  } else if (isa<AsmStmt>(Node)) {
    children(*Node);
  } else {
    bool Loops = isa<WhileStmt, DoStmt, CXXForRangeStmt>(Node);
    bool Branches = isa<IfStmt, SwitchStmt>(Node);
    if (Loops)
      Draft.enterLoop();
    if (Branches)
      Draft.enterBranch();
    for (const Stmt *Child : Node->children())
      statement(Child);
    if (Branches)
      Draft.leaveBranch();
    if (Loops)
      Draft.leaveLoop();
  }
}

void GraphBuilder::declaration(const VarDecl &Variable, const DeclStmt &In) {
  const Expr *Initializer = Variable.getInit();
  QualType Type = Variable.getType();
  if (!isPlainDouble(Type) || !Variable.hasLocalStorage()) {
    if (Initializer && !Variable.isConstexpr())
      flowInto(*Initializer, Type.getNonReferenceType());
    return;
  }
  Value *Initial = Initializer ? valueOf(*Initializer) : nullptr;
  if (Initial && Type.isConstQualified() &&
      (Initial->IsConstant || Variable.isConstexpr())) {
    if (Initial->Known)
      NamedConstants[&Variable] = *Initial->Known;
    Draft.addSink(Destination::Double, Initial, Type);
    return;
  }
  Draft.declare(Variable, &In);
  if (Initial)
    Draft.write(Variable, Initial, /*IsInitializer=*/true);
}

void GraphBuilder::operand(const Stmt *Node) {
  const auto *Expression = dyn_cast_or_null<Expr>(Node);
  if (!Expression)
    statement(Node);
  else if (Expression->isTypeDependent() && Function.Uninstantiated)
    flowInto(*Expression, AST.DependentTy);
  else
    flowInto(*Expression, AST.DoubleTy);
}

void GraphBuilder::children(const Stmt &Node) {
  if (runsOperands(Node))
    for (const Stmt *Child : Node.children())
      operand(Child);
}

void GraphBuilder::flowInto(const Expr &Source, QualType Target) {
  if (Typing.isDoubleValued(Source))
    Draft.addSink(destinationOf(Target), valueOf(Source), Target);
  else
    narrowExpression(Source);
}

void GraphBuilder::narrowExpression(const Expr &Node) {
  std::optional<BinaryParts> Parts = asBinary(Node);
  if (Parts && Parts->Opcode == BO_Comma) {
    statement(Parts->Left);
    statement(Parts->Right);
  } else if (Parts && Parts->Opcode == BO_Assign) {
    flowInto(*Parts->Right, Parts->Left->getType());
    operand(Parts->Left);
  } else if (Parts && operationOf(Parts->Opcode) &&
             (Typing.isDoubleValued(*Parts->Left) ||
              Typing.isDoubleValued(*Parts->Right))) {
    // A comparison, or a compound assignment to something narrow.
    Value *Result =
        Draft.addOperation(*operationOf(Parts->Opcode), Node,
                           {valueOf(*Parts->Left), valueOf(*Parts->Right)});
    QualType Type = BinaryOperator::isComparisonOp(Parts->Opcode)
                        ? AST.BoolTy
                        : Parts->Left->getType();
    Draft.addSink(destinationOf(Type), Result, Type);
  } else if (const auto *Cast = dyn_cast<CastExpr>(&Node)) {
    if (Cast->getCastKind() == CK_ToVoid)
      statement(Cast->getSubExpr());
    else if (Cast->isGLValue() ||
             Cast->getCastKind() == CK_LValueToRValueBitCast)
      children(Node);
    else
      flowInto(*Cast->getSubExpr(), Cast->getType());
  } else if (const auto *Made = dyn_cast<CXXUnresolvedConstructExpr>(&Node)) {
    for (const Expr *Argument : Made->arguments())
      flowInto(*Argument, Made->getType());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    for (const Expr *Captured : Lambda->capture_inits())
      operand(Captured);
  } else if (!Parts && isa<CallExpr, CXXConstructExpr>(Node)) {
    call(Node);
  } else {
    children(Node);
  }
}

Value *GraphBuilder::valueOf(const Expr &Written) {
  const Expr &Node = *skipWrappers(&Written);
  Value *Result =
      Typing.isDoubleValued(Node) ? doubleValueOf(Node) : widen(Node);
  // After `#define EPS (1e-5)`, it is the parentheses that `EPS` spells.
  if (!Result->isOperation() && Result->Source == &Node &&
      Node.getBeginLoc().isMacroID() && !spanOf(Node.getSourceRange(), AST))
    for (const auto *Group = dyn_cast<ParenExpr>(Written.IgnoreImplicit());
         Group; Group = dyn_cast<ParenExpr>(Group->getSubExpr()))
      if (spanOf(Group->getSourceRange(), AST))
        Result->Source = Group;
  return Result;
}

Value *GraphBuilder::widen(const Expr &Narrow) {
  narrowExpression(Narrow);
  const Expr *Data = skipWrappers(Narrow.IgnoreUnlessSpelledInSource());
  if (Data->getType().isNull() || Typing.isDoubleValued(*Data))
    Data = &Narrow;
  return Draft.addLeaf(Op::Widened, *Data, constantOf(Narrow, AST));
}

Value *GraphBuilder::doubleValueOf(const Expr &Node) {
  if (const auto *Cast = dyn_cast<CastExpr>(&Node))
    return castValue(*Cast);
  if (const VarDecl *Variable = followedVariable(Node))
    return Draft.read(*Variable, Node);
  if (std::optional<BinaryParts> Parts = asBinary(Node))
    return binaryValue(Node, *Parts);
  if (const Expr *Negated = negatedOperand(Node))
    return Draft.addOperation(Op::Negate, Node, {valueOf(*Negated)});
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node)) {
    const Expr &Operand = *Unary->getSubExpr();
    if (Unary->getOpcode() == UO_Plus)
      return valueOf(Operand);
    if (Unary->isIncrementDecrementOp()) {
      Value *Old = valueOf(Operand);
      Value *One = Draft.addLeaf(Op::Widened, Node, 1.0);
      Op Step = Unary->isIncrementOp() ? Op::Add : Op::Subtract;
      return assign(Operand, Draft.addOperation(Step, Node, {Old, One}));
    }
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Node)) {
    operand(Choice->getCond());
    Draft.enterBranch();
    Value *Arms[] = {valueOf(*Choice->getTrueExpr()),
                     valueOf(*Choice->getFalseExpr())};
    Draft.leaveBranch();
    return Draft.addOperation(Op::Select, Node, Arms);
  }
  return isa<CallExpr>(Node) ? call(Node) : leafValue(Node);
}

Value *GraphBuilder::castValue(const CastExpr &Cast) {
  if (Cast.isGLValue())
    return leafValue(Cast);
  Value *Converted = valueOf(*Cast.getSubExpr());
  // The casts in macros such as DBL_EPSILON are not the user's.
  const SourceManager &Sources = AST.getSourceManager();
  if (isa<ImplicitCastExpr>(Cast))
    return Converted;
  if (Converted->IsConstant && Sources.isInSystemMacro(Cast.getBeginLoc())) {
    Converted->Source = &Cast;
    return Converted;
  }
  return Draft.addOperation(Op::Cast, Cast, {Converted});
}

Value *GraphBuilder::binaryValue(const Expr &Node, const BinaryParts &Parts) {
  if (Parts.Opcode == BO_Comma) {
    statement(Parts.Left);
    return valueOf(*Parts.Right);
  }
  if (Parts.Opcode == BO_Assign) {
    Value *New = valueOf(*Parts.Right);
    if (!followedVariable(*Parts.Left))
      children(*Parts.Left);
    return assign(*Parts.Left, New);
  }
  std::optional<Op> Kind = operationOf(Parts.Opcode);
  if (!Kind)
    return leafValue(Node);
  Value *Result = Draft.addOperation(
      *Kind, Node, {valueOf(*Parts.Left), valueOf(*Parts.Right)});
  return BinaryOperator::isAssignmentOp(Parts.Opcode)
             ? assign(*Parts.Left, Result)
             : Result;
}

Value *GraphBuilder::assign(const Expr &Target, Value *New) {
  const VarDecl *Variable = followedVariable(Target);
  if (!Variable) {
    Draft.addSink(Destination::Double, New, Target.getType());
    return New;
  }
  Draft.write(*Variable, New, /*IsInitializer=*/false);
  return Draft.read(*Variable, Target);
}

Value *GraphBuilder::leafValue(const Expr &Node) {
  std::optional<double> Number = constantOf(Node, AST);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    if (auto Named = NamedConstants.find(Name->getDecl());
        Named != NamedConstants.end())
      Number = Named->second;
  if (!Number) {
    children(Node);
    return Draft.addLeaf(Op::DoubleData, Node);
  }
  Value *Constant = Draft.addLeaf(Op::Constant, Node, Number);
  // One edit changes every use that a macro makes of its argument.
  const SourceManager &Sources = AST.getSourceManager();
  SourceLocation Written = Node.getBeginLoc();
  if (Sources.isMacroArgExpansion(Written) &&
      Sources.isMacroArgExpansion(Node.getEndLoc())) {
    while (Sources.isMacroArgExpansion(Written))
      Written = Sources.getImmediateSpellingLoc(Written);
    Draft.connect(Constant,
                  MacroArguments.try_emplace(Written, Constant).first->second);
  }
  return Constant;
}

const VarDecl *GraphBuilder::followedVariable(const Expr &Node) const {
  const auto *Name = dyn_cast<DeclRefExpr>(Node.IgnoreParens());
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Draft.follows(Variable) ? Variable : nullptr;
}

} // namespace floatclean::fp64
