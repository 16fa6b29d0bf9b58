#include "ReadDeclarations.h"
#include "Layout.h"
#include "ReadBytes.h"
#include "ReadCasts.h"
#include "ReadObjects.h"
#include "ReadRecords.h"
#include "ReadSignatures.h"
#include "ReadTags.h"
#include "Variables.h"
#include "WrittenTypes.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

/// `auto` takes whatever type the value has, so no conversion mends a change.
Match matchFor(QualType Declared) {
  return Declared->getContainedAutoType() ? Match::Exact : Match::Implicit;
}

template <class Range>
void readAll(ReadState &State, const Range &Declarations) {
  // Copied, since reading may load more of them from a precompiled header.
  for (const Decl *Inner : SmallVector<const Decl *>(Declarations))
    readDeclaration(State, *Inner);
}

void readTemplate(ReadState &State, const TemplateDecl &Template) {
  const NamedDecl *Pattern = Template.getTemplatedDecl();
  if (!Pattern)
    return;
  for (const NamedDecl *Parameter : *Template.getTemplateParameters())
    if (const auto *Type = dyn_cast<TemplateTypeParmDecl>(Parameter);
        Type && Type->hasDefaultArgument()) {
      SlotId Default =
          readTypeArguments(State.Slots, Type->getDefaultArgument());
      State.Slots.tie(Default, State.Slots.getTemplateSlot(*Pattern));
    }
  readDeclaration(State, *Pattern);
  if (const auto *Function = dyn_cast<FunctionTemplateDecl>(&Template))
    readAll(State, Function->specializations());
  else if (const auto *Class = dyn_cast<ClassTemplateDecl>(&Template))
    readAll(State, Class->specializations());
  else if (const auto *Variable = dyn_cast<VarTemplateDecl>(&Template))
    readAll(State, Variable->specializations());
}

void readInitializer(ReadState &State, const CXXCtorInitializer &Initializer) {
  const Expr &Value = *Initializer.getInit();
  if (const FieldDecl *Field = Initializer.getAnyMember()) {
    State.noteAssignment(*Field, Value);
    readInto(State, Value, Field->getType(), State.Slots.getSlot(*Field));
    return;
  }
  SlotId Base = readType(State.Slots, Initializer.getTypeSourceInfo());
  State.Slots.tie(Base, readObject(State, Value));
}

void readFunction(ReadState &State, const FunctionDecl &Function) {
  SlotTable &Slots = State.Slots;
  if (Function.isImplicit())
    return;
  readSignature(State, Function);
  if (!Function.doesThisDeclarationHaveABody() || Function.isDefaulted())
    return;
  if (Function.getReturnType()->getContainedAutoType() &&
      State.Shapes.isSpecialisedForSource(Function)) {
    SlotId Deduced = Slots.getSlot(Function);
    Slots.tie(Deduced, Slots.getTemplateSlot(Function));
  }
  SlotId First = Slots.Result.Slots.size();
  State.Swaps.recognise(Function);
  llvm::SaveAndRestore Inside(State.CurrentFunction, &Function);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    for (const CXXCtorInitializer *Initializer : Constructor->inits())
      if (Initializer->isWritten())
        readInitializer(State, *Initializer);
  readStatement(State, Function.getBody());
  keepIfTagWasTested(State, First);
}

/// Records what follows from where a variable, whose slot is `Type`, lives.
void readStorage(ReadState &State, const VarDecl &Variable, SlotId Type) {
  SlotTable &Slots = State.Slots;
  SourceLocation Where = Variable.getLocation();
  if (isDynamicSharedMemory(Variable)) {
    if (State.CurrentFunction)
      Slots.tie(Type, Slots.getDynamicSharedSlot(*State.CurrentFunction));
  } else if (Variable.isFileVarDecl() && !Variable.isStaticDataMember()) {
    if (Variable.hasDefinition())
      Slots.Result.DefinedSymbols.push_back(Slots.symbolOf(Variable));
    else
      for (SlotId Part : llvm::concat<const SlotId>(
               ArrayRef(Type), collectReachable(Slots, Variable.getType())))
        Slots.pinUnlessDefined(Part, Where, Variable, Slots.symbolOf(Variable));
  }
  if (Variable.isFileVarDecl() && Slots.isWritten(Type) &&
      isNamedConstant(Variable))
    Slots.pinForClass(
        Type, Where,
        "device code may read only scalar constants; it is converted "
        "at compile time where it is used");
}

/// For a variable or a field. `Value` is its initialiser, or null.
void readVariable(ReadState &State, const DeclaratorDecl &Object,
                  const Expr *Value) {
  SlotId Type = State.Slots.getSlot(Object);
  State.Slots.addDeclaration(Object, Type);
  const auto *Variable = dyn_cast<VarDecl>(&Object);
  if (Variable) {
    readStorage(State, *Variable, Type);
    State.Budget.add(*Variable, Type);
  }
  readByteArray(State, Object, Type);
  if (!Value)
    return;
  State.noteAssignment(Object, *Value);
  // In `for (double x : v)` no text initialises `x`, so there is no place for a
  // conversion.
  if (Variable && Variable->isCXXForRangeDecl())
    State.Slots.tie(Type, readObject(State, *Value->IgnoreImplicit()));
  else
    readInto(State, *Value, Object.getType(), Type, matchFor(Object.getType()));
}

/// Pins each type that the condition names, as in `sizeof(double) == 8`.
void readStaticAssert(ReadState &State, const StaticAssertDecl &Assertion) {
  SlotTable &Slots = State.Slots;
  size_t Before = Slots.Result.Slots.size();
  readDiscarded(State, *Assertion.getAssertExpr());
  Slots.pinTypesSince(Before, Assertion.getLocation(), Concern::Language,
                      "a static_assert tests it");
}

void readReturned(ReadState &State, const FunctionDecl &Function,
                  const Expr &Value) {
  QualType Type = Function.getReturnType();
  State.noteAssignment(Function, Value);
  readInto(State, Value, Type, State.Slots.getSlot(Function), matchFor(Type));
}

void readLoop(ReadState &State, const Stmt &Loop) {
  if (const auto *For = dyn_cast<ForStmt>(&Loop))
    if (const auto *Head = dyn_cast_or_null<DeclStmt>(For->getInit()))
      State.Slots.LoopVariables.insert_range(Head->decls());
  State.Additions.enterLoop(Loop);
  for (const Stmt *Child : Loop.children())
    readStatement(State, Child);
  State.Additions.leaveLoop();
}

} // namespace

void readDeclaration(ReadState &State, const Decl &Declared) {
  SlotTable &Slots = State.Slots;
  if ((!isa<TranslationUnitDecl>(Declared) && Slots.isLibrary(Declared)) ||
      !State.Visited.insert(&Declared).second)
    return;
  llvm::SaveAndRestore<const Decl *> Inside(Slots.Context, &Declared);

  if (const auto *Template = dyn_cast<TemplateDecl>(&Declared)) {
    readTemplate(State, *Template);
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&Declared)) {
    readFunction(State, *Function);
  } else if (const auto *Record = dyn_cast<RecordDecl>(&Declared)) {
    readRecord(Slots, *Record);
    readAll(State, Record->decls());
  } else if (const auto *Variable = dyn_cast<VarDecl>(&Declared)) {
    readVariable(State, *Variable, Variable->getInit());
  } else if (const auto *Field = dyn_cast<FieldDecl>(&Declared)) {
    if (!Field->isImplicit())
      readVariable(State, *Field, Field->getInClassInitializer());
  } else if (const auto *Alias = dyn_cast<TypedefNameDecl>(&Declared)) {
    Slots.addDeclaration(*Alias, Slots.getSlot(*Alias));
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&Declared)) {
    if (Friend->getFriendDecl())
      readDeclaration(State, *Friend->getFriendDecl());
  } else if (const auto *Assertion = dyn_cast<StaticAssertDecl>(&Declared)) {
    readStaticAssert(State, *Assertion);
  } else if (const auto *Inner = dyn_cast<DeclContext>(&Declared)) {
    readAll(State, Inner->decls());
  }
  if (!State.CurrentFunction)
    tieTestedTypesToTags(State);
}

void readStatement(ReadState &State, const Stmt *Node) {
  if (!Node)
    return;
  if (const auto *Value = dyn_cast<Expr>(Node)) {
    readDiscarded(State, *Value);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(Node)) {
    for (const Decl *Declared : Declarations->decls())
      readDeclaration(State, *Declared);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(Node);
             Return && Return->getRetValue() && State.CurrentFunction) {
    readReturned(State, *State.CurrentFunction, *Return->getRetValue());
  } else if (isa<AsmStmt>(Node)) {
    for (const Stmt *Operand : Node->children())
      State.Slots.pin(readAddress(State, *cast<Expr>(Operand)),
                      Operand->getBeginLoc(), Concern::Punning,
                      "inline assembly uses it");
  } else if (const auto *Captured = dyn_cast<CapturedStmt>(Node)) {
    // The body of an OpenMP directive is not among the children.
    readStatement(State, Captured->getCapturedStmt());
  } else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Node)) {
    readLoop(State, *Node);
  } else {
    if (const auto *Switch = dyn_cast<SwitchStmt>(Node);
        Switch && hasRole(Switch->getCond()->IgnoreParenImpCasts()->getType(),
                          LibraryRole::TagType))
      noteTagTest(State,
                  readObject(State, *Switch->getCond()->IgnoreParenImpCasts()),
                  Switch->getBeginLoc());
    for (const Stmt *Child : Node->children())
      readStatement(State, Child);
  }
}

} // namespace floatclean::typeflow
