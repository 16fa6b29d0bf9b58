#include "ReadCalls.h"
#include "Callees.h"
#include "ReadCasts.h"
#include "ReadObjects.h"
#include "ReadSignatures.h"
#include "ReadTags.h"
#include "ReadUntypedCalls.h"
#include "ReadValues.h"
#include "ReadVariadic.h"
#include "WrittenTypes.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

/// Whether the callee sees only the argument's value.
bool takesValue(QualType Parameter, const Expr &Argument) {
  QualType Type = Parameter.getNonReferenceType();
  return Type->isRealFloatingType() &&
         (!Parameter->isLValueReferenceType() || Type.isConstQualified()) &&
         !Argument.isTypeDependent();
}

/// What `Pointer` points to before any cast; null if it is no pointer.
QualType originalPointee(const Expr &Pointer) {
  QualType Type = Pointer.IgnoreParenCasts()->getType();
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return Array->getElementType();
  return Type->getPointeeType();
}

bool isPredicateOnNumber(const FunctionDecl &Operator) {
  return Operator.getReturnType()->isBooleanType() &&
         Operator.getNumParams() > 0 &&
         Operator.getParamDecl(0)
             ->getType()
             .getNonReferenceType()
             ->isRealType();
}

/// Reads one call of a known function.
class CallReader {
public:
  CallReader(ReadState &State, CallSite &Site)
      : State(State), Slots(State.Slots), Shapes(State.Shapes), Site(Site),
        Callee(Site.Callee), Traits(readCallee(Slots, Site)) {}

  SlotId read() {
    size_t Unread = readScanArguments(State, Site);
    for (auto [Index, Argument] : enumerate(Site.Arguments.take_front(Unread)))
      if (Index < Callee.getNumParams())
        readArgument(Index, *Argument);
      else
        readVariadicArgument(State, Site, *Argument);
    bool NameTellsType = Traits.IsRenamed && Traits.Role != LibraryRole::Memory;
    readUntypedCall(State, Site, Untyped, HasTypeTag || NameTellsType);
    if (isMemberOfByteContainer())
      State.Sizes.noteUse(Site.getShared(Slots), Site.Arguments, Site.NameLoc,
                          SizeMeaning::Bytes);
    SlotId Result = getResultSlot();
    constrainSharedSlot();
    if (Traits.IsLibrary && plainName(Callee).starts_with("atomicAdd"))
      State.Additions.noteAtomic(*Site.Arguments.front(), Site.Shared);
    return Result;
  }

private:
  void readArgument(size_t Index, const Expr &Argument) {
    const ParmVarDecl &Parameter = *Callee.getParamDecl(Index);
    QualType Type = Parameter.getType();
    if (Traits.IsLibrary && patternOf(Callee))
      tieFunctor(Type);

    if (QualType Pointee = originalPointee(Argument);
        takesAsBytes(Type, Pointee))
      Untyped.push_back({readAddress(State, Argument), Pointee, &Parameter});
    else if (isByteMemory(Type))
      readBytes(Parameter, Argument);
    else if (!Shapes.hasSlot(Type))
      readUnrelatedArgument(Type, Argument);
    else if (!Shapes.holdsSource(Type) &&
             (Traits.IsLibrary || !Callee.isDefined() ||
              hasRole(Type, LibraryRole::TagType)))
      readHandle(Parameter, Argument);
    else if (takesValue(Type, Argument) && keepsItsNumbers())
      readNumberForLibrary(Type, Argument);
    else
      readTypedArgument(Index, Argument);
  }

  bool takesAsBytes(QualType Parameter, QualType Pointee) const {
    if (isUntypedPointer(Parameter))
      return true;
    if (!Parameter->isPointerType())
      return false;
    // The templates of cudaMalloc and its kin only save the cast to `void **`.
    if (Traits.Role == LibraryRole::Memory &&
        Parameter->getPointeeType()->isPointerType())
      return true;
    return isByte(Parameter->getPointeeType()) && !Pointee.isNull() &&
           (!isByte(Pointee) || Traits.Role == LibraryRole::BinaryFile);
  }

  bool isMemberOfByteContainer() const {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
    return Method &&
           isByteMemory(Slots.AST.getCanonicalTagType(Method->getParent()));
  }

  /// For bytes that are passed as bytes. Most are text, which must not be tied
  /// to the numbers of the same call.
  void readBytes(const ParmVarDecl &Parameter, const Expr &Argument) {
    SlotId Bytes = readObject(State, Argument);
    if (!Traits.IsLibrary)
      Site.addInstance(Slots, Parameter, Bytes);
    else if (Traits.Role == LibraryRole::Memory || isMemberOfByteContainer())
      Site.tieShared(Slots, Bytes);
    else
      Slots.pin(Bytes, Site.NameLoc, Concern::Punning,
                quotedName(Callee) + " reads its bytes");
  }

  /// Whether it is a library function that can stay as it is, with the numbers
  /// that are passed to it converted.
  bool keepsItsNumbers() const {
    return Traits.IsLibrary && !Traits.IsRenamed && !Traits.IsGeneric &&
           Traits.Role != LibraryRole::BitCast &&
           (!Traits.Twin || !Shapes.holdsSource(Callee.getReturnType()));
  }

  /// For a parameter that has no slot. A type tag may be passed as an `int`.
  void readUnrelatedArgument(QualType Type, const Expr &Argument) {
    SlotId Tag = Shapes.isArithmetic(Type)
                     ? 0
                     : readTypeTag(Slots, *Argument.IgnoreImpCasts(),
                                   Traits.Role == LibraryRole::ConvertsFile);
    if (!Tag) {
      readInto(State, Argument, Type, 0, Traits.Need);
      return;
    }
    if (!Traits.IsLibrary && Callee.isDefined())
      keepLooseTag(Slots, Argument);
    Site.tieShared(Slots, Tag);
    HasTypeTag = true;
  }

  /// For a type tag, a handle that has one, or a callback that takes `void *`.
  void readHandle(const ParmVarDecl &Parameter, const Expr &Argument) {
    // The function's other callers need not suffer from this one.
    if (!Traits.IsLibrary && isIntegerTag(Slots, Argument))
      return;
    SlotId Handle = readObject(State, Argument);
    HasTypeTag |= Handle && hasRole(Parameter.getType(), LibraryRole::TagType);
    Site.tieShared(Slots, Handle);
    if (!Traits.IsLibrary)
      Site.addInstance(Slots, Parameter, Handle);
    else if (!Handle && isEnumeratedTag(Parameter.getType()))
      Slots.pin(Site.getShared(Slots), Site.NameLoc, Concern::TypeTag,
                quotedName(Callee) + " takes a type tag that cannot change");
  }

  /// Whether the call puts a tag into a library's object that has no slot, as
  /// `cublasLtMatrixLayoutCreate` does. The data that it describes is pinned
  /// where it is passed.
  bool storesTagInOpaqueObject() const {
    bool TakesTag = false, TakesObject = false;
    for (const ParmVarDecl *Parameter : Callee.parameters()) {
      QualType Type = Parameter->getType();
      if (isEnumeratedTag(Type))
        TakesTag = true;
      else if (Shapes.hasSlot(Type))
        return false;
      else
        TakesObject |= Type->isPointerType() && elementOf(Type)->isRecordType();
    }
    return TakesTag && TakesObject;
  }

  void readNumberForLibrary(QualType Type, const Expr &Argument) {
    // A stream prints every precision.
    bool IsStream = Callee.getOverloadedOperator() == OO_LessLess;
    readValue(State, Argument,
              IsStream ? ValueTarget{}
                       : targetOf(State, Type, 0, Match::Implicit));
  }

  /// For a parameter whose type holds the source precision.
  void readTypedArgument(size_t Index, const Expr &Argument) {
    const ParmVarDecl &Parameter = *Callee.getParamDecl(Index);
    QualType Type = Parameter.getType();
    bool Follows = followsCall(Slots, Site, Traits, Index);
    SlotId Target = Follows ? Site.getShared(Slots)
                            : getDeclaredSlot(Parameter, "takes", Type);
    bool ReadsBytes = Traits.Role == LibraryRole::BitCast ||
                      Traits.Role == LibraryRole::Memory;
    if (takesValue(Type, Argument) && !ReadsBytes) {
      readValue(State, Argument, targetOf(State, Type, Target, Traits.Need));
      return;
    }
    SlotId Passed = readObject(State, Argument);
    Slots.tie(Target, Passed);
    if (!Traits.IsLibrary && !Follows && !Callee.isDefined())
      Slots.pinUnlessDefined(Passed, Site.NameLoc, Callee,
                             Slots.symbolOf(Callee));
  }

  /// The slot of a parameter or of the result. A library's is a new one that is
  /// pinned, because the callee "takes" or "returns" that type.
  SlotId getDeclaredSlot(const NamedDecl &Part, StringRef Verb, QualType Type) {
    if (!Traits.IsLibrary)
      return Slots.getSlot(Part);
    SlotId Fixed = Slots.addSlot();
    if (Traits.Role == LibraryRole::Clock)
      Slots.pinTime(Fixed, Site.NameLoc);
    else
      Slots.pin(Fixed, Site.NameLoc, Concern::Library,
                quotedName(Callee) + " " + Verb + " '" +
                    Type.getAsString(Slots.AST.getPrintingPolicy()) + "'");
    return Fixed;
  }

  /// A library template such as `thrust::transform` calls the user's functor on
  /// the data of the call, in code that is not read.
  void tieFunctor(QualType Type) {
    const CXXRecordDecl *Class =
        Type.getNonReferenceType()->getAsCXXRecordDecl();
    if (!Class || Slots.isLibrary(*Class) || Shapes.holdsSource(Type))
      return;
    for (const NamedDecl *Found : Class->lookup(
             Slots.AST.DeclarationNames.getCXXOperatorName(OO_Call))) {
      const auto *Operator = dyn_cast<FunctionDecl>(Found);
      if (!Operator) {
        if (const FunctionDecl *Generic = Found->getAsFunction())
          Slots.instantiate(*Generic, Site.getShared(Slots), Site.NameLoc);
      } else if (SlotId Signature = Slots.tieSignature(*Operator)) {
        Slots.tie(Site.getShared(Slots), Signature);
      } else if (isPredicateOnNumber(*Operator)) {
        Slots.pinForClass(
            Site.getShared(Slots), Site.NameLoc,
            quotedName(Callee) +
                " may convert it for a predicate on another type");
      }
    }
  }

  SlotId getResultSlot() {
    bool Constructs = isa<CXXConstructorDecl>(Callee);
    QualType Type = Constructs ? Site.Call.getType() : Callee.getReturnType();
    if (!Shapes.hasSlot(Type))
      return 0;
    if (isRawMemory(Type))
      return getMemorySlot(Type);
    // A handle stands for another type at each call.
    if (!Shapes.holdsSource(Type)) {
      SlotId Result = Site.getShared(Slots);
      // At the other precision, `Traits<T>::tag()` is another function.
      if (!Traits.IsLibrary && !hasTwin())
        Site.addInstance(Slots, Callee, Result);
      return Result;
    }
    if (Constructs || followsCall(Slots, Site, Traits, std::nullopt))
      return Site.getShared(Slots);
    return getDeclaredSlot(Callee, "returns", Type);
  }

  bool hasTwin() {
    ScopeId Id = Slots.getScope(&Callee);
    const std::vector<Scope> &Scopes = Slots.Result.Scopes;
    return Scopes[Id].HasTwin || Scopes[Scopes[Id].Parent].HasTwin;
  }

  /// For a result that is raw memory.
  SlotId getMemorySlot(QualType Type) {
    if (!Traits.IsLibrary) {
      SlotId Result = Site.Memory ? Site.Memory : Slots.addSlot();
      Site.addInstance(Slots, Callee, Result);
      return Result;
    }
    if (isUntypedPointer(Type) || isMemberOfByteContainer() ||
        Traits.Role == LibraryRole::Memory)
      return Site.getShared(Slots);
    return Slots.addPinnedSlot(
        Site.NameLoc, Concern::Library,
        quotedName(Callee) + " gives memory whose layout is fixed elsewhere");
  }

  /// Records which precisions the callee can serve.
  void constrainSharedSlot() {
    if (Traits.Twin && !Traits.TwinTakesClass)
      Slots.pinForClass(Site.Shared, Site.NameLoc,
                        quotedName(Callee) + " has no double-single overload");
    if (Traits.LacksCounterpart && !Traits.Twin)
      Slots.pin(Site.Shared, Site.NameLoc, Concern::Library,
                quotedName(Callee) +
                    " has no counterpart that takes the same "
                    "arguments in " +
                    keywordOf(otherThan(Slots.Options.Source)));
    if (Traits.IsLibrary && HasTypeTag && !Traits.IsGeneric &&
        !isa<CXXMethodDecl>(Callee) && storesTagInOpaqueObject())
      Slots.pin(Site.Shared, Site.NameLoc, Concern::TypeTag,
                quotedName(Callee) +
                    " describes data that a migration cannot follow");
    if (Traits.IsGeneric)
      Slots.instantiate(Callee, Site.Shared, Site.NameLoc, Site.Id);
    if (Traits.Role == LibraryRole::Texture)
      Slots.pin(Site.Shared, Site.NameLoc, Concern::Library,
                "a texture format describes it");
    else if (Traits.Role == LibraryRole::BitCast)
      Slots.pin(Site.Shared, Site.NameLoc, Concern::Punning,
                quotedName(Callee) + " reads its bits");
  }

  ReadState &State;
  SlotTable &Slots;
  TypeShapes &Shapes;
  CallSite &Site;
  const FunctionDecl &Callee;
  const CalleeTraits Traits;
  SmallVector<UntypedArgument> Untyped;
  bool HasTypeTag = false;
};

/// The third value in `<<<...>>>` sizes the kernel's `extern __shared__`
/// memory.
void readLaunch(ReadState &State, const CUDAKernelCallExpr &Launch) {
  const CallExpr *Config = Launch.getConfig();
  if (!Config)
    return;
  for (const Expr *Setting : Config->arguments())
    readDiscarded(State, *Setting);
  const FunctionDecl *Kernel = Launch.getDirectCallee();
  if (!Kernel || Config->getNumArgs() < 3)
    return;
  // All instantiations share one slot, and `k<int>` rightly measures integers.
  bool IsForOtherType = !typeArgumentsOf(*Kernel).empty() &&
                        !State.Shapes.isSpecialisedForSource(*Kernel);
  State.Sizes.noteUse(State.Slots.getDynamicSharedSlot(*Kernel),
                      Config->getArg(2), Launch.getBeginLoc(),
                      IsForOtherType ? SizeMeaning::Offset
                                     : SizeMeaning::Bytes);
}

/// The pointer has one slot for all its parameters and its result.
SlotId readCallThroughPointer(ReadState &State, const CallExpr &Call) {
  const Expr *Pointer = Call.getCallee()->IgnoreParenImpCasts();
  if (const auto *Bound = dyn_cast<BinaryOperator>(Pointer);
      Bound && Bound->isPtrMemOp()) {
    readDiscarded(State, *Bound->getLHS());
    Pointer = Bound->getRHS();
  }
  SlotId Signature = readObject(State, *Pointer);
  for (const Expr *Argument : Call.arguments()) {
    QualType Type = Argument->getType();
    readInto(State, *Argument,
             Argument->isGLValue()
                 ? State.Slots.AST.getLValueReferenceType(Type)
                 : Type,
             State.Shapes.hasSlot(Type) ? Signature : 0);
  }
  return State.Shapes.hasSlot(Call.getType()) ? Signature : 0;
}

} // namespace

SlotId readCall(ReadState &State, const CallExpr &Call) {
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call))
    readLaunch(State, *Launch);
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee)
    return readCallThroughPointer(State, Call);

  if (SlotId Bits = State.Swaps.slotFor(Call)) {
    const Expr &Argument = *Call.getArg(0);
    bool TakesNumber = State.Shapes.isSource(Argument.getType());
    readInto(State, Argument, Argument.getType(), TakesNumber ? Bits : 0,
             Match::Exact);
    return TakesNumber ? 0 : Bits;
  }
  noteCall(State.Slots, *Callee);

  // Written template arguments, and a method's object, decide the precision.
  SlotTable &Slots = State.Slots;
  CallSite Site{
      Call, *Callee, {Call.getArgs(), Call.getNumArgs()}, Call.getExprLoc()};
  const Expr &Name = *Call.getCallee()->IgnoreParenImpCasts();
  if (const auto *Plain = dyn_cast<DeclRefExpr>(&Name)) {
    Site.NameLoc = Plain->getLocation();
    Site.Shared = readTypeArguments(Slots, Plain->template_arguments(),
                                    Plain->getQualifierLoc());
  } else if (const auto *Member = dyn_cast<MemberExpr>(&Name)) {
    Site.Shared = readObject(State, *Member->getBase());
    Site.tieShared(Slots, readTypeArguments(Slots, Member->template_arguments(),
                                            Member->getQualifierLoc()));
  }
  // A member operator lists its object among the arguments.
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
      Method && isa<CXXOperatorCallExpr>(Call) &&
      !Method->isExplicitObjectMemberFunction())
    Site.Shared = readObject(State, *Site.Arguments.consume_front());
  return CallReader(State, Site).read();
}

SlotId readConstruction(ReadState &State,
                        const CXXConstructExpr &Construction) {
  CallSite Site{Construction,
                *Construction.getConstructor(),
                {Construction.getArgs(), Construction.getNumArgs()},
                Construction.getLocation()};
  Site.InBraces = Construction.isListInitialization();
  if (const auto *Temporary = dyn_cast<CXXTemporaryObjectExpr>(&Construction))
    Site.Shared = readType(State.Slots, Temporary->getTypeSourceInfo());
  return CallReader(State, Site).read();
}

} // namespace floatclean::typeflow
