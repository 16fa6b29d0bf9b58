#include "WrittenTypes.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// Ties together all that it finds.
class SlotFinder : public DynamicRecursiveASTVisitor {
public:
  explicit SlotFinder(SlotTable &Slots) : Slots(Slots) {}

  SlotId Found = 0;

  bool TraverseType(QualType, bool) override { return true; }

  bool TraverseDecl(Decl *Declared) override {
    if (const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(Declared))
      add(Slots.getSlot(*Parameter));
    return true;
  }

  bool TraverseStmt(Stmt *Node) override {
    if (const auto *Inner = dyn_cast_or_null<Expr>(Node))
      Slots.ReadExpression(*Inner);
    return true;
  }

  bool TraverseTypeLoc(TypeLoc Written, bool WithQualifier) override {
    if (!Written)
      return true;
    Written = Written.getUnqualifiedLoc();
    QualType Type = Written.getType();
    if (auto Specialisation = Written.getAs<TemplateSpecializationTypeLoc>())
      return add(readSpecialisation(Specialisation));
    if (Type->isComplexType())
      keepComplexName(Written.getBeginLoc());
    if (!Slots.Shapes.holdsSource(Type))
      return DynamicRecursiveASTVisitor::TraverseTypeLoc(Written,
                                                         WithQualifier);

    if (Written.getAs<BuiltinTypeLoc>())
      return add(readKeyword(Written.getBeginLoc()));
    if (Written.getAs<SubstTemplateTypeParmTypeLoc>() ||
        Written.getAs<InjectedClassNameTypeLoc>())
      return add(Slots.getTemplateSlot(*Slots.Context));
    if (auto Alias = Written.getAs<TypedefTypeLoc>())
      return add(readName(Alias, *Alias.getDecl()));
    if (auto Using = Written.getAs<UsingTypeLoc>())
      return add(readName(Using, *Using.getDecl()->getTargetDecl()));
    if (auto Tag = Written.getAs<TagTypeLoc>())
      return add(readName(Tag, *Tag.getDecl()));
    if (auto Decltype = Written.getAs<DecltypeTypeLoc>())
      return add(Slots.ReadExpression(*Decltype.getUnderlyingExpr()));
    if (auto TypeOf = Written.getAs<TypeOfExprTypeLoc>())
      return add(Slots.ReadExpression(*TypeOf.getUnderlyingExpr()));
    return DynamicRecursiveASTVisitor::TraverseTypeLoc(Written, WithQualifier);
  }

private:
  /// Returns true, which makes the traversal go on.
  bool add(SlotId More) {
    Found = Slots.tie(Found, More);
    return true;
  }

  /// The slot of a token that spells a type of the source precision.
  SlotId readToken(SourceLocation Where, SourceLocation Definition = {}) {
    Span Token = Slots.Text.token(Where);
    StringRef Name = Slots.Text.text(Token);
    if (Slots.Text.isFromEarlierRun(Token))
      return Slots.getSpelledSlot(Slot::Kind::AliasUse, Token);
    std::optional<NameFamily> Family = findFamily(Name, Slots.Options.Source);
    if (!Family || Family->What != NameFamily::Kind::Type)
      return Slots.addPinnedSlot(Where,
                                 Slots.Text.isInHeader(Definition)
                                     ? Concern::OtherType
                                     : Concern::Library,
                                 "its type comes from '" + Name + "'");
    SlotId Id = Slots.getSpelledSlot(Slot::Kind::Type, Token);
    if (Name != keywordOf(Slots.Options.Source))
      Slots.addInstance(getOwnTypeSlot(Slots, Name), Id);
    if (Slots.Text.mayBePasted(Where))
      Slots.pin(Id, Where, Concern::Language,
                "a macro pastes the type's name into another name");
    if (Family->DoubleSingle.empty())
      Slots.pinForClass(Id, Where, "'" + Name + "' has no double-single form");
    return Id;
  }

  /// Tells the review why a name such as `fftw_complex` stays.
  void keepComplexName(SourceLocation Where) {
    Span Token = Slots.Text.token(Where);
    StringRef Name = Slots.Text.text(Token);
    Precision Source = Slots.Options.Source;
    if (Name != keywordOf(Source) && findFamily(Name, Source))
      Slots.pin(Slots.getSpelledSlot(Slot::Kind::Type, Token), Where,
                Concern::Library, "'" + Name + "' is a complex type of C here");
  }

  /// For `double` or an earlier run's type, which may be the body of a macro
  /// such as `REAL`.
  SlotId readKeyword(SourceLocation Where) {
    if (Where.isInvalid())
      return 0;
    Span Use = Slots.Text.aliasUse(Where);
    if (!Use || Slots.Text.isFromEarlierRun(Use))
      return readToken(Where);
    SlotId Definition = 0;
    if (Span Token = Slots.Text.token(Where); Token != Use) {
      // The macro belongs to no function, whichever uses it first.
      const Decl *Using = std::exchange(Slots.Context, nullptr);
      Definition = Slots.getSpelledSlot(Slots.Text.isFromEarlierRun(Token)
                                            ? Slot::Kind::AliasUse
                                            : Slot::Kind::Type,
                                        Token);
      Slots.Context = Using;
      Slots.Result.Declarations.push_back({.Type = Definition,
                                           .Name = Slots.Text.text(Use).str(),
                                           .Where = Token,
                                           .IsAlias = true});
    }
    return Slots.getSpelledSlot(Slot::Kind::AliasUse, Use, Definition);
  }

  /// For the name of a typedef or a class.
  template <class Loc> SlotId readName(Loc Written, const NamedDecl &Named) {
    if (SlotId Outer = readTypeArguments(Slots, {}, Written.getQualifierLoc()))
      return Outer;
    if (Slots.Shapes.isSource(Written.getType()) &&
        Slots.Text.isFromEarlierRun(Slots.Text.token(Written.getNameLoc())))
      return readKeyword(Written.getNameLoc());
    if (Slots.isLibrary(Named))
      return readToken(Written.getNameLoc(), Named.getLocation());
    if (!isa<TypedefNameDecl>(Named))
      return Slots.getTemplateSlot(Named);
    // Each use of a plain alias can keep its type on its own.
    SlotId Definition = Slots.getSlot(Named);
    QualType Type = cast<TypedefNameDecl>(Named).getUnderlyingType();
    Span Use = Written.getQualifierLoc()
                   ? Slots.Text.range(Written.getSourceRange())
                   : Slots.Text.token(Written.getNameLoc());
    if (!Slots.Shapes.isSource(Type) || Type.hasQualifiers() ||
        !Slots.isWritten(Definition) ||
        !Slots.Text.text(Use).ends_with(Named.getName()))
      return Definition;
    return Slots.getSpelledSlot(Slot::Kind::AliasUse, Use, Definition);
  }

  SlotId readSpecialisation(TemplateSpecializationTypeLoc Written) {
    const TemplateDecl *Template =
        Written.getTypePtr()->getTemplateName().getAsTemplateDecl();
    SourceLocation Where = Written.getTemplateNameLoc();
    SmallVector<TemplateArgumentLoc> Arguments;
    for (unsigned I = 0; I < Written.getNumArgs(); ++I)
      Arguments.push_back(Written.getArgLoc(I));
    // `is_same<T, double>` asks about double, whatever the program uses.
    if (Template && roleOf(plainName(*Template)) == LibraryRole::TypeTest) {
      for (const TemplateArgumentLoc &Argument : Arguments)
        if (SlotId Tested = readTypeArguments(Slots, Argument);
            Slots.Result.Slots[Tested].What == Slot::Kind::Type)
          Slots.pin(Tested, Where, Concern::Language,
                    "it is compared with another type");
        else if (Tested)
          Slots.TestedTypes.push_back(Tested);
      return 0;
    }
    SlotId Id = readTypeArguments(Slots, Arguments, Written.getQualifierLoc());
    if (!Template || !Template->getTemplatedDecl())
      return Id;
    const NamedDecl &Pattern = *Template->getTemplatedDecl();
    if (isa<TypedefNameDecl>(Pattern) && !Slots.isLibrary(Pattern))
      Id = Slots.tie(Id, Slots.getSlot(Pattern));
    if (!Id && Slots.Shapes.holdsSource(Written.getType()))
      return Slots.isLibrary(Pattern)
                 ? Slots.addPinnedSlot(Where, Concern::Library,
                                       "it is the default type of '" +
                                           plainName(Pattern) + "'")
                 : Slots.getTemplateSlot(Pattern);
    if (Slots.isLibrary(Pattern) &&
        plainName(Pattern).ends_with("_distribution"))
      noteDistribution(Id, Where);
    Slots.instantiate(Pattern, Id, Where);
    return Id;
  }

  /// A distribution of floats takes fewer bits from its engine for each number.
  void noteDistribution(SlotId Id, SourceLocation Where) {
    constexpr StringRef Reason =
        "it draws other random numbers at the other precision";
    if (Slots.isOnDevice())
      Slots.addRemark(Id, Where, Reason);
    else
      Slots.pin(Id, Where, Concern::Library, Reason);
  }

  SlotTable &Slots;
};

} // namespace

SlotId getOwnTypeSlot(SlotTable &Slots, StringRef Name) {
  return Slots.getSymbolSlot("own:" + Name);
}

SlotId readType(SlotTable &Slots, TypeLoc Written) {
  SlotFinder Finder(Slots);
  Finder.TraverseTypeLoc(Written, true);
  return Finder.Found;
}

SlotId readType(SlotTable &Slots, const TypeSourceInfo *Written) {
  return Written ? readType(Slots, Written->getTypeLoc()) : 0;
}

SlotId readTypeArguments(SlotTable &Slots,
                         ArrayRef<TemplateArgumentLoc> Arguments,
                         NestedNameSpecifierLoc Qualifier) {
  SlotId All = Qualifier ? readType(Slots, Qualifier.getAsTypeLoc()) : 0;
  for (const TemplateArgumentLoc &Argument : Arguments) {
    if (Argument.getArgument().getKind() == TemplateArgument::Type)
      All = Slots.tie(All, readType(Slots, Argument.getTypeSourceInfo()));
    else if (Argument.getArgument().getKind() == TemplateArgument::Expression)
      Slots.ReadExpression(*Argument.getSourceExpression());
  }
  return All;
}

} // namespace floatclean::typeflow
