// Finds the slots in a type as it is written.

#include "SlotTable.h"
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
      add(Slots.of(*Parameter));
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
      return add(ofSpecialisation(Specialisation));
    if (!Slots.Shapes.holdsSource(Type))
      return DynamicRecursiveASTVisitor::TraverseTypeLoc(Written,
                                                         WithQualifier);

    if (Written.getAs<BuiltinTypeLoc>())
      return add(ofKeyword(Written.getBeginLoc()));
    if (Written.getAs<SubstTemplateTypeParmTypeLoc>() ||
        Written.getAs<InjectedClassNameTypeLoc>())
      return add(Slots.ofTemplate(*Slots.Context));
    if (auto Alias = Written.getAs<TypedefTypeLoc>())
      return add(ofName(Alias, *Alias.getDecl()));
    if (auto Using = Written.getAs<UsingTypeLoc>())
      return add(ofName(Using, *Using.getDecl()->getTargetDecl()));
    if (auto Tag = Written.getAs<TagTypeLoc>())
      return add(ofName(Tag, *Tag.getDecl()));
    if (auto Decltype = Written.getAs<DecltypeTypeLoc>())
      return add(Slots.ReadExpression(*Decltype.getUnderlyingExpr()));
    if (auto TypeOf = Written.getAs<TypeOfExprTypeLoc>())
      return add(Slots.ReadExpression(*TypeOf.getUnderlyingExpr()));
    return DynamicRecursiveASTVisitor::TraverseTypeLoc(Written, WithQualifier);
  }

private:
  bool add(SlotId More) {
    Found = Slots.tie(Found, More);
    return true;
  }

  /// The slot of a token that spells a type of the source precision.
  SlotId ofToken(SourceLocation Where) {
    Span Token = Slots.Text.token(Where);
    StringRef Name = Slots.Text.text(Token);
    if (Slots.Text.isSettled(Token))
      return Slots.spelled(Slot::Kind::AliasUse, Token);
    std::optional<NameFamily> Family = findFamily(Name, Slots.Options.Source);
    if (!Family || Family->What != NameFamily::Kind::Type)
      return Slots.fixed(Where, "its type comes from '" + Name + "'");
    SlotId Own = Slots.spelled(Slot::Kind::Type, Token);
    if (Slots.Text.mayBePasted(Where))
      Slots.pin(Own, Where, "a macro pastes the type's name into another name");
    if (Family->DoubleSingle.empty())
      Slots.pinForClass(Own, Where, "'" + Name + "' has no double-single form");
    return Own;
  }

  SlotId ofKeyword(SourceLocation Where) {
    if (Where.isInvalid())
      return 0;
    Span Use = Slots.Text.aliasUse(Where);
    if (!Use || Slots.Text.isSettled(Use))
      return ofToken(Where);
    SlotId Definition = 0;
    if (Span Token = Slots.Text.token(Where); Token != Use) {
      // The macro belongs to no function, whichever uses it first.
      const Decl *Using = std::exchange(Slots.Context, nullptr);
      Definition = Slots.spelled(Slot::Kind::Type, Token);
      Slots.Context = Using;
      Slots.Result.Declarations.push_back(
          {Definition, Slots.Text.text(Use).str(), Token});
    }
    return Slots.spelled(Slot::Kind::AliasUse, Use, Definition);
  }

  template <class Loc> SlotId ofName(Loc Written, const NamedDecl &Named) {
    if (SlotId Outer = Slots.of(Written.getQualifierLoc(), {}))
      return Outer;
    if (Slots.isLibrary(Named))
      return ofToken(Written.getNameLoc());
    if (!isa<TypedefNameDecl>(Named))
      return Slots.ofTemplate(Named);
    // Each use of a plain alias can keep its type on its own.
    SlotId Definition = Slots.of(Named);
    QualType Type = cast<TypedefNameDecl>(Named).getUnderlyingType();
    Span Use = Written.getQualifierLoc()
                   ? Slots.Text.range(Written.getSourceRange())
                   : Slots.Text.token(Written.getNameLoc());
    if (!Slots.Shapes.isSource(Type) || Type.hasQualifiers() ||
        !Slots.Result.Slots[Definition].isWritten() ||
        !Slots.Text.text(Use).ends_with(Named.getName()))
      return Definition;
    return Slots.spelled(Slot::Kind::AliasUse, Use, Definition);
  }

  SlotId ofSpecialisation(TemplateSpecializationTypeLoc Written) {
    const TemplateDecl *Template =
        Written.getTypePtr()->getTemplateName().getAsTemplateDecl();
    SourceLocation Where = Written.getTemplateNameLoc();
    SmallVector<TemplateArgumentLoc> Arguments;
    for (unsigned I = 0; I < Written.getNumArgs(); ++I)
      Arguments.push_back(Written.getArgLoc(I));
    if (Template && roleOf(plainName(*Template)) == LibraryRole::TypeTest) {
      for (const TemplateArgumentLoc &Argument : Arguments)
        if (SlotId Tested = Slots.of({}, Argument);
            Slots.Result.Slots[Tested].What == Slot::Kind::Type)
          Slots.pin(Tested, Where, "it is compared with another type");
      return 0;
    }
    SlotId Own = Slots.of(Written.getQualifierLoc(), Arguments);
    if (!Template || !Template->getTemplatedDecl())
      return Own;
    const NamedDecl &Pattern = *Template->getTemplatedDecl();
    if (isa<TypedefNameDecl>(Pattern) && !Slots.isLibrary(Pattern))
      Own = Slots.tie(Own, Slots.of(Pattern));
    if (!Own && Slots.Shapes.holdsSource(Written.getType()))
      return Slots.isLibrary(Pattern)
                 ? Slots.fixed(Where, "it is the default type of '" +
                                          plainName(Pattern) + "'")
                 : Slots.ofTemplate(Pattern);
    Slots.instantiate(Pattern, Own, Where);
    return Own;
  }

  SlotTable &Slots;
};

} // namespace

SlotId SlotTable::of(TypeLoc Written) {
  SlotFinder Finder(*this);
  Finder.TraverseTypeLoc(Written, true);
  return Finder.Found;
}

SlotId SlotTable::of(const TypeSourceInfo *Written) {
  return Written ? of(Written->getTypeLoc()) : 0;
}

SlotId SlotTable::of(NestedNameSpecifierLoc Qualifier,
                     ArrayRef<TemplateArgumentLoc> Arguments) {
  SlotId All = Qualifier ? of(Qualifier.getAsTypeLoc()) : 0;
  for (const TemplateArgumentLoc &Argument : Arguments) {
    if (Argument.getArgument().getKind() == TemplateArgument::Type)
      All = tie(All, of(Argument.getTypeSourceInfo()));
    else if (Argument.getArgument().getKind() == TemplateArgument::Expression)
      ReadExpression(*Argument.getSourceExpression());
  }
  return All;
}

} // namespace floatclean::typeflow
