// Declarations and statements.

#include "FlowReader.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

bool livesOnDevice(const Decl &Declared) {
  const auto *Constant = Declared.getAttr<CUDAConstantAttr>();
  return isa<VarDecl>(Declared) && (Declared.hasAttr<CUDADeviceAttr>() ||
                                    Declared.hasAttr<CUDASharedAttr>() ||
                                    (Constant && !Constant->isImplicit()));
}

std::string notDefined(const NamedDecl &Declared) {
  return "'" + Declared.getNameAsString() + "' is defined outside the project";
}

/// For a parameter of an explicit specialisation, or with none its result: the
/// same in the template, unless a template argument decides its type there.
const NamedDecl *spelledInPrimary(const FunctionDecl &Function,
                                  const ParmVarDecl *Parameter) {
  const FunctionDecl *Primary = patternOf(Function);
  if (!Primary || Primary->getNumParams() != Function.getNumParams() ||
      Function.getTemplateSpecializationKind() != TSK_ExplicitSpecialization)
    return nullptr;
  if (!Parameter)
    return Primary->getReturnType()->isDependentType() ? nullptr : Primary;
  Parameter = Primary->getParamDecl(Parameter->getFunctionScopeIndex());
  return Parameter->getType()->isDependentType() ? nullptr : Parameter;
}

} // namespace

bool isNamedConstant(const VarDecl &Variable) {
  const Expr *Value = Variable.getAnyInitializer();
  return Value && !isa<ParmVarDecl>(Variable) && !livesOnDevice(Variable) &&
         Variable.getType().isConstQualified() &&
         Variable.getType()->isRealFloatingType() &&
         !Value->isValueDependent() &&
         Value->isEvaluatable(Variable.getASTContext());
}

FlowReader::FlowReader(SlotTable &Slots)
    : Slots(Slots), Shapes(Slots.Shapes), Text(Slots.Text),
      Options(Slots.Options) {
  Slots.ReadExpression = [this](const Expr &Node) { return object(Node); };
}

void FlowReader::declaration(const Decl &Declared) {
  if ((!isa<TranslationUnitDecl>(Declared) && Slots.isLibrary(Declared)) ||
      !Read.insert(&Declared).second)
    return;
  llvm::SaveAndRestore<const Decl *> Inside(Slots.Context, &Declared);
  auto ReadAll = [&](const auto &Declarations) {
    // Copied, since reading may load more of them from a precompiled header.
    for (const Decl *Inner : SmallVector<const Decl *>(Declarations))
      declaration(*Inner);
  };

  if (const auto *Template = dyn_cast<TemplateDecl>(&Declared)) {
    if (!Template->getTemplatedDecl())
      return;
    templateDefaults(*Template);
    declaration(*Template->getTemplatedDecl());
    if (const auto *Function = dyn_cast<FunctionTemplateDecl>(Template))
      ReadAll(Function->specializations());
    else if (const auto *Class = dyn_cast<ClassTemplateDecl>(Template))
      ReadAll(Class->specializations());
    else if (const auto *Variable = dyn_cast<VarTemplateDecl>(Template))
      ReadAll(Variable->specializations());
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&Declared)) {
    function(*Function);
  } else if (const auto *Record = dyn_cast<RecordDecl>(&Declared)) {
    record(*Record);
    ReadAll(Record->decls());
  } else if (const auto *Variable = dyn_cast<VarDecl>(&Declared)) {
    variable(*Variable, Variable->getInit());
  } else if (const auto *Field = dyn_cast<FieldDecl>(&Declared)) {
    if (!Field->isImplicit())
      variable(*Field, Field->getInClassInitializer());
  } else if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Declared)) {
    list(*Alias, Slots.of(*Alias));
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&Declared)) {
    if (Friend->getFriendDecl())
      declaration(*Friend->getFriendDecl());
  } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(&Declared)) {
    size_t Before = Slots.Result.Slots.size();
    discard(*Assertion->getAssertExpr());
    for (size_t New = Before; New < Slots.Result.Slots.size(); ++New)
      if (Slots.Result.Slots[New].What == Slot::Kind::Type)
        Slots.pin(New, Declared.getLocation(), "a static_assert tests it");
  } else if (const auto *Inner = dyn_cast<DeclContext>(&Declared)) {
    ReadAll(Inner->decls());
  }
}

void FlowReader::templateDefaults(const TemplateDecl &Template) {
  for (const NamedDecl *Parameter : *Template.getTemplateParameters())
    if (const auto *Type = dyn_cast<TemplateTypeParmDecl>(Parameter);
        Type && Type->hasDefaultArgument())
      Slots.tie(Slots.of({}, Type->getDefaultArgument()),
                Slots.ofTemplate(*Template.getTemplatedDecl()));
}

void FlowReader::list(const NamedDecl &Declared, SlotId Own) {
  if (Own && !Declared.isImplicit() && Slots.Result.Slots[Own].isWritten())
    Slots.Result.Declarations.push_back(
        {Own, Declared.getNameAsString(), Text.place(Declared.getLocation()),
         Slots.scopeOf(&Declared), livesOnDevice(Declared)});
}

void FlowReader::signature(const FunctionDecl &Function) {
  const Scope Own = Slots.Result.Scopes[Slots.scopeOf(&Function)];
  if (Own.HasBody || Function.isPureVirtual() || Function.isDeleted())
    Slots.Result.DefinedSymbols.push_back(Own.Symbol);
  // Device code is never in a binary library that nothing calls.
  bool MayBeOutside =
      !Function.isDefined() && !Function.isTemplated() &&
      !patternOf(Function) &&
      (Function.isReferenced() || !(Function.hasAttr<CUDADeviceAttr>() ||
                                    Function.hasAttr<CUDAGlobalAttr>()));
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext());
  bool Specialises =
      (Function.getTemplateSpecializationKind() == TSK_ExplicitSpecialization ||
       (Class && Class->isExplicitSpecialization())) &&
      Shapes.isSpecialisedForSource(Function);
  bool HasTwin = Own.HasTwin || Slots.Result.Scopes[Own.Parent].HasTwin;

  auto ReadPart = [&](const NamedDecl &Part) {
    SlotId Slot = Slots.of(Part);
    list(Part, Slot);
    const auto *Parameter = dyn_cast<ParmVarDecl>(&Part);
    if (MayBeOutside &&
        !(Parameter && hasRole(Parameter->getType(), LibraryRole::TagType)))
      Slots.pin(Slot, Function.getLocation(), notDefined(Function), Own.Symbol);
    if (const NamedDecl *Primary = spelledInPrimary(Function, Parameter))
      Slots.tie(Slot, Slots.of(*Primary));
    else if (Specialises && !HasTwin)
      Slots.tie(Slot, Slots.ofTemplate(Function));
    else if (Function.isTemplated() && Slots.Result.Slots[Slot].isWritten())
      Slots.Result.TemplateParts.push_back({Slots.ofTemplate(Function), Slot});
    return Slot;
  };
  ReadPart(Function);
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    SlotId Slot = ReadPart(*Parameter);
    if (Parameter->hasDefaultArg() && !Parameter->hasUnparsedDefaultArg() &&
        !Parameter->hasUninstantiatedDefaultArg())
      bind(*Parameter->getDefaultArg(), Parameter->getType(), Slot);
  }
  if (const auto *Arguments = Function.getTemplateSpecializationArgsAsWritten();
      Arguments && Specialises)
    Slots.tie(Slots.of({}, Arguments->arguments()),
              HasTwin ? 0 : Slots.ofTemplate(Function));
  if (Specialises && HasTwin)
    Slots.pinForClass(Slots.ofTemplate(Function), Function.getLocation(),
                      "it is specialised only for float and double");

  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    for (const CXXMethodDecl *Base : Method->overridden_methods()) {
      auto Inherit = [&](const NamedDecl &Mine, const NamedDecl &Theirs) {
        if (Slots.isLibrary(*Base))
          Slots.pin(Slots.of(Mine), Method->getLocation(),
                    "it overrides a library's function");
        else
          Slots.tie(Slots.of(Mine), Slots.of(Theirs));
      };
      Inherit(*Method, *Base);
      for (auto [Mine, Theirs] : zip(Method->parameters(), Base->parameters()))
        Inherit(*Mine, *Theirs);
    }
}

void FlowReader::function(const FunctionDecl &Function) {
  if (Function.isImplicit())
    return;
  signature(Function);
  if (!Function.doesThisDeclarationHaveABody() || Function.isDefaulted())
    return;
  if (Function.getReturnType()->getContainedAutoType() &&
      Shapes.isSpecialisedForSource(Function))
    Slots.tie(Slots.of(Function), Slots.ofTemplate(Function));
  if (Function.getBody() &&
      any_of(Function.parameters(),
             [](const ParmVarDecl *P) {
               return elementOf(P->getType())->isCharType();
             }) &&
      !readsBytes(*Function.getBody()))
    Slots.Result.DefinedSymbols.push_back(
        passesOnSymbol(Slots.symbolOf(Function)));
  llvm::SaveAndRestore Inside(CurrentFunction, &Function);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits()) {
      if (!Initializer->isWritten())
        continue;
      if (const FieldDecl *Field = Initializer->getAnyMember()) {
        assignInteger(*Field, *Initializer->getInit());
        bind(*Initializer->getInit(), Field->getType(), Slots.of(*Field));
      } else {
        Slots.tie(Slots.of(Initializer->getTypeSourceInfo()),
                  object(*Initializer->getInit()));
      }
    }
  statement(Function.getBody());
}

void FlowReader::record(const RecordDecl &Record) {
  const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
  if (const auto *Special = dyn_cast<ClassTemplateSpecializationDecl>(&Record);
      Special && Special->isExplicitSpecialization() &&
      Special->getTemplateArgsAsWritten()) {
    SlotId Own = Slots.of({}, Special->getTemplateArgsAsWritten()->arguments());
    // A use reaches the members through the template's argument.
    for (const Decl *Member : Record.decls())
      if (Own && isa<TypedefNameDecl, FieldDecl>(Member))
        Slots.tie(Own, Slots.of(*llvm::cast<NamedDecl>(Member)));
    if (!Slots.Result.Scopes[Slots.scopeOf(&Record)].HasTwin)
      Slots.tie(Own, Slots.ofTemplate(Record));
    else
      Slots.pinForClass(Slots.ofTemplate(Record), Record.getLocation(),
                        "it is specialised only for float and double");
  }
  if (!Record.isThisDeclarationADefinition())
    return;
  if (Class)
    for (const CXXBaseSpecifier &Base : Class->bases())
      Slots.of(Base.getTypeSourceInfo());
  bool ForbidsClass = Record.isAnonymousStructOrUnion() && !Record.isUnion();
  if (!Record.isUnion() && !ForbidsClass)
    return;
  SmallVector<SlotId> Fields;
  bool Uniform = Slots.layoutOf(Slots.AST.getCanonicalTagType(&Record), Fields);
  for (SlotId Field : Fields)
    if (ForbidsClass)
      Slots.pinForClass(Field, Record.getLocation(),
                        "g++ allows no class in an anonymous struct");
    else if (Uniform)
      Slots.tie(Field, Fields.front());
    else
      Slots.pin(Field, Record.getLocation(),
                "a union reads its bytes as another type");
}

void FlowReader::checkMemoryBudget(const VarDecl &Variable, SlotId Own) {
  bool Shared = Variable.hasAttr<CUDASharedAttr>();
  QualType Type = Variable.getType();
  if (Options.Source != Precision::Float || !livesOnDevice(Variable) ||
      !(Shared || Variable.hasAttr<CUDAConstantAttr>()) ||
      Type->isDependentType() || Type->isIncompleteType() ||
      !Variable.isFirstDecl())
    return;
  SmallVector<SlotId> Growing;
  Slots.layoutOf(Type, Growing);
  if (Own && !Slots.AST.getBaseElementType(Type)->isPointerType())
    Growing.push_back(Own);

  // The whole function counts, whichever of its arrays comes first.
  const DeclContext *Owner = Variable.getDeclContext();
  auto [Total, IsNew] = WidenedBytes.try_emplace(
      Shared ? Decl::castFromDeclContext(Owner) : nullptr, 0);
  auto BytesOf = [&](const VarDecl &Counted) {
    return Slots.AST.getTypeSizeInCharsIfKnown(Counted.getType())
        .value_or(CharUnits::Zero())
        .getQuantity();
  };
  if (IsNew)
    for (const Decl *Sibling : Owner->decls())
      if (const auto *Other = dyn_cast<VarDecl>(Sibling);
          Other && livesOnDevice(*Other) &&
          (Shared ? Other->hasAttr<CUDASharedAttr>()
                  : Other->hasAttr<CUDAConstantAttr>()))
        Total->second += BytesOf(*Other);
  if (Growing.empty())
    return;
  int64_t LimitKiB = Shared ? 48 : 64;
  if (Total->second + BytesOf(Variable) <= LimitKiB * 1024) {
    Total->second += BytesOf(Variable);
    return;
  }
  for (SlotId Grows : Growing)
    Slots.pin(Grows, Variable.getLocation(),
              Twine("at 8 bytes a number, ") +
                  (Shared ? "__shared__" : "__constant__") +
                  " memory would outgrow " + Twine(LimitKiB) + " KiB");
}

void FlowReader::variable(const DeclaratorDecl &Object, const Expr *Value) {
  SlotId Own = Slots.of(Object);
  list(Object, Own);
  const auto *Variable = dyn_cast<VarDecl>(&Object);
  if (Variable && Own) {
    SourceLocation Where = Object.getLocation();
    if (Variable->hasAttr<CUDASharedAttr>() && Variable->hasExternalStorage()) {
      if (CurrentFunction)
        Slots.tie(Own, dynamicSharedMemory(*CurrentFunction));
    } else if (Variable->isFileVarDecl() && !Variable->isStaticDataMember()) {
      if (Variable->hasDefinition())
        Slots.Result.DefinedSymbols.push_back(Slots.symbolOf(Object));
      else
        Slots.pin(Own, Where, notDefined(Object), Slots.symbolOf(Object));
    }
    if (Variable->isFileVarDecl() && Slots.Result.Slots[Own].isWritten() &&
        isNamedConstant(*Variable))
      Slots.pinForClass(
          Own, Where,
          "device code may read only scalar constants; it is converted "
          "at compile time where it is used");
  }
  if (Variable)
    checkMemoryBudget(*Variable, Own);
  if (!Value)
    return;
  assignInteger(Object, *Value);
  // No text spells what initialises the variable of a range-based `for`.
  if (Variable && Variable->isCXXForRangeDecl())
    Slots.tie(Own, object(*Value->IgnoreImplicit()));
  else
    bind(*Value, Object.getType(), Own,
         Object.getType()->getContainedAutoType()
             ? Expression::Match::Exact
             : Expression::Match::Implicit);
}

void FlowReader::statement(const Stmt *Node) {
  if (!Node)
    return;
  if (const auto *Value = dyn_cast<Expr>(Node))
    return discard(*Value);
  if (const auto *Declarations = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Declared : Declarations->decls())
      declaration(*Declared);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node);
             Return && Return->getRetValue() && CurrentFunction) {
    QualType Type = CurrentFunction->getReturnType();
    assignInteger(*CurrentFunction, *Return->getRetValue());
    bind(*Return->getRetValue(), Type, Slots.of(*CurrentFunction),
         Type->getContainedAutoType() ? Expression::Match::Exact
                                      : Expression::Match::Implicit);
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(Node)) {
    for (const Stmt *Operand : const_cast<AsmStmt *>(Assembly)->children())
      Slots.pin(address(*llvm::cast<Expr>(Operand)), Operand->getBeginLoc(),
                "inline assembly uses it");
  } else if (const auto *Captured = dyn_cast<CapturedStmt>(Node)) {
    statement(Captured->getCapturedStmt());
  } else {
    if (const auto *Loop = dyn_cast<ForStmt>(Node))
      if (const auto *Head = dyn_cast_or_null<DeclStmt>(Loop->getInit()))
        Slots.Unsplittable.insert_range(Head->decls());
    for (const Stmt *Child : Node->children())
      statement(Child);
  }
}

} // namespace floatclean::typeflow
