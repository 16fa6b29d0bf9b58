#include "VariableValues.h"
#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

const FunctionDecl *ownerOf(const VarDecl *Variable) {
  return dyn_cast<FunctionDecl>(Variable->getDeclContext());
}

/// Whether a host function declares it, so that a lambda brought it here.
bool isFromHost(const VarDecl *Variable) {
  const FunctionDecl *Owner = ownerOf(Variable);
  return Owner && !isLambdaCallOperator(Owner) && !isCompiledForDevice(*Owner);
}

} // namespace

bool VariableValues::isTracked(const VarDecl *Variable) const {
  QualType Type = Variable->getType();
  if (Type->isReferenceType())
    return true;
  if (spaceOf(*Variable) != MemorySpace::Local || !Type->isScalarType() ||
      Type.isVolatileQualified())
    return false;
  const FunctionDecl *Owner = ownerOf(Variable);
  return Owner && !Functions.usesIn(*Owner).escapes(Variable);
}

const VarDecl *VariableValues::registerNamedBy(const Expr *Node) const {
  const VarDecl *Variable = namedVariable(Node);
  return Variable && !Variable->getType()->isReferenceType() &&
                 isTracked(Variable)
             ? Variable
             : nullptr;
}

bool VariableValues::isReassigned(const VarDecl *Variable) const {
  const FunctionDecl *Owner = ownerOf(Variable);
  assert(Owner && "a tracked scalar is local to a function");
  return Functions.usesIn(*Owner).isReassigned(Variable);
}

/// What the host passes is the same in all threads, and likely a round number.
TracedValue VariableValues::makeOutsideInteger(bool FromHost) {
  return FromHost ? Unknowns.make(Invariant, Multiple::ofArgument())
                  : Unknowns.make(ByThread);
}

void VariableValues::initializeParameters(const DeviceFunction &Root) {
  for (const ParmVarDecl *Parameter : Root.Decl->parameters())
    if (isTracked(Parameter))
      assign(Parameter, Parameter->getType()->isPointerOrReferenceType()
                            ? Objects.makeArgument(Parameter, Root.isKernel())
                            : makeOutsideInteger(Root.isKernel()));
}

void VariableValues::initialize(const VarDecl *Variable, TracedValue Initial) {
  if (isTracked(Variable))
    assign(Variable, std::move(Initial));
  else
    Memory.noteInitialized(Variable);
}

void VariableValues::assign(const VarDecl *Variable, TracedValue New) {
  Bindings[Variable] = {std::move(New), Control.branch()};
}

TracedValue VariableValues::read(const VarDecl *Variable) {
  QualType Type = Variable->getType();
  // A lambda may have copied the variable before it changed.
  if (!Type->isReferenceType() && ownerOf(Variable) != &Stack.function() &&
      !isFromHost(Variable) && isReassigned(Variable))
    return Unknowns.make();

  auto [Entry, IsNew] = Bindings.try_emplace(Variable);
  Binding &Bound = Entry->second;
  if (IsNew) {
    // It was declared outside the trace, and so holds in every branch.
    bool FromHost = isFromHost(Variable);
    Bound.Held = Type->isPointerOrReferenceType()
                     ? Objects.makeCaptured(Variable, FromHost)
                     : makeOutsideInteger(FromHost);
  } else if (Control.hasEnded(Bound.AssignedIn)) {
    Bound = {Unknowns.make(Bound.Held.Offset.Varies | ByTime),
             Control.branch()};
  }
  return Bound.Held;
}

} // namespace floatclean::tracer
