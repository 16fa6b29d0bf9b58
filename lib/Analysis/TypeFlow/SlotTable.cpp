#include "SlotTable.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean::typeflow {

SlotTable::SlotTable(ASTContext &AST, Preprocessor &PP,
                     const ReadingOptions &Options)
    : AST(AST), Options(Options), Text(AST, PP, Options, Result.Files),
      Shapes(Options.Source) {
  if (AST.getLangOpts().CUDA)
    for (const DeviceFunction &Function : findDeviceCode(AST).Functions)
      DeviceFunctions.insert_range(ArrayRef{Function.Decl, Function.Pattern});
}

SlotId SlotTable::add(Slot New) {
  Result.Slots.push_back(std::move(New));
  return Result.Slots.size() - 1;
}

SlotId SlotTable::fresh(Slot::Kind What) {
  return add({.What = What, .Owner = scopeOf(Context)});
}

SlotId SlotTable::symbol(const Twine &Name, Slot::Kind What) {
  std::string Key = Name.str();
  SlotId &Known = Symbols[Key];
  return Known ? Known : Known = add({.What = What, .Symbol = Key});
}

SlotId SlotTable::spelled(Slot::Kind What, Span Where, SlotId Related) {
  ScopeId Owner = scopeOf(Context);

  SlotId &Known = Spelled[Where];
  if (!Known)
    Known =
        add({.What = What, .Where = Where, .Owner = Owner, .Related = Related});
  // In a macro that several functions use, it belongs to none of them.
  ScopeId &First = Result.Slots[Known].Owner;
  if (Result.Scopes[First].Head != Result.Scopes[Owner].Head)
    First = 0;
  return Known;
}

SlotId SlotTable::fixed(SourceLocation Where, const Twine &Reason) {
  SlotId New = fresh();
  pin(New, Where, Reason);
  return New;
}

SlotId SlotTable::tie(SlotId First, SlotId Second) {
  if (First && Second && First != Second)
    Result.Ties.push_back({First, Second});
  return First ? First : Second;
}

void SlotTable::pin(SlotId Kept, SourceLocation Where, const Twine &Reason,
                    StringRef UnlessDefined) {
  if (Kept)
    Result.Pins.push_back(
        {Kept, Text.place(Where), Reason.str(), UnlessDefined.str()});
}

void SlotTable::pinForClass(SlotId Kept, SourceLocation Where,
                            const Twine &Reason) {
  if (Kept)
    Result.Pins.push_back({.Kept = Kept,
                           .Where = Text.place(Where),
                           .Reason = Reason.str(),
                           .OnlyForClass = true});
}

void SlotTable::pinTime(SlotId Kept, SourceLocation Where) {
  if (Kept)
    Result.Pins.push_back(
        {Kept, Text.place(Where), "it holds a time on the host", {}, true});
}

void SlotTable::remark(SlotId Subject, SourceLocation Where,
                       const Twine &Message) {
  Result.Remarks.push_back({Subject, Text.place(Where), Message.str()});
}

bool SlotTable::isLibrary(const Decl &Declared) {
  // Its compiler wrappers name MPI's headers with -I, as if they were the
  // user's.
  const auto *Function = dyn_cast<FunctionDecl>(&Declared);
  bool IsMpi = Function && plainName(*Function).starts_with("MPI_") &&
               Function->isExternC() && !Function->isDefined();
  return IsMpi || isLibraryCode(Declared) ||
         Text.isInHeader(Declared.getLocation());
}

std::string SlotTable::symbolOf(const NamedDecl &Declared) {
  const auto *Function = dyn_cast<FunctionDecl>(&Declared);
  if (Function && patternOf(*Function))
    return symbolOf(*patternOf(*Function));
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  if (Function ? Function->isExternC() : Variable && Variable->isExternC())
    return Declared.getNameAsString();
  std::string Symbol = Declared.getQualifiedNameAsString();
  if (Function)
    Symbol += parameterList(*Function);
  if (!Declared.isExternallyVisible() || Declared.getParentFunctionOrMethod()) {
    Span First = Text.place(Declared.getCanonicalDecl()->getLocation());
    Symbol += Result.Files[First.File] + ":" + std::to_string(First.Offset);
  }
  return Symbol;
}

ScopeId SlotTable::scopeOf(const Decl *Declared) {
  while (Declared && !isa<FunctionDecl, RecordDecl>(Declared))
    Declared = cast_or_null<Decl>(Declared->getDeclContext());
  if (!Declared)
    return 0;
  if (ScopeId Known = Scopes.lookup(Declared))
    return Known;

  const auto &Named = *cast<NamedDecl>(Declared);
  Scope New{.Name = Named.getQualifiedNameAsString(),
            .TypeArguments = typeArgumentsOf(Named),
            .Head = Text.place(Named.getBeginLoc()),
            .Parent = scopeOf(cast<Decl>(Named.getDeclContext())),
            .IsPattern = Named.isTemplated()};
  if (Span Name = Text.place(Named.getLocation());
      Name.File == New.Head.File && Name.Offset > New.Head.Offset)
    New.Head.Length = Name.Offset - New.Head.Offset;
  bool IsSpecialisation = false;
  if (const auto *Function = dyn_cast<FunctionDecl>(Declared)) {
    New.IsFunction = true;
    New.HasBody = Function->doesThisDeclarationHaveABody();
    New.OnDevice = DeviceFunctions.contains(Function);
    New.Symbol = symbolOf(Named);
    New.TypeParameter = Shapes.typeParameterOf(Named);
    IsSpecialisation =
        Function->getTemplateSpecializationKind() == TSK_ExplicitSpecialization;
    if (IsSpecialisation)
      New.Symbol += parameterList(*Function);
    else if (!patternOf(*Function) && !Function->isExternC())
      New.Overload = New.Name + Shapes.swapped(parameterList(*Function));
    New.HasTwin = !New.Overload.empty() && Shapes.findTwin(*Function);
    // Functions that are private to their units collide only within one.
    if (!Named.isExternallyVisible() || Named.getParentFunctionOrMethod())
      New.Overload.clear();
  } else if (const auto *Class =
                 dyn_cast<ClassTemplateSpecializationDecl>(Declared)) {
    IsSpecialisation = Class->isExplicitSpecialization();
  } else if (const auto *Alias =
                 cast<RecordDecl>(Declared)->getTypedefNameForAnonDecl()) {
    New.Name = Alias->getQualifiedNameAsString();
  }
  if (IsSpecialisation && Shapes.isSpecialisedForSource(Named))
    New.HasTwin = Shapes.hasTwinSpecialisation(Named);
  Result.Scopes.push_back(std::move(New));
  return Scopes[Declared] = Result.Scopes.size() - 1;
}

SlotId SlotTable::ofTemplate(const Decl &Declared) {
  const NamedDecl *Template = enclosingTemplate(Declared);
  return Template ? symbol(templateSymbol(Template->getNameAsString(),
                                          Template->getQualifiedNameAsString()))
                  : 0;
}

void SlotTable::instantiate(const Decl &Declared, SlotId Use,
                            SourceLocation Where) {
  const NamedDecl *Template = enclosingTemplate(Declared);
  if (!Use || !Template)
    return;
  if (!isLibrary(*Template)) {
    Result.Instances.push_back({ofTemplate(Declared), Use});
    return;
  }
  StringRef Name = plainName(*Template);
  LibraryRole Role = roleOf(Name);
  if (Role == LibraryRole::Clock)
    pinTime(Use, Where);
  else if (Role == LibraryRole::BuiltInOnly)
    pinForClass(Use, Where, "'" + Name + "' takes only built-in types");
}

/// Gives `b` in `double a, b;` a slot of its own, if the declaration could be
/// split at the comma.
SlotId SlotTable::ofDeclarator(const DeclaratorDecl &Declared) {
  SlotId First = of(Declared.getTypeSourceInfo());
  if (!First || !Result.Slots[First].isWritten() ||
      isa<ParmVarDecl, FunctionDecl>(Declared) || Declared.hasAttrs() ||
      Unsplittable.contains(&Declared) ||
      !Shapes.isSource(elementOf(Declared.getType())))
    return First;
  Span Type = Result.Slots[First].Where;
  Span Begin = Text.bytes(Declared.getBeginLoc(), 0);
  Span Name = Text.bytes(Declared.getLocation(), 0);
  if (!Begin || Name.File != Type.File || Begin.File != Type.File ||
      Begin.Offset > Type.Offset || Name.Offset < Type.end())
    return First;
  StringRef Between =
      Text.text({Type.File, Type.end(), Name.Offset - Type.end()});
  if (!Between.contains(',') || Between.ltrim().starts_with("const") ||
      Between.ltrim().starts_with("volatile"))
    return First;

  std::optional<Token> Before;
  SourceLocation Where = Declared.getLocation();
  do {
    Before = Lexer::findPreviousToken(Where, AST.getSourceManager(),
                                      AST.getLangOpts(), false);
    Where = Before ? Before->getLocation() : SourceLocation();
  } while (Before && Before->isOneOf(tok::star, tok::amp, tok::l_paren));
  if (!Before || Before->isNot(tok::comma))
    return First;
  SlotId Own = spelled(Slot::Kind::Declarator, Text.bytes(Where, 1), First);
  Begin.Length = Type.end() - Begin.Offset;
  Result.Slots[Own].Specifiers = Begin;
  return Own;
}

SlotId SlotTable::of(const NamedDecl &Declared) {
  if (auto Known = DeclSlots.find(&Declared); Known != DeclSlots.end())
    return Known->second;
  DeclSlots[&Declared] = 0;
  llvm::SaveAndRestore<const Decl *> Inside(Context, &Declared);

  QualType Type;
  SlotId Own = 0;
  std::string Symbol;
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Declared)) {
    Type = Alias->getUnderlyingType();
    Own = of(Alias->getTypeSourceInfo());
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&Declared)) {
    Type = Function->getReturnType();
    if (isa<CXXConversionDecl>(Function))
      Own = of(Function->getNameInfo().getNamedTypeInfo());
    else if (FunctionTypeLoc Written = Function->getFunctionTypeLoc())
      Own = of(Written.getReturnLoc());
    else
      Own = of(Function->getTypeSourceInfo());
  } else if (const auto *Object = dyn_cast<DeclaratorDecl>(&Declared)) {
    Type = Object->getType();
    Own = ofDeclarator(*Object);
  }
  if (!Own && !Shapes.hasSlot(Type))
    return 0;
  if (!Own)
    Own = fresh();

  // What a template argument decides differs between instantiations, so only
  // the types that are spelled out meet their redeclarations.
  if (Result.Slots[Own].isWritten() ||
      !Shapes.isSpecialisedForSource(Declared)) {
    const auto *Variable = dyn_cast<VarDecl>(&Declared);
    const auto *Owner = dyn_cast<FunctionDecl>(Declared.getDeclContext());
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Declared)) {
      if (Owner && is_contained(Owner->parameters(), Parameter))
        Symbol = Result.Scopes[scopeOf(Owner)].Symbol + "#" +
                 std::to_string(Parameter->getFunctionScopeIndex());
    } else if (isa<FunctionDecl>(Declared)) {
      Symbol = Result.Scopes[scopeOf(&Declared)].Symbol;
    } else if (Variable && Variable->isLocalExternDecl()) {
      Symbol = Variable->getNameAsString();
    } else if (Variable ? Variable->isFileVarDecl()
                        : isa<FieldDecl>(Declared)) {
      Symbol = symbolOf(Declared);
    }
  }
  if (!Symbol.empty())
    tie(Own, symbol(Symbol));
  return DeclSlots[&Declared] = Own;
}

SlotId SlotTable::ofSignature(const FunctionDecl &Function) {
  SlotId All = of(Function);
  for (const ParmVarDecl *Parameter : Function.parameters())
    All = tie(All, of(*Parameter));
  return All;
}

bool SlotTable::consistsOfSource(QualType Type,
                                 SmallVectorImpl<SlotId> &Fields) {
  return layoutOf(Type, Fields) ||
         (!AST.getBaseElementType(Type)->isPointerType() &&
          Shapes.holdsSource(Type));
}

bool SlotTable::layoutOf(QualType Type, SmallVectorImpl<SlotId> &Fields) {
  Type = AST.getBaseElementType(Type);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || !Record->getDefinition() || isLibrary(*Record))
    return !Type->isPointerType() && Shapes.holdsSource(Type) &&
           !isa_and_nonnull<ClassTemplateSpecializationDecl>(Record);
  Record = Record->getDefinition();
  bool Uniform = !Record->hasAttrs() && !Record->field_empty();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record)) {
    Uniform &= !Class->isPolymorphic();
    for (const CXXBaseSpecifier &Base : Class->bases())
      Uniform &= layoutOf(Base.getType(), Fields);
  }
  for (const FieldDecl *Field : Record->fields()) {
    QualType Element = AST.getBaseElementType(Field->getType());
    Uniform &= layoutOf(Element, Fields);
    if (Element->getPointeeType().isNull() && Shapes.holdsSource(Element))
      Fields.push_back(of(*Field));
  }
  return Uniform;
}

} // namespace floatclean::typeflow
