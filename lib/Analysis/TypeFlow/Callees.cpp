#include "Callees.h"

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

/// The slot of the callee's name, if it has another name at the other
/// precision; else 0.
SlotId readFamilyName(SlotTable &Slots, const CallSite &Site) {
  const FunctionDecl &Callee = Site.Callee;
  SpanFinder &Text = Slots.Text;
  if (isa<CXXMethodDecl>(Callee) || Callee.getPrimaryTemplate())
    return 0;
  Span Token = Text.token(Site.NameLoc);
  if (Text.isFromEarlierRun(Token))
    return Slots.getSpelledSlot(Slot::Kind::Name, Token);
  if (!Slots.isLibrary(Callee) && Callee.isDefined())
    return 0;
  std::optional<NameFamily> Family =
      findFamily(Text.text(Token), Slots.Options.Source);
  if (!Family || !Slots.Shapes.holdsSource(Callee.getType()))
    return 0;
  // A pattern can fit a name whose counterpart does not exist. One that starts
  // with `@` is a helper that the migration defines.
  const std::string &Other = Family->nameFor(otherThan(Slots.Options.Source));
  if (!Other.starts_with("@") && !Text.isKnownName(Other))
    return 0;
  if (Family->What == NameFamily::Kind::Math)
    Token = Text.calleeName(Site.Call);
  bool LacksClass = Family->DoubleSingle.empty();
  if (LacksClass && !Slots.followsBuiltInCall())
    return 0;
  SlotId Name = Slots.getSpelledSlot(Slot::Kind::Name, Token);
  if (LacksClass)
    Slots.pinForClass(Name, Site.NameLoc,
                      quotedName(Callee) + " has no double-single form");
  if (Family->drawsRandomNumbers())
    Slots.addRemark(
        Name, Site.NameLoc,
        quotedName(Callee) +
            " may draw another sequence of numbers at the other precision");
  return Name;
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
  if (SlotId Name = readFamilyName(Slots, Site)) {
    Traits.IsRenamed = true;
    Site.Shared = Slots.tie(Name, Site.Shared);
  } else {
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
  if (Traits.IsRenamed)
    return true;
  return Traits.IsGeneric ? isDependent(Site.Callee, Index)
                          : Traits.IsMethodOfSourceType;
}

} // namespace floatclean::typeflow
