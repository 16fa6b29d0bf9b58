// The tracer's model of memory, variables and conditional regions.

#include "Tracer.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean {
namespace {

/// Larger constant offsets are not real, and sums of them would overflow.
constexpr uint64_t LargestOffset = uint64_t(1) << 48;

bool hasLayout(QualType Type, const ASTContext &AST) {
  if (Type.isNull() || Type->isDependentType() || Type->containsErrors() ||
      Type->isIncompleteType() || Type->isUndeducedType() ||
      Type->isPlaceholderType() || !Type->isObjectType() ||
      !Type->isConstantSizeType())
    return false;
  const TagDecl *Tag = AST.getBaseElementType(Type)->getAsTagDecl();
  return !Tag || !Tag->isInvalidDecl();
}

MemorySpace spaceOf(const VarDecl &Variable) {
  if (Variable.hasAttr<CUDASharedAttr>())
    return MemorySpace::Shared;
  if (Variable.hasLocalStorage())
    return MemorySpace::Local;
  if (Variable.hasAttr<CUDAConstantAttr>() ||
      Variable.getType().isConstQualified())
    return MemorySpace::Constant;
  return MemorySpace::Global;
}

bool isKernelParameter(const ValueDecl *Variable) {
  const auto *Function = isa_and_nonnull<ParmVarDecl>(Variable)
                             ? dyn_cast<Decl>(Variable->getDeclContext())
                             : nullptr;
  return Function && Function->hasAttr<CUDAGlobalAttr>();
}

} // namespace

FunctionIndex::FunctionIndex(const DeviceCode &Code) {
  for (const DeviceFunction &Function : Code.Functions)
    if (!Function.Uninstantiated)
      Functions[Function.Decl->getCanonicalDecl()] = &Function;
}

const DeviceFunction *
FunctionIndex::findTraceable(const FunctionDecl *Function) {
  const DeviceFunction *Found = Functions.lookup(Function->getCanonicalDecl());
  return Found && !usesIn(*Found->Decl).HasLabels ? Found : nullptr;
}

const VariableUses &FunctionIndex::usesIn(const FunctionDecl &Function) {
  return Uses.try_emplace(&Function, Function).first->second;
}

void Tracer::run(const DeviceFunction &Root) {
  for (const ParmVarDecl *Parameter : Root.Decl->parameters())
    if (isTracked(Parameter))
      bind(Parameter, argument(Parameter, Root.isKernel()));
  runBody(Trace.Frames.emplace_back(CallFrame{&Root}), std::nullopt);
}

int64_t Tracer::sizeOf(QualType Type) const {
  return hasLayout(Type, AST) ? AST.getTypeSizeInChars(Type).getQuantity() : 0;
}

int64_t Tracer::alignmentOf(QualType Type) const {
  return hasLayout(Type, AST) ? AST.getTypeAlignInChars(Type).getQuantity() : 1;
}

Tracer::Value Tracer::unknown(uint8_t Varies) {
  return number(SymbolicValue::unknown(++Unknowns, Multiple::none(), Varies));
}

Tracer::Value Tracer::asPointer(Value Pointer) {
  if (!Pointer.Object) {
    const MemoryObject *&Anywhere = OpaqueObjects[0];
    if (!Anywhere)
      Anywhere = &Trace.Objects.emplace_back();
    Pointer.Object = Anywhere;
  }
  return Pointer;
}

Tracer::Value Tracer::opaquePointer(uint64_t Identity, QualType Pointee,
                                    MemorySpace Space, uint8_t Varies) {
  const MemoryObject *&Object = OpaqueObjects[Identity];
  if (!Object)
    Object = &Trace.Objects.emplace_back(
        MemoryObject{.Space = Space, .Alignment = alignmentOf(Pointee)});
  return {Object, SymbolicValue::unknown(Identity, {}, Varies)};
}

Tracer::Value Tracer::temporary(std::optional<Value> Content) {
  const MemoryObject *Object = &Trace.Objects.emplace_back(
      MemoryObject{MemoryObject::Kind::Variable, MemorySpace::Local});
  if (Content)
    Temporaries[Object] = std::move(*Content);
  return {Object};
}

Tracer::Value Tracer::addressOf(const VarDecl *Variable) {
  const MemoryObject *&Object = Variables[Variable->getCanonicalDecl()];
  if (!Object)
    Object = &Trace.Objects.emplace_back(MemoryObject{
        MemoryObject::Kind::Variable, spaceOf(*Variable), Variable,
        std::max<int64_t>(alignmentOf(Variable->getType()),
                          Variable->isInvalidDecl() || Variable->isTemplated()
                              ? 1
                              : Variable->getMaxAlignment() / 8)});
  return {.Object = Object, .VisibleAlignment = Object->Alignment};
}

Tracer::Value Tracer::argument(const VarDecl *Parameter, bool FromHost) {
  QualType Type = Parameter->getType();
  if (!Type->isPointerOrReferenceType())
    return FromHost ? number(SymbolicValue::unknown(++Unknowns,
                                                    Multiple::ofArgument(), 0))
                    : unknown(ByThread);
  // Unlike parameters, a lambda's captures may be based on one another.
  bool IsParameter = Stack.empty();
  return {&Trace.Objects.emplace_back(MemoryObject{
      IsParameter ? MemoryObject::Kind::Argument : MemoryObject::Kind::Opaque,
      FromHost && Type->isPointerType() ? MemorySpace::Global
                                        : MemorySpace::Unknown,
      Parameter, alignmentOf(Type->getPointeeType()),
      IsParameter && Type.isRestrictQualified()})};
}

bool Tracer::isTracked(const VarDecl *Variable) {
  QualType Type = Variable->getType();
  if (Type->isReferenceType())
    return true;
  if (!Variable->hasLocalStorage() || Variable->hasAttr<CUDASharedAttr>() ||
      !Type->isScalarType() || Type.isVolatileQualified())
    return false;
  const auto *Owner = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  return Owner && !Index.usesIn(*Owner).escapes(Variable);
}

void Tracer::bind(const VarDecl *Variable, Value Held) {
  Bindings[Variable] = {std::move(Held), Region};
}

void Tracer::initialize(const VarDecl *Variable, Value Initial) {
  if (isTracked(Variable))
    bind(Variable, std::move(Initial));
  else
    ++StoresTo[addressOf(Variable).Object];
}

Tracer::Value Tracer::read(const VarDecl *Variable) {
  const auto *Owner = dyn_cast<FunctionDecl>(Variable->getDeclContext());
  bool FromHost = Owner && !isLambdaCallOperator(Owner) &&
                  !Owner->hasAttr<CUDADeviceAttr>() &&
                  !Owner->hasAttr<CUDAGlobalAttr>();
  // A lambda may have copied the variable before it changed.
  if (Owner && !FromHost && Owner != Stack.back().Frame->Function->Decl &&
      !Variable->getType()->isReferenceType() &&
      Index.usesIn(*Owner).isReassigned(Variable))
    return unknown();
  auto Bound = Bindings.find(Variable);
  if (Bound == Bindings.end())
    return (Bindings[Variable] = {argument(Variable, FromHost), 0}).Held;
  if (!RegionIsOpen[Bound->second.Region])
    Bound->second = {unknown(Bound->second.Held.Offset.Varies | ByTime),
                     Region};
  return Bound->second.Held;
}

void Tracer::record(Access::Kind What, const Expr *At, const Value &Target,
                    QualType Type) {
  if (Peeking)
    return;
  MemorySpace Space = Target.Object->Space;
  int64_t Size = sizeOf(Type);
  bool IsVolatile = Type.isVolatileQualified();
  if (IsVolatile || !Size || At->refersToBitField() ||
      llvm::AbsoluteValue(Target.Offset.Constant) > LargestOffset) {
    fence();
    if (!IsVolatile || !Size || Space != MemorySpace::Shared)
      return;
  }
  if (Space == MemorySpace::Local && At == Target.Formed.Expr)
    Trace.LocalAccesses.insert(At->getEndLoc());
  if (!ForRewriting &&
      (Space == MemorySpace::Local || Space == MemorySpace::Constant))
    return;
  bool Tested = llvm::any_of(Stack, [&](const Activation &Active) {
    return Active.AlignmentTested.contains(Target.Object);
  });
  Trace.Accesses.push_back({What,
                            {At, Stack.back().Frame},
                            Target,
                            Type,
                            Size,
                            Segment,
                            Lanes & Target.InBounds,
                            Tested,
                            LoopDepth,
                            InBranch});
  if (IsVolatile)
    fence();
}

Tracer::Value Tracer::load(const Expr *At, const Value &From, QualType Type) {
  Value Source = asPointer(From);
  const MemoryObject &Object = *Source.Object;
  if (auto Held = Temporaries.find(&Object); Held != Temporaries.end())
    return Held->second;
  record(Access::Kind::Load, At, Source, Type);

  bool IsPointer = Type->isPointerType();
  bool IsLaunchData =
      Object.Space == MemorySpace::Constant ||
      (Object.Space == MemorySpace::Local && isKernelParameter(Object.Decl));
  bool IsPrivate = !IsLaunchData && Object.Space == MemorySpace::Local;
  uint8_t Varies = Source.Offset.Varies | (IsLaunchData ? 0 : ByTime) |
                   (IsPrivate ? ByThread : 0);
  if (!IsPointer && !Type->isIntegralOrEnumerationType())
    return unknown(Varies);

  uint64_t Identity = Source.Offset.identity();
  for (uint64_t Part : std::initializer_list<uint64_t>{
           reinterpret_cast<uintptr_t>(&Object), Epoch,
           StoresTo.lookup(&Object),
           reinterpret_cast<uintptr_t>(Type.getCanonicalType().getTypePtr()),
           IsLaunchData ? 0 : IndirectStores[IsPointer],
           Object.Space == MemorySpace::Unknown ? LocalStores[IsPointer] : 0})
    Identity = mixIdentities(Identity, Part);
  if (IsPointer)
    return opaquePointer(Identity, Type->getPointeeType(),
                         IsLaunchData || Object.Space == MemorySpace::Global
                             ? MemorySpace::Global
                             : MemorySpace::Unknown,
                         Varies);
  return number(SymbolicValue::unknown(
      Identity, Varies ? Multiple::none() : Multiple::ofArgument(), Varies));
}

void Tracer::store(const Expr *At, const Value &To, QualType Type) {
  Value Target = asPointer(To);
  record(Access::Kind::Store, At, Target, Type);
  Temporaries.erase(Target.Object);
  ++StoresTo[Target.Object];
  if (Type->isRealFloatingType())
    return;
  auto &Counts =
      Target.Object->Space == MemorySpace::Local ? LocalStores : IndirectStores;
  Counts[false] += !Type->isPointerType();
  Counts[true] += !Type->isIntegralOrEnumerationType() || Type->isCharType();
}

void Tracer::fence() {
  if (Peeking)
    return;
  ++Fences;
  ++Epoch;
  Segment = ++Segments;
  if (ForRewriting)
    Trace.Accesses.push_back({Access::Kind::Fence});
}

bool Tracer::inRegion(LaneMask Taking, llvm::function_ref<void()> Run) {
  unsigned Outside = Segment, Interruptions = Fences + Returns + Jumps;
  llvm::SaveAndRestore Inner(Region, unsigned(RegionIsOpen.size()));
  llvm::SaveAndRestore Active(Lanes, Lanes & Taking);
  llvm::SaveAndRestore Branch(InBranch, true);
  RegionIsOpen.push_back(true);
  Segment = ++Segments;
  Run();
  RegionIsOpen[Region] = false;
  Segment = Interruptions == Fences + Returns + Jumps ? Outside : ++Segments;
  return std::exchange(Dead, false);
}

} // namespace floatclean
