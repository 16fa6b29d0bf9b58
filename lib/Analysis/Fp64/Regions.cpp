#include "floatclean/Analysis/Fp64/Regions.h"
#include "GraphBuilder.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/MathWrappers.h"
#include "floatclean/Syntax/SourceText.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::fp64 {
namespace {

bool hasDeducedResult(const Region &TheRegion) {
  const FunctionDecl &Function = *TheRegion.Function->Decl;
  return Function.getDeclaredReturnType()->getContainedAutoType() &&
         TheRegion.flowsTo(SinkKind::Return);
}

/// Whether narrow data goes in and a narrow result comes out.
bool hasNarrowEnds(const Region &TheRegion) {
  const Traits &Facts = TheRegion.Facts;
  // A result that is declared double is judged at each call. One that is
  // deduced, as a lambda's is, may itself be the accident.
  bool Deduced = hasDeducedResult(TheRegion);
  if (Facts.WantsDouble || (!Deduced && TheRegion.flowsTo(SinkKind::Return)))
    return false;
  if (!Facts.EndsAsFloat && !Facts.EndsAsInteger && !Deduced)
    return false;
  bool HasParameter = llvm::any_of(
      TheRegion.Locals, [](const Local *Node) { return Node->isParameter(); });
  if (!Facts.HasDoubleArray && !Facts.HasDoubleScalar && !HasParameter)
    return true;
  // Beside a declared double, the template's unknown type may be double too.
  if (TheRegion.Function->Uninstantiated)
    return false;
  // Integers beside doubles are mostly counts and indices, not the data.
  return Facts.HasFloatInput || (Facts.HasIntegerInput && Facts.EndsAsFloat &&
                                 !Facts.HasDoubleArray && !HasParameter);
}

bool isDeclaredDouble(const Value *Node) {
  return Node->Kind == Op::DoubleData ||
         (Node->Variable && !Node->Variable->isDeduced());
}

/// Whoever instantiates a kernel for double asks for the doubles that this
/// declares. One that is declared whatever the type shows in the float kernel.
bool isAskedFor(const Region &TheRegion) {
  const DeviceFunction &Function = *TheRegion.Function;
  return Function.IsOnlyForDouble && Function.Pattern &&
         llvm::any_of(TheRegion.Values, isDeclaredDouble);
}

bool computesItself(const Region &TheRegion) {
  return llvm::any_of(TheRegion.Values, [](const Value *Node) {
    return Node->isOperation() && Node->Kind != Op::HelperCall;
  });
}

/// False for a region that only converts constants, as `y = b ? 1.0 : 0.0`
/// does.
bool isWorthReporting(const Region &TheRegion, bool Emitted) {
  const Traits &Facts = TheRegion.Facts;
  if (!Facts.HasFloatInput && !Facts.HasIntegerInput)
    return llvm::any_of(TheRegion.Values, [&](const Value *Node) {
      return Node->isOperation() && !Node->Known && !Node->Operands.empty() &&
             (Emitted || Node->Kind == Op::MathCall);
    });
  // A helper that is reported itself is not reported again at each call.
  if (!computesItself(TheRegion) &&
      llvm::any_of(TheRegion.Helpers, [](const HelperUse &Use) {
        return hasNarrowEnds(*Use.Inside);
      }))
    return false;
  return Facts.Computes || Emitted;
}

/// The first whole expression of `TheRegion` that holds `Part`.
const Value *statementOf(const Region &TheRegion, const Value *Part) {
  llvm::SmallPtrSet<const Value *, 16> Holders = {Part};
  for (const Value *Node : TheRegion.Values)
    if (Node->Kind != Op::Local &&
        llvm::any_of(Node->Operands,
                     [&](const Value *V) { return Holders.contains(V); }))
      Holders.insert(Node);
  for (const Sink &End : TheRegion.Sinks)
    if (Holders.contains(End.Of))
      return End.Of;
  return nullptr;
}

/// Blames `Culprit`, whose first user is `UsedIn`.
Accident blameValue(const Region &TheRegion, Cause Why, const Value &Culprit,
                    const Value &UsedIn) {
  const Value *Statement = statementOf(TheRegion, &UsedIn);
  return {&TheRegion, Why, Culprit.Source,
          Culprit.Variable ? Culprit.Variable->Decl
                           : declarationOf(*Culprit.Source),
          Statement ? Statement : TheRegion.Sinks.front().Of};
}

/// Finds a variable, field, parameter or result that is declared double.
std::optional<Accident> blameDeclaration(const Region &TheRegion) {
  // It is better shown in a computation than in a statement that only copies.
  for (const Value *Node : TheRegion.Values)
    if (const auto *Operand = llvm::find_if(Node->Operands, isDeclaredDouble);
        Node->isOperation() && Operand != Node->Operands.end())
      return blameValue(TheRegion, Cause::Declaration, **Operand, *Node);
  for (const Sink &End : TheRegion.Sinks)
    if (isDeclaredDouble(End.Of))
      return blameValue(TheRegion, Cause::Declaration, *End.Of, *End.Of);
  for (const HelperUse &Use : TheRegion.Helpers)
    if (Use.DeclaredDouble)
      return Accident{&TheRegion, Cause::Declaration, Use.Call,
                      Use.DeclaredDouble, TheRegion.Sinks.front().Of};
  return std::nullopt;
}

/// Picks what to blame. A declaration comes first, since no suffix helps while
/// it stands; then the first operation that only a constant or an overload
/// makes double.
Accident blame(const Region &TheRegion) {
  assert(!TheRegion.Sinks.empty() && "a region with no sink is never judged");
  if (std::optional<Accident> Declared = blameDeclaration(TheRegion))
    return *Declared;
  const Value *FirstConstant = nullptr;
  for (const Value *Node : TheRegion.Values) {
    if (!FirstConstant && Node->isDoubleConstant())
      FirstConstant = Node;
    if (!Node->isOperation())
      continue;
    if (Node->Kind == Op::MathCall &&
        llvm::none_of(Node->Operands, [](const Value *Operand) {
          return Operand->isOperation() || Operand->Kind == Op::Local;
        }))
      return blameValue(TheRegion, Cause::MathCall, *Node, *Node);
    if (FirstConstant)
      return blameValue(TheRegion, Cause::Constant, *FirstConstant, *Node);
  }
  if (FirstConstant && TheRegion.Facts.StopsBuild)
    return blameValue(TheRegion, Cause::Constant, *FirstConstant,
                      *FirstConstant);
  const Value &Last = *TheRegion.Values.back();
  return blameValue(TheRegion, Cause::Declaration, Last, Last);
}

} // namespace

Regions::Regions(const DeviceCode &Code, const Target &TheTarget)
    : Compiler(TheTarget), Code(Code) {
  for (const DeviceFunction &Function : Code.Functions)
    Functions[Function.Decl] = &Function;
  std::vector<const Region *> All;
  // Deduced results that some caller keeps as a double.
  llvm::SmallPtrSet<const Region *, 8> FeedsDouble;
  llvm::DenseMap<const Region *, std::vector<const Expr *>> Calls;
  for (const DeviceFunction &Function : Code.Functions)
    for (const Region &TheRegion : graphOf(*Function.Decl)->Regions) {
      // A wrapper is judged where it is called, as the library's function is.
      if (!TheRegion.Sinks.empty() && !isMathWrapper(*Function.Decl))
        All.push_back(&TheRegion);
      for (const HelperUse &Use : TheRegion.Helpers) {
        Calls[Use.Inside].push_back(Use.Call);
        if (TheRegion.Facts.WantsDouble && hasDeducedResult(*Use.Inside))
          FeedsDouble.insert(Use.Inside);
      }
    }

  for (const Region *TheRegion : All) {
    if (!hasNarrowEnds(*TheRegion) || FeedsDouble.contains(TheRegion) ||
        isAskedFor(*TheRegion)) {
      Deliberate.push_back(TheRegion);
      continue;
    }
    bool StopsBuild = TheRegion->Facts.StopsBuild;
    bool Emitted = StopsBuild || Compiler.emitsFp64(*TheRegion);
    if (!StopsBuild && !isWorthReporting(*TheRegion, Emitted)) {
      Trivial.push_back(TheRegion);
      continue;
    }
    Accident &Found = Accidents.emplace_back(blame(*TheRegion));
    Found.Emitted = Emitted;
    Found.Calls = Calls.lookup(TheRegion);
  }
}

const Graph *Regions::graphOf(const FunctionDecl &Declared) {
  const DeviceFunction *Function = Functions.lookup(&Declared);
  if (!Function)
    return nullptr;
  auto [Entry, IsNew] = Graphs.try_emplace(Function);
  if (IsNew)
    Entry->second =
        GraphBuilder(*Function, Compiler, [&](const FunctionDecl &F) {
          return graphOf(F);
        }).build();
  return Entry->second.get();
}

/// Locals are left out, since each assignment has a region of its own.
static void countWork(const Value &Root, SilentRegion &Into) {
  for (llvm::SmallVector<const Value *> Pending = {&Root}; !Pending.empty();) {
    const Value &Node = *Pending.pop_back_val();
    if (!Node.isOperation())
      continue;
    if (Node.Math)
      Into.Calls.push_back(Node.Math->Name.str());
    else
      ++Into.Operations;
    llvm::append_range(Pending, Node.Operands);
  }
}

std::vector<SilentRegion> Regions::silentRegions() const {
  std::vector<SilentRegion> Silent;
  auto Add = [&](const DeviceFunction &Function, const Expr &Where,
                 StringRef LibraryFunction, const Value *Computed) {
    using Kind = SilentRegion::Kind;
    Kind Why = Function.IsOnlyForDouble ? Kind::ForDouble : Kind::Deliberate;
    Place At = placeOf(Where.getSourceRange(), Code.AST);
    if (At.File.empty())
      return;
    Silent.push_back(
        {Computed ? Why : Kind::Library, std::move(At), LibraryFunction.str()});
    if (Computed)
      countWork(*Computed, Silent.back());
  };
  for (const Region *TheRegion : Deliberate)
    for (const Sink &End : TheRegion->Sinks)
      // The conversion of a printed float is covered by the `LibraryUse`.
      if (!TheRegion->Function->Uninstantiated &&
          (End.To != SinkKind::Variadic || End.Of->Kind != Op::Widened))
        Add(*TheRegion->Function, *End.Of->Source, "", End.Of);
  for (const auto &[Function, Built] : Graphs)
    for (const LibraryUse &Use : Built->LibraryUses)
      Add(*Function, *Use.Call, Use.Name, nullptr);
  return Silent;
}

} // namespace floatclean::fp64
