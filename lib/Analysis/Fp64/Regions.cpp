#include "floatclean/Analysis/Fp64/Regions.h"
#include "GraphBuilder.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

bool hasDeducedResult(const Region &Piece) {
  const FunctionDecl &Function = *Piece.Function->Decl;
  return Function.getDeclaredReturnType()->getContainedAutoType() &&
         Piece.flowsTo(Destination::Return);
}

/// Whether narrow data goes in and a narrow result comes out.
bool hasNarrowEnds(const Region &Piece) {
  const Traits &Facts = Piece.Facts;
  // What a function declared to return double computes is for its callers to
  // judge. Nobody asked for the double that a lambda deduces.
  bool Deduced = hasDeducedResult(Piece);
  if (Facts.WantsDouble || (!Deduced && Piece.flowsTo(Destination::Return)))
    return false;
  if (!Facts.EndsAsFloat && !Facts.EndsAsInteger && !Deduced)
    return false;
  bool HasParameter = llvm::any_of(
      Piece.Locals, [](const Local *Node) { return Node->isParameter(); });
  if (!Facts.HasDoubleArray && !Facts.HasDoubleScalar && !HasParameter)
    return true;
  // A template's data may well be double too.
  if (Piece.Function->Uninstantiated)
    return false;
  // Integers beside doubles are mostly counts and indices, not the data.
  return Facts.HasFloatInput || (Facts.HasIntegerInput && Facts.EndsAsFloat &&
                                 !Facts.HasDoubleArray && !HasParameter);
}

bool computesItself(const Region &Piece) {
  return llvm::any_of(Piece.Values, [](const Value *Node) {
    return Node->isOperation() && Node->Kind != Op::HelperCall;
  });
}

/// Whether there is more to `Piece` than constants, or choices among them,
/// that are converted.
bool isWorthReporting(const Region &Piece, bool Emitted) {
  const Traits &Facts = Piece.Facts;
  if (!Facts.HasFloatInput && !Facts.HasIntegerInput)
    return llvm::any_of(Piece.Values, [](const Value *Node) {
      return Node->Kind == Op::MathCall && !Node->Known &&
             !Node->Operands.empty();
    });
  // A helper that is reported for itself needs no echo at each call.
  if (!computesItself(Piece) &&
      llvm::any_of(Piece.Helpers, [](const HelperUse &Use) {
        return hasNarrowEnds(*Use.Inside);
      }))
    return false;
  return Facts.Computes || Emitted;
}

/// The first whole expression of `Piece` that holds `Part`.
const Value *statementOf(const Region &Piece, const Value *Part) {
  llvm::SmallPtrSet<const Value *, 16> Holders = {Part};
  for (const Value *Node : Piece.Values)
    if (Node->Kind != Op::Local &&
        llvm::any_of(Node->Operands,
                     [&](const Value *V) { return Holders.contains(V); }))
      Holders.insert(Node);
  for (const Sink &End : Piece.Sinks)
    if (Holders.contains(End.Of))
      return End.Of;
  return nullptr;
}

/// Picks what to blame. A declaration comes first, since no suffix helps while
/// it stands; then the first operation that only a constant or an overload
/// makes double.
Accident blame(const Region &Piece, bool Emitted) {
  auto Blame = [&](Cause Why, const Value *Culprit, const Value *UsedIn) {
    const Value *Statement = statementOf(Piece, UsedIn);
    return Accident{&Piece,
                    Why,
                    Culprit->Source,
                    declarationOf(*Culprit->Source),
                    Statement ? Statement : Piece.Sinks.front().Of,
                    Emitted};
  };
  auto IsDeclared = [](const Value *Node) {
    return Node->Kind == Op::DoubleData ||
           (Node->Variable && !Node->Variable->isDeduced());
  };
  // A computation says more than a statement that only copies.
  for (const Value *Node : Piece.Values)
    if (const auto *Operand = llvm::find_if(Node->Operands, IsDeclared);
        Node->isOperation() && Operand != Node->Operands.end())
      return Blame(Cause::Declaration, *Operand, Node);
  for (const Sink &End : Piece.Sinks)
    if (IsDeclared(End.Of))
      return Blame(Cause::Declaration, End.Of, End.Of);
  for (const HelperUse &Use : Piece.Helpers)
    if (Use.DeclaredDouble)
      return {&Piece,
              Cause::Declaration,
              Use.Call,
              Use.DeclaredDouble,
              Piece.Sinks.front().Of,
              Emitted};

  const Value *FirstConstant = nullptr;
  for (const Value *Node : Piece.Values) {
    if (!FirstConstant && Node->isDoubleConstant())
      FirstConstant = Node;
    if (!Node->isOperation())
      continue;
    if (Node->Kind == Op::MathCall &&
        llvm::none_of(Node->Operands, [](const Value *Operand) {
          return Operand->isOperation() || Operand->Kind == Op::Local;
        }))
      return Blame(Cause::MathCall, Node, Node);
    if (FirstConstant)
      return Blame(Cause::Constant, FirstConstant, Node);
  }
  return Blame(Cause::Declaration, Piece.Values.back(), Piece.Values.back());
}

} // namespace

Regions::Regions(const DeviceCode &Code, const Target &TheTarget)
    : Nvcc(TheTarget), Code(Code) {
  for (const DeviceFunction &Function : Code.Functions)
    Functions[Function.Decl] = &Function;
  std::vector<const Region *> All;
  llvm::SmallPtrSet<const Region *, 8> FeedsDouble;
  llvm::DenseMap<const Region *, std::vector<const Expr *>> Calls;
  for (const DeviceFunction &Function : Code.Functions)
    for (const Region &Piece : graphOf(*Function.Decl)->Regions) {
      if (!Piece.Sinks.empty())
        All.push_back(&Piece);
      for (const HelperUse &Use : Piece.Helpers) {
        Calls[Use.Inside].push_back(Use.Call);
        if (Piece.Facts.WantsDouble && hasDeducedResult(*Use.Inside))
          FeedsDouble.insert(Use.Inside);
      }
    }

  for (const Region *Piece : All) {
    if (!hasNarrowEnds(*Piece) || FeedsDouble.contains(Piece))
      Deliberate.push_back(Piece);
    else if (bool Emitted = Nvcc.emitsFp64(*Piece);
             isWorthReporting(*Piece, Emitted))
      Accidents.emplace_back(blame(*Piece, Emitted)).Calls =
          Calls.lookup(Piece);
  }
}

const Graph *Regions::graphOf(const FunctionDecl &Declared) {
  const DeviceFunction *Function = Functions.lookup(&Declared);
  if (!Function)
    return nullptr;
  auto [Entry, IsNew] = Graphs.try_emplace(Function);
  if (IsNew)
    Entry->second = GraphBuilder(*Function, Nvcc, [&](const FunctionDecl &F) {
                      return graphOf(F);
                    }).build();
  return Entry->second.get();
}

std::vector<SilentRegion> Regions::silentRegions() const {
  std::vector<SilentRegion> Silent;
  auto Add = [&](const Expr &Where, StringRef LibraryFunction) {
    Place At = placeOf(Where.getSourceRange(), Code.AST);
    if (!At.File.empty())
      Silent.push_back({LibraryFunction.empty() ? SilentRegion::Kind::Deliberate
                                                : SilentRegion::Kind::Library,
                        std::move(At), LibraryFunction.str()});
  };
  for (const Region *Piece : Deliberate)
    for (const Sink &End : Piece->Sinks)
      // Printing a float converts it, which the call's own region covers.
      if (!Piece->Function->Uninstantiated &&
          (End.To != Destination::Variadic || End.Of->Kind != Op::Widened))
        Add(*End.Of->Source, "");
  for (const auto &Entry : Graphs)
    for (const LibraryUse &Use : Entry.second->LibraryUses)
      Add(*Use.Call, Use.Name);
  return Silent;
}

} // namespace floatclean::fp64
