#include "GraphDraft.h"
#include "Syntax.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// Whether `Load` picks from an array by a run-time position, as data is
/// read, rather than naming one number, as a coefficient is.
bool readsArray(const Expr &Load, const ASTContext &AST) {
  const Expr *Inner = Load.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Inner))
    return isDouble(Member->getType()) &&
           isa<ArraySubscriptExpr, CallExpr>(
               Member->getBase()->IgnoreParenImpCasts());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Inner))
    return !constantOf(*Element->getIdx(), AST);
  return !isa<DeclRefExpr>(Inner);
}

void noteValue(const Value &Node, const ASTContext &AST, Traits &Facts) {
  Facts.Computes |= Node.isOperation() && !Node.Known;
  if (Node.Kind == Op::Cast)
    Facts.WantsDouble = true;
  else if (Node.Kind == Op::DoubleData)
    (readsArray(*Node.Source, AST) ? Facts.HasDoubleArray
                                   : Facts.HasDoubleScalar) = true;
  else if (Node.Kind == Op::Widened && !Node.IsConstant)
    (Node.Source->getType()->isIntegralOrEnumerationType()
         ? Facts.HasIntegerInput
         : Facts.HasFloatInput) = true;
  else if (Node.Math && Node.Operands.empty() &&
           Node.Math->has(MathFunction::Impure))
    Facts.HasIntegerInput = true; // Random bits.
}

void noteSink(const Sink &End, Traits &Facts) {
  if (End.To == Destination::Double || End.To == Destination::Variadic)
    Facts.WantsDouble = true;
  else if (End.narrows())
    (End.To <= Destination::Half ? Facts.EndsAsFloat : Facts.EndsAsInteger) =
        true;
}

void inherit(const Traits &Helper, Traits &Facts) {
  for (bool Traits::*Trait :
       {&Traits::WantsDouble, &Traits::HasFloatInput, &Traits::HasIntegerInput,
        &Traits::HasDoubleScalar, &Traits::HasDoubleArray, &Traits::EndsAsFloat,
        &Traits::EndsAsInteger, &Traits::Computes})
    Facts.*Trait |= Helper.*Trait;
}

} // namespace

std::optional<double> Value::evaluate(ArrayRef<double> Numbers) const {
  switch (Kind) {
  case Op::Add:
    return Numbers[0] + Numbers[1];
  case Op::Subtract:
    return Numbers[0] - Numbers[1];
  case Op::Multiply:
    return Numbers[0] * Numbers[1];
  case Op::Divide:
    return Numbers[0] / Numbers[1];
  case Op::Negate:
    return -Numbers[0];
  case Op::Cast:
    return Numbers[0];
  case Op::MathCall:
    return Math->evaluate(Numbers);
  default:
    return std::nullopt;
  }
}

bool Region::flowsTo(Destination Wanted) const {
  return llvm::any_of(Sinks, [&](const Sink &End) { return End.To == Wanted; });
}

Value *GraphDraft::addLeaf(Op Kind, const Expr &Source,
                           std::optional<double> Number) {
  Value &Leaf = Result->Values.emplace_back(Value{Kind, &Source, {}, Number});
  Leaf.IsConstant = Number.has_value();
  Pieces.insert(&Leaf);
  return &Leaf;
}

Value *GraphDraft::addOperation(Op Kind, const Expr &Source,
                                ArrayRef<Value *> Operands,
                                const MathFunction *Math) {
  Value *Node = addLeaf(Kind, Source);
  Node->Math = Math;
  SmallVector<double, 2> Numbers;
  for (Value *Operand : Operands) {
    Node->Operands.push_back(Operand);
    connect(Node, Operand);
    if (Operand->Known)
      Numbers.push_back(*Operand->Known);
  }
  if (Numbers.size() == Operands.size() && (!Math || Nvcc.foldsCallOf(*Math)))
    Node->Known = Node->evaluate(Numbers);
  Node->IsConstant = Node->Known && llvm::all_of(Operands, [](const Value *V) {
                       return V->IsConstant;
                     });
  for (Value *Operand : Operands)
    Operand->IsInsideConstant = Node->IsConstant;
  return Node;
}

void GraphDraft::addSink(Destination To, const Value *Of, QualType Type) {
  Sinks.push_back({To, Of, Type});
  if (To == Destination::Return)
    connect(Of, Function.Decl);
}

void GraphDraft::addHelperUse(const Value *At, const HelperUse &Use) {
  HelperUses.emplace_back(At, Use);
}

void GraphDraft::addLibraryUse(const Expr &Call, StringRef Name) {
  Result->LibraryUses.push_back({&Call, Name.str()});
}

void GraphDraft::declare(const VarDecl &Variable, const DeclStmt *Statement) {
  Local &Node = Result->Locals.emplace_back(Local{&Variable, Statement});
  Pieces.insert(&Node);
  Variables[&Variable] = {&Node, BranchDepth, Loops.size()};
}

Value *GraphDraft::read(const VarDecl &Variable, const Expr &Source) {
  const VariableState &State = Variables.find(&Variable)->second;
  for (FirstAccesses &Loop : llvm::drop_begin(Loops, State.LoopDepth))
    Loop.try_emplace(State.Node, true);
  Value *Node = addLeaf(Op::Local, Source);
  Node->Variable = State.Node;
  connect(Node, State.Node);
  if (State.Holds) {
    Node->Operands.push_back(State.Holds);
    Node->Known = State.Holds->Known;
  }
  return Node;
}

void GraphDraft::write(const VarDecl &Variable, Value *New,
                       bool IsInitializer) {
  VariableState &State = Variables.find(&Variable)->second;
  State.Node->IsAssigned |= !IsInitializer;
  // A value that one turn of a loop leaves for the next is being accumulated.
  for (FirstAccesses &Loop : llvm::drop_begin(Loops, State.LoopDepth))
    if (Loop.try_emplace(State.Node, false).first->second &&
        !State.Node->isDeduced())
      Accumulators.push_back(State.Node);
  connect(New, State.Node);
  addSink(Destination::Local, New, Variable.getType());
  State.Holds = State.Holds && BranchDepth > State.BranchDepth
                    ? addOperation(Op::Select, *New->Source, {New, State.Holds})
                    : New;
}

void GraphDraft::enterLoop() {
  enterBranch();
  Loops.emplace_back();
}

void GraphDraft::leaveLoop() {
  Loops.pop_back();
  leaveBranch();
}

std::unique_ptr<Graph> GraphDraft::finish() {
  llvm::DenseMap<const void *, Region *> ByLeader;
  auto RegionOf = [&](const void *Node) -> Region & {
    Region *&Slot = ByLeader[Pieces.getLeaderValue(Node)];
    if (!Slot)
      Slot = &Result->Regions.emplace_back(Region{&Function});
    return *Slot;
  };
  for (const Value &Node : Result->Values) {
    Region &Piece = RegionOf(&Node);
    Piece.Values.push_back(&Node);
    noteValue(Node, Function.Decl->getASTContext(), Piece.Facts);
  }
  for (const Local &Variable : Result->Locals) {
    Region &Piece = RegionOf(&Variable);
    Piece.Locals.push_back(&Variable);
    if (Variable.isParameter())
      Result->Ports[Variable.Decl] = &Piece;
  }
  for (const Sink &End : Sinks) {
    Region &Piece = RegionOf(End.Of);
    Piece.Sinks.push_back(End);
    noteSink(End, Piece.Facts);
    if (End.To == Destination::Return)
      Result->Ports[Function.Decl] = &Piece;
  }
  for (const auto &[At, Use] : HelperUses) {
    Region &Piece = RegionOf(At);
    Piece.Helpers.push_back(Use);
    inherit(Use.Inside->Facts, Piece.Facts);
  }
  for (const Local *Accumulator : Accumulators)
    RegionOf(Accumulator).Facts.WantsDouble = true;
  return std::move(Result);
}

} // namespace floatclean::fp64
