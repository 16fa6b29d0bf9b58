// Calls: which arguments a callee ties, converts or fixes.

#include "FlowReader.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

std::string quoted(const FunctionDecl &Function) {
  return "'" + Function.getNameAsString() + "'";
}

/// Whether the callee sees only the argument's value.
bool takesValue(QualType Parameter, const Expr &Argument) {
  QualType Type = Parameter.getNonReferenceType();
  return Type->isRealFloatingType() &&
         (!Parameter->isLValueReferenceType() || Type.isConstQualified()) &&
         !Argument.isTypeDependent();
}

/// Whether a template argument decides the type of a parameter, or with
/// `Index` unset, of the result.
bool isDependent(const FunctionDecl &Function, std::optional<size_t> Index) {
  const FunctionDecl *Pattern = patternOf(Function);
  if (!Pattern)
    return isa<CXXMethodDecl>(Function) || Function.getFriendObjectKind();
  QualType Type = Pattern->getReturnType();
  if (Index && *Index >= Pattern->getNumParams())
    return true;
  if (Index)
    Type = Pattern->getParamDecl(*Index)->getType();
  Type = elementOf(Type);
  return Type->isDependentType() || Type->isUndeducedType();
}

bool isOverloaded(const FunctionDecl &Function) {
  return llvm::count_if(Function.getDeclContext()->getRedeclContext()->lookup(
                            Function.getDeclName()),
                        [](const NamedDecl *D) { return !D->isImplicit(); }) >
         1;
}

/// Whether double_single adds an overload to those for float and double.
bool takesDoubleSingle(const FunctionDecl &Function, SlotTable &Slots) {
  return Slots.isLibrary(Function) &&
         (roleOf(plainName(Function)) == LibraryRole::TakesDoubleSingle ||
          Function.getOverloadedOperator() == OO_GreaterGreater);
}

/// A constructor converts its argument, and cannot convert it to a class first:
/// that would be two conversions.
bool constructsFromNumber(const FunctionDecl &Function, TypeShapes &Shapes) {
  return isa<CXXConstructorDecl>(Function) &&
         any_of(Function.parameters(), [&](const ParmVarDecl *Parameter) {
           return Shapes.isArithmetic(
               Parameter->getType().getNonReferenceType());
         });
}

QualType originalPointee(const Expr &Pointer) {
  QualType Type = Pointer.IgnoreParenCasts()->getType();
  if (const ArrayType *Array = Type->getAsArrayTypeUnsafe())
    return Array->getElementType();
  return Type->getPointeeType();
}

} // namespace

SlotId FlowReader::shared(CallSite &Site) {
  return Site.Shared ? Site.Shared : Site.Shared = Slots.fresh();
}

Span FlowReader::calleeText(const Expr &Site) {
  const auto *Call = dyn_cast<CallExpr>(&Site);
  const auto *Name =
      Call ? dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts())
           : nullptr;
  if (!Name)
    return {};
  return Name->hasQualifier() ? Text.range(Name->getSourceRange())
                              : Text.token(Name->getLocation());
}

bool FlowReader::readFamilyName(CallSite &Site) {
  const FunctionDecl &Callee = *Site.Callee;
  if (isa<CXXMethodDecl>(Callee) || Callee.getPrimaryTemplate())
    return false;
  Span Token = Text.token(Site.NameLoc);
  if (!Text.isSettled(Token)) {
    if (!Slots.isLibrary(Callee) && Callee.isDefined())
      return false;
    std::optional<NameFamily> Family =
        findFamily(Text.text(Token), Options.Source);
    if (!Family || !Shapes.holdsSource(Callee.getType()))
      return false;
    // A pattern can fit a name whose counterpart does not exist.
    const std::string &Other =
        Family->nameFor(Options.Source == Precision::Float ? Precision::Double
                                                           : Precision::Float);
    if (!Other.starts_with("@") && !Text.isKnownName(Other))
      return false;
    if (Family->What == NameFamily::Kind::Math)
      Token = calleeText(Site.Whole);
    if (Family->DoubleSingle.empty()) {
      if (!Slots.followsBuiltInCall())
        return false;
      Slots.pinForClass(Slots.spelled(Slot::Kind::Name, Token), Site.NameLoc,
                        quoted(Callee) + " has no double-single form");
    }
  }
  Site.Shared = Slots.tie(Slots.spelled(Slot::Kind::Name, Token), Site.Shared);
  return true;
}

/// The overload that the call will reach at the other precision.
const FunctionDecl *FlowReader::usableTwin(const CallSite &Site) {
  const FunctionDecl &Callee = *Site.Callee;
  if (Callee.getPrimaryTemplate() || Shapes.isSpecialisedForSource(Callee))
    return nullptr;
  const FunctionDecl *Twin = Shapes.findTwin(Callee);
  return Twin && (takesDoubleSingle(Callee, Slots) ||
                  Slots.followsBuiltInCall())
             ? Twin
             : nullptr;
}

void FlowReader::tieFunctor(CallSite &Site, QualType Type) {
  const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || Slots.isLibrary(*Class) || Shapes.holdsSource(Type))
    return;
  for (const NamedDecl *Found :
       Class->lookup(Slots.AST.DeclarationNames.getCXXOperatorName(OO_Call))) {
    const auto *Operator = dyn_cast<FunctionDecl>(Found);
    if (!Operator) {
      if (const FunctionDecl *Generic = Found->getAsFunction())
        Slots.instantiate(*Generic, shared(Site), Site.NameLoc);
    } else if (SlotId Signature = Slots.ofSignature(*Operator)) {
      Slots.tie(shared(Site), Signature);
    } else if (Operator->getReturnType()->isBooleanType() &&
               Operator->getNumParams() > 0 &&
               Operator->getParamDecl(0)
                   ->getType()
                   .getNonReferenceType()
                   ->isRealType()) {
      Slots.pinForClass(shared(Site), Site.NameLoc,
                        quoted(*Site.Callee) +
                            " may convert it for a predicate on another type");
    }
  }
}

SlotId FlowReader::librarySlot(const CallSite &Site, StringRef Verb,
                               QualType Type) {
  SlotId Own = Slots.fresh();
  if (roleOf(plainName(*Site.Callee)) == LibraryRole::Clock)
    Slots.pinTime(Own, Site.NameLoc);
  else
    Slots.pin(Own, Site.NameLoc,
              quoted(*Site.Callee) + " " + Verb + " '" +
                  Type.getAsString(Slots.AST.getPrintingPolicy()) + "'");
  return Own;
}

SlotId FlowReader::invoke(CallSite &Site) {
  const FunctionDecl &Callee = *Site.Callee;
  bool IsLibrary = Slots.isLibrary(Callee) || Callee.isImplicit();
  LibraryRole Role = IsLibrary ? roleOf(plainName(Callee)) : LibraryRole::None;
  bool IsNamed = readFamilyName(Site);
  const FunctionDecl *Twin = IsNamed ? nullptr : usableTwin(Site);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  bool OfVector =
      Method && IsLibrary &&
      Shapes.holdsSource(Slots.AST.getCanonicalTagType(Method->getParent()));
  bool IsGeneric = Shapes.isSpecialisedForSource(Callee);
  auto Follows = [&](std::optional<size_t> Index) {
    if (Twin)
      return Index || !Shapes.holdsSource(Twin->getReturnType());
    return IsNamed || (IsGeneric ? isDependent(Callee, Index) : OfVector);
  };
  bool Chooses =
      Twin || Callee.getPrimaryTemplate() || isOverloaded(Callee) ||
      (constructsFromNumber(Callee, Shapes) && !Slots.followsBuiltInCall());
  Match Need = Chooses         ? Match::Exact
               : Site.InBraces ? Match::Braced
                               : Match::Implicit;

  SmallVector<UntypedArgument> Untyped;
  bool HasTypeTag = false;
  size_t Scanned = readScanFormat(Site);
  for (auto [Index, Argument] : enumerate(Site.Arguments.take_front(Scanned))) {
    if (Index >= Callee.getNumParams()) {
      readVariadic(Site, *Argument);
      continue;
    }
    const ParmVarDecl &Parameter = *Callee.getParamDecl(Index);
    QualType Type = Parameter.getType();
    QualType Pointee = originalPointee(*Argument);
    bool AsBytes = Type->isPointerType() &&
                   Type->getPointeeType()->isCharType() && !Pointee.isNull() &&
                   !Pointee->isCharType();
    if (IsLibrary && patternOf(Callee))
      tieFunctor(Site, Type);

    // The templates of cudaMalloc and its kin only save the cast to `void **`.
    bool Allocates = Role == LibraryRole::Memory && Type->isPointerType() &&
                     Type->getPointeeType()->isPointerType();

    if (AsBytes || Allocates || isUntypedPointer(Type)) {
      Untyped.push_back({address(*Argument), Pointee, &Parameter});
    } else if (!Shapes.hasSlot(Type)) {
      if (SlotId Tag =
              Shapes.isArithmetic(Type) ? 0 : tag(*Argument->IgnoreImpCasts()))
        Site.Shared = Slots.tie(Site.Shared, Tag), HasTypeTag = true;
      else
        bind(*Argument, Type, 0, Need);
    } else if (!Shapes.holdsSource(Type) &&
               (IsLibrary || !Callee.isDefined())) {
      // A type tag, a handle, or a callback that takes `void *`.
      SlotId Own = object(*Argument);
      HasTypeTag |= Own && hasRole(Type, LibraryRole::TagType);
      Site.Shared = Slots.tie(Site.Shared, Own);
      if (!IsLibrary)
        Slots.Result.Instances.push_back({Slots.of(Parameter), Own});
    } else if (takesValue(Type, *Argument) && IsLibrary && !IsNamed &&
               !IsGeneric && Role != LibraryRole::BitCast &&
               (!Twin || !Shapes.holdsSource(Callee.getReturnType()))) {
      bool Streams = Callee.getOverloadedOperator() == OO_LessLess;
      flow(*Argument,
           Streams ? Destination{} : destination(Type, 0, Match::Implicit));
    } else {
      SlotId Target = Follows(Index) ? shared(Site)
                      : IsLibrary    ? librarySlot(Site, "takes", Type)
                                     : Slots.of(Parameter);
      if (takesValue(Type, *Argument) && Role != LibraryRole::BitCast &&
          Role != LibraryRole::Memory) {
        flow(*Argument, destination(Type, Target, Need));
      } else {
        SlotId Own = object(*Argument);
        Slots.tie(Target, Own);
        if (!IsLibrary && !Follows(Index) && !Callee.isDefined())
          Slots.pin(Own, Site.NameLoc,
                    quoted(Callee) + " is defined outside the project",
                    Slots.symbolOf(Callee));
      }
    }
  }
  readUntyped(Site, Untyped, HasTypeTag || IsNamed);

  QualType Result = isa<CXXConstructorDecl>(Callee) ? Site.Whole.getType()
                                                    : Callee.getReturnType();
  SlotId Own = 0;
  if (Shapes.hasSlot(Result)) {
    if (Follows(std::nullopt) || isa<CXXConstructorDecl>(Callee) ||
        !Shapes.holdsSource(Result))
      Own = shared(Site);
    else
      Own = IsLibrary ? librarySlot(Site, "returns", Result) : Slots.of(Callee);
    if (!IsLibrary && !Shapes.holdsSource(Result))
      Slots.Result.Instances.push_back({Slots.of(Callee), Own});
  }
  if (Twin && !takesDoubleSingle(Callee, Slots))
    Slots.pinForClass(Site.Shared, Site.NameLoc,
                      quoted(Callee) + " has no double-single overload");
  if (IsGeneric)
    Slots.instantiate(Callee, Site.Shared, Site.NameLoc);
  if (Role == LibraryRole::Texture)
    Slots.pin(Site.Shared, Site.NameLoc, "a texture format describes it");
  else if (Role == LibraryRole::BitCast)
    Slots.pin(Site.Shared, Site.NameLoc, quoted(Callee) + " reads its bits");
  return Own;
}

SlotId FlowReader::call(const CallExpr &Call) {
  CallSite Site{Call,
                Call.getDirectCallee(),
                {Call.getArgs(), Call.getNumArgs()},
                Call.getExprLoc()};
  const Expr &Name = *Call.getCallee()->IgnoreParenImpCasts();
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Call))
    readLaunch(*Launch);

  if (!Site.Callee) {
    SlotId Own = object(Name);
    for (const Expr *Argument : Site.Arguments)
      bind(*Argument,
           Argument->isGLValue()
               ? Slots.AST.getLValueReferenceType(Argument->getType())
               : Argument->getType(),
           Shapes.hasSlot(Argument->getType()) ? Own : 0);
    return Shapes.hasSlot(Call.getType()) ? Own : 0;
  }
  if (const auto *Plain = dyn_cast<DeclRefExpr>(&Name)) {
    Site.NameLoc = Plain->getLocation();
    Site.Shared =
        Slots.of(Plain->getQualifierLoc(), Plain->template_arguments());
  } else if (const auto *Member = dyn_cast<MemberExpr>(&Name)) {
    Site.Shared = Slots.tie(
        object(*Member->getBase()),
        Slots.of(Member->getQualifierLoc(), Member->template_arguments()));
  }
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
      Method && isa<CXXOperatorCallExpr>(Call) &&
      !Method->isExplicitObjectMemberFunction())
    Site.Shared = object(*Site.Arguments.consume_front());
  return invoke(Site);
}

SlotId FlowReader::construction(const CXXConstructExpr &Construction) {
  CallSite Site{Construction,
                Construction.getConstructor(),
                {Construction.getArgs(), Construction.getNumArgs()},
                Construction.getLocation()};
  Site.InBraces = Construction.isListInitialization();
  if (const auto *Temporary = dyn_cast<CXXTemporaryObjectExpr>(&Construction))
    Site.Shared = Slots.of(Temporary->getTypeSourceInfo());
  return invoke(Site);
}

} // namespace floatclean::typeflow
