#include "GraphBuilder.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "floatclean/Syntax/SourceText.h"
#include "floatclean/Syntax/ThreadBuiltins.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// Skips more than `skipWrappers`: `{x}`, `_Generic`, and a conversion between
/// double and `long double`, which are one type on the device.
const Expr &skipToValue(const Expr &Written) {
  const Expr &Node = skipWrappers(Written);
  if (const Expr *Chosen = Node.IgnoreParens(); Chosen != &Node)
    return skipToValue(*Chosen);
  if (!isDouble(Node.getType()))
    return Node;
  if (const auto *List = dyn_cast<InitListExpr>(&Node);
      List && List->getNumInits() == 1)
    return skipToValue(*List->getInit(0));
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node);
      Cast && isDouble(Cast->getSubExpr()->getType()))
    return skipToValue(*Cast->getSubExpr());
  return Node;
}

/// Whether the program evaluates the operands of `Node` when it runs.
bool runsOperands(const Stmt &Node) {
  return !isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, CXXTypeidExpr,
              ConstantExpr>(Node);
}

} // namespace

SinkKind sinkKindOf(QualType Type) {
  if (Type->isBooleanType())
    return SinkKind::Boolean;
  if (Type->isIntegralOrEnumerationType())
    return SinkKind::Integer;
  if (isHalf(Type))
    return SinkKind::Half;
  return isFloat(Type) || Type->isDependentType() ? SinkKind::Float
                                                  : SinkKind::Double;
}

std::unique_ptr<Graph> GraphBuilder::build() {
  declareParameters();
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function.Decl))
    walkInitializers(*Constructor);
  walkStatement(Function.Decl->getBody());
  return Draft.finish();
}

void GraphBuilder::walkInitializers(const CXXConstructorDecl &Constructor) {
  for (const CXXCtorInitializer *Initializer : Constructor.inits())
    if (const Expr *Initial = Initializer->getInit();
        Initializer->isWritten() || Initializer->isInClassMemberInitializer() ||
        isa<CXXConstructExpr>(Initial->IgnoreImplicit()))
      walkOperand(Initial);
}

void GraphBuilder::walkDefault(const Decl &Owner, const Expr &Default) {
  if (isLibraryCode(Owner) || !WalkedDefaults.insert(&Owner).second)
    return;
  llvm::SaveAndRestore Outer(Draft.IsInDefault, true);
  walkOperand(&Default);
}

void GraphBuilder::walkStatement(const Stmt *Node) {
  if (!Node)
    return;
  if (const auto *Dropped = dyn_cast<Expr>(Node)) {
    if (Typing.isDoubleValued(*Dropped))
      addValue(*Dropped);
    else
      walkNarrow(*Dropped);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Declared : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Declared))
        walkDeclaration(*Variable, *Declarations);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node)) {
    if (Return->getRetValue())
      walkReturned(*Return->getRetValue());
  } else if (const auto *For = dyn_cast<ForStmt>(Node)) {
    walkStatement(For->getInit());
    Draft.enterLoop();
    walkStatement(For->getConditionVariableDeclStmt());
    walkStatement(For->getCond());
    walkStatement(For->getBody());
    walkStatement(For->getInc());
    Draft.leaveLoop();
  } else if (isa<WhileStmt, DoStmt, CXXForRangeStmt>(Node)) {
    Draft.enterLoop();
    walkSubstatements(*Node);
    Draft.leaveLoop();
  } else if (isa<IfStmt, SwitchStmt>(Node)) {
    Draft.enterBranch();
    walkSubstatements(*Node);
    Draft.leaveBranch();
  } else if (isa<AsmStmt>(Node)) {
    walkChildren(*Node);
  } else {
    walkSubstatements(*Node);
  }
}

void GraphBuilder::walkSubstatements(const Stmt &Node) {
  for (const Stmt *Child : Node.children())
    walkStatement(Child);
}

void GraphBuilder::walkReturned(const Expr &Returned) {
  QualType Result = Function.Decl->getReturnType().getNonReferenceType();
  Draft.expectSink(Returned, Function.Decl);
  if (isDouble(Result))
    Draft.addSink(SinkKind::Return, addValue(Returned));
  else
    walkConverted(Returned, Result);
}

void GraphBuilder::walkOperand(const Stmt *Node) {
  const auto *Expression = dyn_cast_or_null<Expr>(Node);
  if (!Expression)
    walkStatement(Node);
  else if (Expression->isTypeDependent() && Function.Uninstantiated)
    walkConverted(*Expression, AST.DependentTy);
  else
    walkConverted(*Expression, AST.DoubleTy);
}

void GraphBuilder::walkChildren(const Stmt &Node) {
  if (runsOperands(Node))
    for (const Stmt *Child : Node.children())
      walkOperand(Child);
}

void GraphBuilder::walkConverted(const Expr &Source, QualType Target) {
  if (Typing.isDoubleValued(Source))
    Draft.addSink(sinkKindOf(Target), addValue(Source), Target);
  else
    walkNarrow(Source);
}

void GraphBuilder::walkNarrow(const Expr &Node) {
  // No literal makes a vector double, so this is always meant.
  if (isDoubleVector(Node.getType()) &&
      !isa<DeclRefExpr, ImplicitCastExpr>(Node))
    Draft.addLibraryUse(Node, "");
  std::optional<BinaryParts> Parts = asBinary(Node);
  std::optional<Op> Kind = Parts ? operationOf(Parts->Opcode) : std::nullopt;
  if (Parts && BinaryOperator::isAssignmentOp(Parts->Opcode))
    Draft.expectSink(Parts->Opcode == BO_Assign ? *Parts->Right : Node,
                     Parts->Left);
  if (Parts && Parts->Opcode == BO_Comma) {
    walkStatement(Parts->Left);
    walkStatement(Parts->Right);
  } else if (Parts && Parts->Opcode == BO_Assign) {
    walkConverted(*Parts->Right, Parts->Left->getType());
    walkOperand(Parts->Left);
  } else if (Parts && Kind &&
             (Typing.isDoubleValued(*Parts->Left) ||
              Typing.isDoubleValued(*Parts->Right))) {
    // A comparison, or a compound assignment to something narrow.
    Value *Result = Draft.addOperation(
        *Kind, Node, {addValue(*Parts->Left), addValue(*Parts->Right)});
    QualType Type = BinaryOperator::isComparisonOp(Parts->Opcode)
                        ? AST.BoolTy
                        : Parts->Left->getType();
    Draft.addSink(sinkKindOf(Type), Result, Type);
  } else if (const auto *Cast = dyn_cast<CastExpr>(&Node)) {
    if (Cast->getCastKind() == CK_ToVoid)
      walkStatement(Cast->getSubExpr());
    else if (isCastForOtherDevices(Node) &&
             Typing.isDoubleValued(*Cast->getSubExprAsWritten()))
      Draft.addRefusingSink(addValue(*Cast->getSubExprAsWritten()),
                            Cast->getType());
    else if (Cast->isGLValue() ||
             Cast->getCastKind() == CK_LValueToRValueBitCast)
      walkChildren(Node);
    else
      walkConverted(*Cast->getSubExpr(), Cast->getType());
  } else if (const auto *Made = dyn_cast<CXXUnresolvedConstructExpr>(&Node)) {
    for (const Expr *Argument : Made->arguments())
      walkConverted(*Argument, Made->getType());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    walkCaptures(*Lambda);
  } else if (const auto *Name = dyn_cast<DeclRefExpr>(&Node)) {
    walkName(*Name);
  } else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(&Node)) {
    walkDefault(*Argument->getParam(), *Argument->getExpr());
  } else if (const auto *Member = dyn_cast<CXXDefaultInitExpr>(&Node)) {
    walkDefault(*Member->getField(), *Member->getExpr());
  } else if (!Parts && isa<CallExpr, CXXConstructExpr>(Node)) {
    walkCall(Node);
  } else {
    walkChildren(Node);
  }
}

Value *GraphBuilder::addValue(const Expr &Written) {
  const Expr &Node = skipToValue(Written);
  Value *Result =
      Typing.isDoubleValued(Node) ? addDouble(Node) : addWidened(Node);
  // After `#define EPS (1e-5)`, the text `EPS` stands for the parentheses and
  // not for the literal, so a fix must take those.
  if (!Result->isOperation() && Result->Source == &Node &&
      Node.getBeginLoc().isMacroID() && !spanOf(Node.getSourceRange(), AST))
    for (const auto *Group = dyn_cast<ParenExpr>(Written.IgnoreImplicit());
         Group; Group = dyn_cast<ParenExpr>(Group->getSubExpr()))
      if (spanOf(Group->getSourceRange(), AST))
        Result->Source = Group;
  return Result;
}

Value *GraphBuilder::addWidened(const Expr &Narrow) {
  walkNarrow(Narrow);
  const Expr *Data = &skipToValue(*Narrow.IgnoreUnlessSpelledInSource());
  if (Data->getType().isNull() || Typing.isDoubleValued(*Data) ||
      (Data->getType()->isRecordType() && threadBuiltinOf(Data)))
    Data = &Narrow;
  return Draft.addLeaf(Op::Widened, *Data, constantOf(Narrow, AST));
}

Value *GraphBuilder::addDouble(const Expr &Node) {
  if (const auto *Cast = dyn_cast<CastExpr>(&Node))
    return addCast(*Cast);
  if (const VarDecl *Variable = followedVariable(Node)) {
    walkSubscripts(Node);
    return Draft.read(*Variable, Node);
  }
  if (const auto *Block = dyn_cast<StmtExpr>(&Node))
    if (const auto *Last = dyn_cast<Expr>(Block->getSubStmt()->body_back())) {
      for (const Stmt *Earlier : llvm::drop_end(Block->getSubStmt()->body()))
        walkStatement(Earlier);
      return addValue(*Last);
    }
  if (std::optional<BinaryParts> Parts = asBinary(Node))
    return addBinary(Node, *Parts);
  if (const Expr *Negated = negatedOperand(Node))
    return Draft.addOperation(Op::Negate, Node, {addValue(*Negated)});
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Node)) {
    const Expr &Operand = *Unary->getSubExpr();
    if (Unary->getOpcode() == UO_Plus)
      return addValue(Operand);
    if (Unary->isIncrementDecrementOp()) {
      Value *Old = addValue(Operand);
      Value *One = Draft.addLeaf(Op::Widened, Node, 1.0);
      Op Step = Unary->isIncrementOp() ? Op::Add : Op::Subtract;
      return assign(Operand, Draft.addOperation(Step, Node, {Old, One}));
    }
  }
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Node)) {
    walkOperand(Choice->getCond());
    Draft.enterBranch();
    Value *Arms[] = {addValue(*Choice->getTrueExpr()),
                     addValue(*Choice->getFalseExpr())};
    Draft.leaveBranch();
    return Draft.addOperation(Op::Select, Node, Arms);
  }
  return isa<CallExpr>(Node) ? walkCall(Node) : addConstantOrData(Node);
}

Value *GraphBuilder::addCast(const CastExpr &Cast) {
  if (Cast.isGLValue())
    return addConstantOrData(Cast);
  Value *Converted = addValue(*Cast.getSubExpr());
  if (isa<ImplicitCastExpr>(Cast))
    return Converted;
  // The casts in macros such as DBL_EPSILON are not the user's.
  if (Converted->IsConstant &&
      AST.getSourceManager().isInSystemMacro(Cast.getBeginLoc())) {
    Converted->Source = &Cast;
    return Converted;
  }
  return Draft.addOperation(Op::Cast, Cast, {Converted});
}

Value *GraphBuilder::addBinary(const Expr &Node, const BinaryParts &Parts) {
  if (Parts.Opcode == BO_Comma) {
    walkStatement(Parts.Left);
    return addValue(*Parts.Right);
  }
  if (Parts.Opcode == BO_Assign) {
    Value *New = addValue(*Parts.Right);
    if (followedVariable(*Parts.Left))
      walkSubscripts(*Parts.Left);
    else
      walkChildren(*Parts.Left);
    return assign(*Parts.Left, New);
  }
  std::optional<Op> Kind = operationOf(Parts.Opcode);
  if (!Kind)
    return addConstantOrData(Node);
  Value *Result = Draft.addOperation(
      *Kind, Node, {addValue(*Parts.Left), addValue(*Parts.Right)});
  return BinaryOperator::isAssignmentOp(Parts.Opcode)
             ? assign(*Parts.Left, Result)
             : Result;
}

Value *GraphBuilder::addConstantOrData(const Expr &Node) {
  std::optional<double> Number = constantOf(Node, AST);
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    if (auto Named = NamedConstants.find(Name->getDecl());
        Named != NamedConstants.end())
      Number = Named->second;
  if (!Number) {
    walkChildren(Node);
    Value *Data = Draft.addLeaf(Op::DoubleData, Node);
    noteCapture(Node, Data);
    return Data;
  }
  Value *Constant = Draft.addLeaf(Op::Constant, Node, Number);
  // One edit changes every use that a macro makes of its argument, so all those
  // uses must be in one region.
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

} // namespace floatclean::fp64
