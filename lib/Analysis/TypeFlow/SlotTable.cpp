#include "SlotTable.h"
#include "Variables.h"
#include "WrittenTypes.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

/// The type that a declaration's slot stands for; null if it has none.
QualType typeOf(const NamedDecl &Declared) {
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Declared))
    return Alias->getUnderlyingType();
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared))
    return Function->getReturnType();
  const auto *Object = dyn_cast<DeclaratorDecl>(&Declared);
  return Object ? Object->getType() : QualType();
}

/// The comma before `b` in `double a, *b;`. Invalid for a first declarator.
SourceLocation commaBefore(const DeclaratorDecl &Declared) {
  const ASTContext &AST = Declared.getASTContext();
  SourceLocation Where = Declared.getLocation();
  while (std::optional<Token> Before = Lexer::findPreviousToken(
             Where, AST.getSourceManager(), AST.getLangOpts(),
             /*IncludeComments=*/false)) {
    Where = Before->getLocation();
    if (!Before->isOneOf(tok::star, tok::amp, tok::l_paren))
      return Before->is(tok::comma) ? Where : SourceLocation();
  }
  return {};
}

} // namespace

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

SlotId SlotTable::addSlot(Slot::Kind What) {
  return add({.What = What, .Owner = getScope(Context)});
}

SlotId SlotTable::getSymbolSlot(const Twine &Name, Slot::Kind What) {
  std::string Key = Name.str();
  SlotId &Known = Symbols[Key];
  if (!Known)
    Known = add({.What = What, .Symbol = Key});
  return Known;
}

SlotId SlotTable::getSpelledSlot(Slot::Kind What, Span Where, SlotId Related) {
  ScopeId Owner = getScope(Context);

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

SlotId SlotTable::addPinnedSlot(SourceLocation Where, Concern Why,
                                const Twine &Reason) {
  SlotId New = addSlot();
  pin(New, Where, Why, Reason);
  return New;
}

SlotId SlotTable::tie(SlotId First, SlotId Second) {
  assert(First < Result.Slots.size() && Second < Result.Slots.size() &&
         "slots are of this reading");
  if (First && Second && First != Second)
    Result.Ties.push_back({First, Second});
  return First ? First : Second;
}

void SlotTable::pin(SlotId Kept, SourceLocation Where, Concern Why,
                    const Twine &Reason, StringRef UnlessDefined) {
  if (Kept)
    Result.Pins.push_back(
        {Kept, Text.place(Where), Why, Reason.str(), UnlessDefined.str()});
}

void SlotTable::pinUnlessDefined(SlotId Kept, SourceLocation Where,
                                 const NamedDecl &Declared, StringRef Symbol) {
  pin(Kept, Where, Concern::OutsideCode,
      quotedName(Declared) + " is defined outside the project", Symbol);
}

void SlotTable::pinForClass(SlotId Kept, SourceLocation Where,
                            const Twine &Reason) {
  pin(Kept, Where, Concern::NoClass, Reason);
}

void SlotTable::pinTime(SlotId Kept, SourceLocation Where) {
  pin(Kept, Where, Concern::Time, "it holds a time on the host");
}

void SlotTable::pinTypesSince(SlotId First, SourceLocation Where, Concern Why,
                              const Twine &Reason) {
  for (SlotId New = First; New < Result.Slots.size(); ++New)
    if (Result.Slots[New].What == Slot::Kind::Type)
      pin(New, Where, Why, Reason);
}

void SlotTable::addRemark(SlotId Subject, SourceLocation Where,
                          const Twine &Message, bool Once) {
  Result.Remarks.push_back(
      {Subject, Text.place(Where), Concern::Behaviour, Message.str(), Once});
}

void SlotTable::addDeclaration(const NamedDecl &Declared, SlotId Type) {
  if (!Type || Declared.isImplicit() || !isWritten(Type))
    return;
  Result.Declarations.push_back(
      {.Type = Type,
       .Name = Declared.getNameAsString(),
       .Where = Text.place(Declared.getLocation()),
       .Owner = getScope(&Declared),
       .OnDevice = isDeviceVariable(Declared),
       .IsAlias = isa<TypedefNameDecl>(Declared),
       .IsArray = !Shapes.isSource(typeOf(Declared).getNonReferenceType())});
}

void SlotTable::addInstance(SlotId Generic, SlotId Use, SlotId Call) {
  if (Generic && Use)
    Result.Instances.push_back({Generic, Use, Call});
}

bool SlotTable::isLibrary(const Decl &Declared) {
  // A project's stand-in for MPI is called as the library is.
  const auto *Function = dyn_cast<FunctionDecl>(&Declared);
  bool IsMpi = Function && plainName(*Function).starts_with("MPI_") &&
               ((Function->isExternC() && !Function->isDefined()) ||
                takesMpiData(*Function));
  return IsMpi || MpiStub.contains(Declared.getCanonicalDecl()) ||
         isInLibraryHeader(Declared) || Text.isInHeader(Declared.getLocation());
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
  // Another unit may have its own `static` thing of this name.
  if (!Declared.isExternallyVisible() || Declared.getParentFunctionOrMethod()) {
    Span First = Text.place(Declared.getCanonicalDecl()->getLocation());
    Symbol += Result.Files[First.File] + ":" + std::to_string(First.Offset);
  }
  return Symbol;
}

ScopeId SlotTable::getScope(const Decl *Declared) {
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
            .Parent = getScope(cast<Decl>(Named.getDeclContext())),
            .IsPattern = Named.isTemplated()};
  if (Span Name = Text.place(Named.getLocation());
      Name.File == New.Head.File && Name.Offset > New.Head.Offset)
    New.Head.Length = Name.Offset - New.Head.Offset;
  const auto *Function = dyn_cast<FunctionDecl>(Declared);
  if (Function)
    describeFunction(*Function, New);
  else if (const auto *Alias =
               cast<RecordDecl>(Declared)->getTypedefNameForAnonDecl())
    New.Name = Alias->getQualifiedNameAsString();
  if (isExplicitSpecialisation(Named) && Shapes.isSpecialisedForSource(Named))
    New.HasTwin = Shapes.hasTwinSpecialisation(Named);
  Result.Scopes.push_back(std::move(New));
  return Scopes[Declared] = Result.Scopes.size() - 1;
}

void SlotTable::describeFunction(const FunctionDecl &Function, Scope &New) {
  New.IsFunction = true;
  New.HasBody = Function.doesThisDeclarationHaveABody();
  New.OnDevice = DeviceFunctions.contains(&Function);
  New.Symbol = symbolOf(Function);
  New.TypeParameter = Shapes.typeParameterOf(Function);
  if (isExplicitSpecialisation(Function))
    New.Symbol += parameterList(Function);
  else if (!patternOf(Function) && !Function.isExternC())
    New.Overload = New.Name + Shapes.swapped(parameterList(Function));
  New.HasTwin = !New.Overload.empty() && Shapes.findTwin(Function);
  // Functions that are private to their units collide only within one.
  if (!Function.isExternallyVisible() || Function.getParentFunctionOrMethod())
    New.Overload.clear();
}

SlotId SlotTable::getDynamicSharedSlot(const FunctionDecl &Function) {
  return getSymbolSlot("shared:" + plainName(Function));
}

SlotId SlotTable::getTemplateSlot(const Decl &Declared) {
  const NamedDecl *Template = enclosingTemplate(Declared);
  return Template ? getSymbolSlot(
                        templateSymbol(Template->getNameAsString(),
                                       Template->getQualifiedNameAsString()))
                  : 0;
}

void SlotTable::instantiate(const Decl &Declared, SlotId Use,
                            SourceLocation Where, SlotId Call) {
  const NamedDecl *Template = enclosingTemplate(Declared);
  if (!Use || !Template)
    return;
  if (!isLibrary(*Template)) {
    addInstance(getTemplateSlot(Declared), Use, Call);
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
SlotId SlotTable::getDeclaratorSlot(const DeclaratorDecl &Declared) {
  SlotId First = readType(*this, Declared.getTypeSourceInfo());
  if (!First || !isWritten(First) || isa<ParmVarDecl, FunctionDecl>(Declared) ||
      Declared.hasAttrs() || LoopVariables.contains(&Declared) ||
      !Shapes.isSource(elementOf(Declared.getType())))
    return First;
  Span Type = Result.Slots[First].Where;
  Span Begin = Text.bytes(Declared.getBeginLoc(), 0);
  Span Name = Text.bytes(Declared.getLocation(), 0);
  if (!Begin || Name.File != Type.File || Begin.File != Type.File ||
      Begin.Offset > Type.Offset || Name.Offset < Type.end())
    return First;
  // A qualifier after the type would be lost from the second declaration.
  StringRef Between =
      Text.text({Type.File, Type.end(), Name.Offset - Type.end()});
  if (!Between.contains(',') || Between.ltrim().starts_with("const") ||
      Between.ltrim().starts_with("volatile"))
    return First;

  SourceLocation Comma = commaBefore(Declared);
  if (Comma.isInvalid())
    return First;
  SlotId Separate =
      getSpelledSlot(Slot::Kind::Declarator, Text.bytes(Comma, 1), First);
  Begin.Length = Type.end() - Begin.Offset;
  Result.Slots[Separate].Specifiers = Begin;
  return Separate;
}

SlotId SlotTable::readWrittenType(const NamedDecl &Declared) {
  if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Declared))
    return readType(*this, Alias->getTypeSourceInfo());
  if (const auto *Conversion = dyn_cast<CXXConversionDecl>(&Declared))
    return readType(*this, Conversion->getNameInfo().getNamedTypeInfo());
  if (const auto *Function = dyn_cast<FunctionDecl>(&Declared)) {
    if (FunctionTypeLoc Written = Function->getFunctionTypeLoc())
      return readType(*this, Written.getReturnLoc());
    return readType(*this, Function->getTypeSourceInfo());
  }
  const auto *Object = dyn_cast<DeclaratorDecl>(&Declared);
  return Object ? getDeclaratorSlot(*Object) : 0;
}

/// The symbol through which a declaration meets the others of the same thing,
/// as a prototype's parameter meets the definition's. Empty if it has no
/// others.
std::string SlotTable::redeclarationSymbolOf(const NamedDecl &Declared) {
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(&Declared)) {
    // A parameter of a function pointer's type belongs to no function.
    const auto *Owner = dyn_cast<FunctionDecl>(Declared.getDeclContext());
    if (!Owner || !is_contained(Owner->parameters(), Parameter))
      return "";
    return Result.Scopes[getScope(Owner)].Symbol + "#" +
           std::to_string(Parameter->getFunctionScopeIndex());
  }
  if (isa<FunctionDecl>(Declared))
    return Result.Scopes[getScope(&Declared)].Symbol;
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  if (Variable && Variable->isLocalExternDecl())
    return Variable->getNameAsString();
  if (isa<FieldDecl>(Declared) || (Variable && Variable->isFileVarDecl()))
    return symbolOf(Declared);
  return "";
}

SlotId SlotTable::getSlot(const NamedDecl &Declared) {
  // The 0 ends a recursion, should the type mention the declaration itself.
  if (auto [Known, IsNew] = DeclSlots.try_emplace(&Declared, 0); !IsNew)
    return Known->second;
  llvm::SaveAndRestore<const Decl *> Inside(Context, &Declared);

  SlotId Id = readWrittenType(Declared);
  if (!Id && !Shapes.hasSlot(typeOf(Declared)))
    return 0;
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  // Kernels that use the same name for it do not share it.
  if (!Id && Variable && isDynamicSharedMemory(*Variable) &&
      isByteMemory(Variable->getType()))
    return 0;
  if (!Id) {
    Id = addSlot();
    Result.Slots[Id].IsStored = isRawMemory(typeOf(Declared)) &&
                                (isa<FieldDecl>(Declared) ||
                                 (Variable && Variable->hasGlobalStorage()));
  }

  // What a template argument decides differs between instantiations, so only
  // the types that are spelled out meet their redeclarations.
  if (isWritten(Id) || !Shapes.isSpecialisedForSource(Declared))
    if (std::string Symbol = redeclarationSymbolOf(Declared); !Symbol.empty())
      tie(Id, getSymbolSlot(Symbol));
  return DeclSlots[&Declared] = Id;
}

SlotId SlotTable::tieSignature(const FunctionDecl &Function) {
  SlotId All = getSlot(Function);
  for (const ParmVarDecl *Parameter : Function.parameters())
    All = tie(All, getSlot(*Parameter));
  return All;
}

} // namespace floatclean::typeflow
