#include "GraphDraft.h"
#include "floatclean/Syntax/Constants.h"
#include "floatclean/Syntax/FloatTypes.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

/// Whether `Load` reads data, as `a[i]`, `p[i].x` and `*p` do, and not one
/// coefficient, as `dt`, `params.dt` and `c[0]` do.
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
  if (Node.Kind == Op::Cast) {
    Facts.WantsDouble = true;
  } else if (Node.Kind == Op::DoubleData) {
    bool IsArray = readsArray(*Node.Source, AST);
    Facts.HasDoubleArray |= IsArray;
    Facts.HasDoubleScalar |= !IsArray;
  } else if (Node.Kind == Op::Widened && !Node.IsConstant) {
    Facts.HasIntegerInput |= Node.isWidenedInteger();
    Facts.HasFloatInput |= !Node.isWidenedInteger();
  } else if (Node.Math && Node.Operands.empty() &&
             Node.Math->has(MathFunction::Random)) {
    // A random number is made from integer bits.
    Facts.HasIntegerInput = true;
  }
}

void noteSink(const Sink &End, Traits &Facts) {
  Facts.WantsDouble |=
      End.To == SinkKind::Double || End.To == SinkKind::Variadic;
  Facts.StopsBuild |= End.StopsBuild;
  Facts.EndsAsFloat |= End.endsAsFloat();
  Facts.EndsAsInteger |= End.endsAsInteger();
}

void inherit(const Traits &Helper, Traits &Facts) {
  for (bool Traits::*Trait :
       {&Traits::WantsDouble, &Traits::HasFloatInput, &Traits::HasIntegerInput,
        &Traits::HasDoubleScalar, &Traits::HasDoubleArray, &Traits::EndsAsFloat,
        &Traits::EndsAsInteger, &Traits::Computes, &Traits::IsCarried})
    Facts.*Trait |= Helper.*Trait;
}

/// False if the result is one of the operands, but for its sign. A double has
/// then no more digits than went in.
bool makesDigits(const Value &Node) {
  if (Node.Math)
    return !Node.Math->has(MathFunction::AnyType) &&
           !llvm::is_contained({"min", "max", "fmin", "fmax", "abs", "fabs"},
                               Node.Math->Name);
  return Node.isOperation() && Node.Kind != Op::Select &&
         Node.Kind != Op::Negate;
}

} // namespace

Value *GraphDraft::addLeaf(Op Kind, const Expr &Source,
                           std::optional<double> Number) {
  Value &Leaf = Result->Values.emplace_back(Value{Kind, &Source, {}, Number});
  Leaf.IsConstant = Number.has_value();
  Components.insert(&Leaf);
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
  if (Numbers.size() == Operands.size() &&
      (!Math || Compiler.foldsCallOf(*Math)))
    Node->Known = Node->evaluate(Numbers);
  Node->IsConstant = Node->Known && llvm::all_of(Operands, [](const Value *V) {
                       return V->IsConstant;
                     });
  for (Value *Operand : Operands)
    Operand->IsInsideConstant = Node->IsConstant;
  return Node;
}

void GraphDraft::addSink(SinkKind To, const Value *Of, QualType Type) {
  Sinks.push_back({To, Of, Type, Receivers.lookup(Of->Source)});
  if (To == SinkKind::Return)
    connect(Of, Function.Decl);
  if (IsInDefault)
    Defaults.push_back(Of);
}

void GraphDraft::addRefusingSink(const Value *Of, QualType Type) {
  addSink(SinkKind::Float, Of, Type);
  Sinks.back().StopsBuild = true;
}

void GraphDraft::expectSink(const Expr &Source, Receiver Into) {
  Receivers.try_emplace(Source.IgnoreUnlessSpelledInSource(), Into);
}

void GraphDraft::addHelperUse(const Value *At, const HelperUse &Use) {
  HelperUses.emplace_back(At, Use);
}

void GraphDraft::addLibraryUse(const Expr &Call, StringRef Name) {
  Result->LibraryUses.push_back({&Call, Name.str()});
}

void GraphDraft::declare(const VarDecl &Variable, const DeclStmt *Statement) {
  Local &Node = Result->Locals.emplace_back(Local{&Variable, Statement});
  Components.insert(&Node);
  Variables[&Variable] = {&Node, BranchDepth, Loops.size()};
}

GraphDraft::VariableState &GraphDraft::stateOf(const VarDecl &Variable) {
  auto Found = Variables.find(&Variable);
  assert(Found != Variables.end() && "a local is declared before it is used");
  return Found->second;
}

Value *GraphDraft::read(const VarDecl &Variable, const Expr &Source) {
  const VariableState &State = stateOf(Variable);
  for (FirstAccesses &Loop : llvm::drop_begin(Loops, State.LoopDepth))
    Loop.try_emplace(State.Node, AccessKind::Read);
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
  VariableState &State = stateOf(Variable);
  State.Node->IsAssigned |= !IsInitializer;
  for (FirstAccesses &Loop : llvm::drop_begin(Loops, State.LoopDepth))
    if (Loop.try_emplace(State.Node, AccessKind::Write).first->second ==
        AccessKind::Read)
      CarriedWrites.emplace_back(State.Node, New);
  connect(New, State.Node);
  addSink(SinkKind::Local, New, elementTypeOf(Variable.getType()));
  // Which element holds what is not followed.
  if (State.Node->isArray())
    return;
  // After a write that may not run, the local holds either value.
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

llvm::DenseSet<const Value *> GraphDraft::findAccumulated() const {
  llvm::DenseSet<const Local *> Carried(llvm::from_range,
                                        llvm::make_first_range(CarriedWrites));
  llvm::DenseSet<const Value *> FromCarried, Accumulated;
  for (const Value &Node : Result->Values) {
    auto HasOperandIn = [&](const auto &Set) {
      return llvm::any_of(Node.Operands,
                          [&](const Value *V) { return Set.contains(V); });
    };
    if (Carried.contains(Node.Variable) || HasOperandIn(FromCarried))
      FromCarried.insert(&Node);
    // What an element of an array holds is not known, so it may be a sum.
    if (HasOperandIn(Accumulated) ||
        (makesDigits(Node) && FromCarried.contains(&Node)) ||
        (Node.Variable && Node.Variable->isArray()))
      Accumulated.insert(&Node);
  }
  return Accumulated;
}

std::unique_ptr<Graph> GraphDraft::finish() {
  llvm::DenseMap<const void *, Region *> ByLeader;
  auto RegionOf = [&](const void *Node) -> Region & {
    Region *&Slot = ByLeader[Components.getLeaderValue(Node)];
    if (!Slot)
      Slot = &Result->Regions.emplace_back(Region{&Function});
    return *Slot;
  };
  for (const Value &Node : Result->Values) {
    Region &TheRegion = RegionOf(&Node);
    TheRegion.Values.push_back(&Node);
    noteValue(Node, Function.Decl->getASTContext(), TheRegion.Facts);
  }
  for (const Local &Variable : Result->Locals) {
    Region &TheRegion = RegionOf(&Variable);
    TheRegion.Locals.push_back(&Variable);
    if (Variable.isParameter())
      Result->SignatureRegions[Variable.Decl] = &TheRegion;
  }
  for (const Sink &End : Sinks) {
    Region &TheRegion = RegionOf(End.Of);
    TheRegion.Sinks.push_back(End);
    noteSink(End, TheRegion.Facts);
    if (End.To == SinkKind::Return)
      Result->SignatureRegions[Function.Decl] = &TheRegion;
  }
  for (const auto &[At, Use] : HelperUses) {
    Region &TheRegion = RegionOf(At);
    TheRegion.Helpers.push_back(Use);
    inherit(Use.Inside->Facts, TheRegion.Facts);
  }
  for (const auto &[Variable, Use] : Captures)
    Result->Captures.insert({Variable, &RegionOf(Use)});
  for (const Value *Node : Defaults)
    RegionOf(Node).IsInDefault = true;
  llvm::DenseSet<const Value *> Accumulated = findAccumulated();
  for (const auto &[Variable, New] : CarriedWrites) {
    Traits &Facts = RegionOf(Variable).Facts;
    Facts.IsCarried = true;
    Facts.WantsDouble |= Accumulated.contains(New) && !Variable->isDeduced();
  }
  return std::move(Result);
}

} // namespace floatclean::fp64
