#include "Callees.h"
#include "llvm/ADT/Sequence.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

/// Whether a template argument decides the type of a parameter, or with
/// `Index` unset, of the result.
bool isDependent(const FunctionDecl &Function, std::optional<size_t> Index) {
  const FunctionDecl *Pattern = patternOf(Function);
  if (!Pattern)
    return isa<CXXMethodDecl>(Function) || Function.getFriendObjectKind();
  // It comes from a parameter pack.
  if (Index && *Index >= Pattern->getNumParams())
    return true;
  QualType Type = elementOf(Index ? Pattern->getParamDecl(*Index)->getType()
                                  : Pattern->getReturnType());
  return Type->isDependentType() || Type->isUndeducedType();
}

/// HIP still has the shuffles without a mask, and so has the runtime.
bool isHipShuffle(const FunctionDecl &Function) {
  return Function.getLangOpts().HIP &&
         plainName(Function).starts_with("__shfl");
}

bool isOverloaded(const FunctionDecl &Function) {
  auto Namesakes = Function.getDeclContext()->getRedeclContext()->lookup(
      Function.getDeclName());
  return llvm::count_if(Namesakes, [](const NamedDecl *D) {
           return !D->isImplicit();
         }) > 1;
}

/// Whether double_single adds an overload to those for float and double.
bool takesDoubleSingle(SlotTable &Slots, const FunctionDecl &Function) {
  return Slots.isLibrary(Function) &&
         (roleOf(plainName(Function)) == LibraryRole::TakesDoubleSingle ||
          isHipShuffle(Function) ||
          Function.getOverloadedOperator() == OO_GreaterGreater);
}

bool constructsFromNumber(const FunctionDecl &Function,
                          const TypeShapes &Shapes) {
  return isa<CXXConstructorDecl>(Function) &&
         any_of(Function.parameters(), [&](const ParmVarDecl *Parameter) {
           return Shapes.isArithmetic(
               Parameter->getType().getNonReferenceType());
         });
}

/// The type of a parameter, or with `Index` unset, of the result.
QualType typeOfPart(const FunctionDecl &Function, std::optional<size_t> Index) {
  QualType Type = Index ? Function.getParamDecl(*Index)->getType()
                        : Function.getReturnType();
  return Type.getCanonicalType().getUnqualifiedType();
}

const FunctionDecl *findCounterpart(SlotTable &Slots,
                                    const FunctionDecl &Callee,
                                    const NameFamily &Family) {
  if (Family.What != NameFamily::Kind::Function || isOverloaded(Callee))
    return nullptr;
  auto Found = Slots.AST.getTranslationUnitDecl()->lookup(
      &Slots.AST.Idents.get(Family.nameFor(otherThan(Slots.Options.Source))));
  return Found.isSingleResult() ? dyn_cast<FunctionDecl>(Found.front())
                                : nullptr;
}

/// Whether the two differ only in types that a migration can change. It cannot
/// change C's `double _Complex`.
bool hasSameShape(TypeShapes &Shapes, const FunctionDecl &Callee,
                  const FunctionDecl &Counterpart) {
  auto Fits = [&](std::optional<size_t> Index) {
    QualType Type = typeOfPart(Callee, Index);
    return Shapes.holdsSource(Type) || Type == typeOfPart(Counterpart, Index);
  };
  return Callee.getNumParams() == Counterpart.getNumParams() &&
         Fits(std::nullopt) &&
         all_of(llvm::seq<size_t>(Callee.getNumParams()), Fits);
}

/// The slot of a name that has the family `Family`; 0 if the call is to stay.
SlotId addNameSlot(SlotTable &Slots, const CallSite &Site,
                   const NameFamily &Family) {
  bool LacksClass = Family.DoubleSingle.empty();
  if (LacksClass && !Slots.followsBuiltInCall())
    return 0;
  SlotId Name = Slots.getSpelledSlot(Slot::Kind::Name,
                                     Family.What == NameFamily::Kind::Math
                                         ? Slots.Text.calleeName(Site.Call)
                                         : Slots.Text.token(Site.NameLoc));
  std::string Quoted = quotedName(Site.Callee);
  if (LacksClass)
    Slots.pinForClass(Name, Site.NameLoc,
                      Quoted + " has no double-single form");
  if (StringRef Remark = remarkOn(Family.Float); !Remark.empty())
    Slots.addRemark(Name, Site.NameLoc, Quoted + " " + Remark);
  if (const SplitLibrary *Library = findSplitLibrary(Family.Float))
    Slots.addRemark(Name, Site.NameLoc, Library->LinkAdvice, /*Once=*/true);
  return Name;
}

/// Finds out whether the callee has another name at the other precision. If so,
/// the slot of its name joins the shared one.
void readFamilyName(SlotTable &Slots, CallSite &Site, CalleeTraits &Traits) {
  const FunctionDecl &Callee = Site.Callee;
  SpanFinder &Text = Slots.Text;
  Precision Source = Slots.Options.Source;
  if (isa<CXXMethodDecl>(Callee) || Callee.getPrimaryTemplate())
    return;
  Span Token = Text.token(Site.NameLoc);
  bool IsSettled = Text.isFromEarlierRun(Token);
  bool IsLibrary = Slots.isLibrary(Callee);
  const SplitLibrary *Library =
      IsLibrary ? findSplitLibrary(plainName(Callee)) : nullptr;
  if (!IsSettled && ((!IsLibrary && Callee.isDefined()) ||
                     (!Library && !Slots.Shapes.holdsSource(Callee.getType()))))
    return;

  // A macro may stand for the declared name, as `cublasDaxpy` does.
  std::optional<NameFamily> Declared = findFamily(plainName(Callee), Source);
  if (Declared)
    Traits.Counterpart = findCounterpart(Slots, Callee, *Declared);
  if (Declared && Library)
    Site.tieShared(Slots, Slots.getSymbolSlot("library:" + Library->Functions));

  auto CanChange = [&](const NameFamily &Written) {
    // A pattern can fit a name whose counterpart does not exist. One that
    // starts with `@` is a helper that the migration defines.
    const std::string &Other = Written.nameFor(otherThan(Source));
    return (Other.starts_with("@") || Text.isKnownName(Other)) &&
           (!Traits.Counterpart ||
            hasSameShape(Slots.Shapes, Callee, *Traits.Counterpart));
  };
  SlotId Name = 0;
  if (IsSettled)
    Name = Slots.getSpelledSlot(Slot::Kind::Name, Token);
  else if (std::optional<NameFamily> Written =
               findFamily(Text.text(Token), Source);
           Written && CanChange(*Written))
    Name = addNameSlot(Slots, Site, *Written);
  else
    Traits.LacksCounterpart = IsLibrary && Declared;
  Traits.IsRenamed = Name != 0;
  Site.Shared = Slots.tie(Name, Site.Shared);
}

const FunctionDecl *findUsableTwin(SlotTable &Slots,
                                   const FunctionDecl &Callee) {
  if (Callee.getPrimaryTemplate() ||
      Slots.Shapes.isSpecialisedForSource(Callee))
    return nullptr;
  const FunctionDecl *Twin = Slots.Shapes.findTwin(Callee);
  return Twin && (takesDoubleSingle(Slots, Callee) ||
                  Slots.followsBuiltInCall())
             ? Twin
             : nullptr;
}

} // namespace

CalleeTraits readCallee(SlotTable &Slots, CallSite &Site) {
  const FunctionDecl &Callee = Site.Callee;
  CalleeTraits Traits;
  Traits.IsLibrary = Slots.isLibrary(Callee) || Callee.isImplicit();
  if (Traits.IsLibrary)
    Traits.Role = roleOf(plainName(Callee));
  readFamilyName(Slots, Site, Traits);
  if (!Traits.IsRenamed) {
    Traits.Twin = findUsableTwin(Slots, Callee);
    Traits.TwinTakesClass = Traits.Twin && takesDoubleSingle(Slots, Callee);
  }
  const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
  Traits.IsMethodOfSourceType =
      Method && Traits.IsLibrary &&
      Slots.Shapes.holdsSource(
          Slots.AST.getCanonicalTagType(Method->getParent()));
  Traits.IsGeneric = Slots.Shapes.isSpecialisedForSource(Callee);

  // An argument's type may choose the function. And `Vec v = 1.0` stops
  // compiling once `Vec` takes a class, since that makes two conversions.
  if (Traits.Twin || Callee.getPrimaryTemplate() || isOverloaded(Callee) ||
      (constructsFromNumber(Callee, Slots.Shapes) &&
       !Slots.followsBuiltInCall()))
    Traits.Need = Match::Exact;
  else if (Site.InBraces)
    Traits.Need = Match::Braced;
  return Traits;
}

bool followsCall(SlotTable &Slots, const CallSite &Site,
                 const CalleeTraits &Traits, std::optional<size_t> Index) {
  // Both overloads may return the same type.
  if (Traits.Twin)
    return Index || !Slots.Shapes.holdsSource(Traits.Twin->getReturnType());
  // `fftwf_cost` returns a double, as `fftw_cost` does.
  if (const FunctionDecl *Other = Traits.Counterpart; Traits.IsRenamed)
    return !Other || (Index && *Index >= Other->getNumParams()) ||
           typeOfPart(Site.Callee, Index) != typeOfPart(*Other, Index);
  return Traits.IsGeneric ? isDependent(Site.Callee, Index)
                          : Traits.IsMethodOfSourceType;
}

} // namespace floatclean::typeflow
