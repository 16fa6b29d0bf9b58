#include "ReadObjects.h"
#include "Layout.h"
#include "ReadBytes.h"
#include "ReadCalls.h"
#include "ReadCasts.h"
#include "ReadDeclarations.h"
#include "ReadSignatures.h"
#include "ReadTags.h"
#include "ReadValues.h"
#include "ValueTree.h"
#include "Variables.h"
#include "WrittenTypes.h"
#include "floatclean/Core/HipNames.h"
#include "floatclean/Syntax/Expressions.h"
#include "floatclean/Syntax/Spaces.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

/// Whether a template argument decides the field's type.
bool followsItsClass(const FieldDecl &Field) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Field.getParent());
  const CXXRecordDecl *Pattern =
      Class ? Class->getTemplateInstantiationPattern() : nullptr;
  if (!Pattern)
    return true;
  return any_of(Pattern->fields(), [&](const FieldDecl *Written) {
    return Written->getFieldIndex() == Field.getFieldIndex() &&
           Written->getType()->isDependentType() &&
           !Field.getTypeSourceInfo()->getType().isCanonical();
  });
}

/// The field that each value of an initialiser list goes to; null for a base
/// class. Empty for an array or a scalar.
SmallVector<const FieldDecl *> initializedFields(const Expr &List) {
  const auto *Braces = dyn_cast<InitListExpr>(&List);
  if (Braces && Braces->getInitializedFieldInUnion())
    return {Braces->getInitializedFieldInUnion()};
  SmallVector<const FieldDecl *> Fields;
  const RecordDecl *Record = List.getType()->getAsRecordDecl();
  if (!Record || (Braces && Braces->isTransparent()))
    return Fields;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    Fields.resize(Class->getNumBases());
  for (const FieldDecl *Field : Record->fields())
    if (!Field->isUnnamedBitField())
      Fields.push_back(Field);
  return Fields;
}

/// One method for each kind of expression. Each returns the expression's slot.
class ObjectReader {
public:
  explicit ObjectReader(ReadState &State)
      : State(State), Slots(State.Slots), Shapes(State.Shapes) {}

  SlotId read(const Expr &Node) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
      return addMention(readName(*Name), *Name->getDecl(), Node);
    if (std::optional<SlotId> Bytes = readIfByteAccess(State, Node))
      return *Bytes;
    if (const auto *Cast = dyn_cast<CastExpr>(&Node))
      return readCast(State, *Cast);
    if (const auto *Operation = dyn_cast<BinaryOperator>(&Node);
        Operation && !Node.isTypeDependent()) {
      SlotId Result = readBinary(*Operation);
      return Shapes.hasSlot(Node.getType()) ? Result : 0;
    }
    if (const auto *Member = dyn_cast<MemberExpr>(&Node))
      return readMember(*Member);
    if (const auto *Call = dyn_cast<CallExpr>(&Node);
        Call && !Node.isTypeDependent())
      return readCall(State, *Call);
    if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Node))
      return readConstruction(State, *Construction);
    if (std::optional<SlotId> List = readIfList(Node))
      return *List;
    if (const auto *New = dyn_cast<CXXNewExpr>(&Node))
      return readNew(*New);
    if (isa<CXXThisExpr>(Node))
      return Shapes.holdsSource(Node.getType())
                 ? Slots.getTemplateSlot(*Slots.Context)
                 : 0;
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node))
      return readLambda(*Lambda);
    if (const auto *Block = dyn_cast<StmtExpr>(&Node))
      return readBlock(*Block->getSubStmt());
    // The front end lets the cast of a pointer to a variable-length array pass.
    if (const auto *Tolerated = dyn_cast<RecoveryExpr>(&Node);
        Tolerated && Tolerated->subExpressions().size() == 1)
      return readObject(State, *Tolerated->subExpressions().front());
    if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(&Node))
      return Pseudo->getResultExpr()
                 ? readObject(State, *Pseudo->getResultExpr())
                 : 0;
    if (const auto *Selection = dyn_cast<GenericSelectionExpr>(&Node))
      return Selection->isResultDependent()
                 ? 0
                 : readObject(State, *Selection->getResultExpr());
    if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node);
        Size && Size->isArgumentType()) {
      readType(Slots, Size->getArgumentTypeInfo());
      return 0;
    }
    SlotId Result = readOperands(Node, readTypeIn(Node));
    State.Additions.noteWrite(Node, Result);
    return Result;
  }

private:
  SlotId addMention(SlotId Type, const ValueDecl &Named, const Expr &Name) {
    if (!Type || !Shapes.holdsSource(Named.getType()))
      return Type;
    Slots.Result.Mentions.push_back(
        {Type, State.Text.place(Name.getExprLoc())});
    // A variable of the host is one that a lambda has captured.
    bool IsGiven = isKernelParameter(Named) ||
                   !Slots.Result.Scopes[Slots.getScope(&Named)].OnDevice;
    if (IsGiven && Slots.isOnDevice() && !isa<FunctionDecl>(Named) &&
        Named.getIdentifier() &&
        !Shapes.isSource(Named.getType().getNonReferenceType()) &&
        State.KernelArrays.insert(&Named).second)
      Slots.Result.KernelArrays.push_back({Type, Named.getNameAsString()});
    return Type;
  }

  SlotId readName(const DeclRefExpr &Name) {
    const ValueDecl &Named = *Name.getDecl();
    SlotId Written = readTypeArguments(Slots, Name.template_arguments(),
                                       Name.getQualifierLoc());
    const auto *Function = dyn_cast<FunctionDecl>(&Named);
    if (Function)
      noteCall(Slots, *Function);
    if (const auto *Binding = dyn_cast<BindingDecl>(&Named))
      return Binding->getBinding() ? readObject(State, *Binding->getBinding())
                                   : 0;
    if (State.CurrentFunction && pointsToDynamicSharedMemory(Name)) {
      SlotId Declared = Slots.getSlot(Named);
      return Slots.tie(Declared,
                       Slots.getDynamicSharedSlot(*State.CurrentFunction));
    }
    if (!Shapes.hasSlot(Name.getType()))
      return 0;
    // The type of the pointer chooses among the overloads.
    if (Function && hasOverloadForOtherPrecision(*Function)) {
      SlotId Signature = Slots.addSlot();
      Slots.pinForClass(Signature, Name.getLocation(),
                        quotedName(Named) + " has no double-single overload");
      return Signature;
    }
    if (Slots.isLibrary(Named))
      return Written ? Written
                     : Slots.addPinnedSlot(Name.getLocation(), Concern::Library,
                                           "the library fixes the type of " +
                                               quotedName(Named));
    if (Written && Shapes.isSpecialisedForSource(Named)) {
      Slots.instantiate(Named, Written, Name.getLocation());
      return Written;
    }
    // A pointer to a function has one slot for the whole signature.
    return Function ? Slots.tieSignature(*Function) : Slots.getSlot(Named);
  }

  bool hasOverloadForOtherPrecision(const FunctionDecl &Function) {
    if (!Slots.AST.getLangOpts().CPlusPlus || Function.getPrimaryTemplate())
      return false;
    // `std::sin` names the C library's function, beside overloads of its own.
    std::optional<NameFamily> Family =
        findFamily(plainName(Function), Slots.Options.Source);
    return Shapes.findTwin(Function) ||
           (Family && Family->Overloaded && Slots.isLibrary(Function) &&
            plainName(Function) == Family->Double);
  }

  SlotId readMember(const MemberExpr &Member) {
    SlotId Base = readObject(State, *Member.getBase());
    const ValueDecl &Named = *Member.getMemberDecl();
    if (const auto *Field = dyn_cast<FieldDecl>(&Named))
      return addMention(getFieldSlot(Base, *Field, Member.getMemberLoc()),
                        *Field, Member);
    return Base || Slots.isLibrary(Named) ? Base : Slots.getSlot(Named);
  }

  /// A field of a `double2` or a `Vec<double>` has the slot of its object,
  /// `Base`. One of the user's plain structs has a slot of its own.
  SlotId getFieldSlot(SlotId Base, const FieldDecl &Field,
                      SourceLocation Where) {
    if (!Shapes.hasSlot(Field.getType()))
      return 0;
    const RecordDecl &Record = *Field.getParent();
    if (!Slots.isLibrary(Field))
      return Base && Shapes.isSpecialisedForSource(Record) &&
                     followsItsClass(Field)
                 ? Base
                 : Slots.getSlot(Field);
    if (Base && !isByteMemory(Field.getType()))
      return Base;
    // The pointer in a `cudaPitchedPtr` only hands memory on.
    if (roleOf(plainName(Record)) == LibraryRole::Memory)
      return Slots.getSymbolSlot("field:" + Field.getQualifiedNameAsString());
    if (inCudaNames(plainName(*Record.getOuterLexicalRecordContext())) ==
        "cudaResourceDesc")
      return Slots.addPinnedSlot(Where, Concern::Library,
                                 "a texture format describes it");
    return Slots.addPinnedSlot(Where, Concern::Library,
                               "the library reads it through '" +
                                   plainName(Field) + "'");
  }

  SlotId readBinary(const BinaryOperator &Operation) {
    const Expr &Left = *Operation.getLHS(), &Right = *Operation.getRHS();
    if (Operation.isCommaOp()) {
      readDiscarded(State, Left);
      return readObject(State, Right);
    }
    State.Sizes.noteOperation(Operation);
    SlotId Target = readObject(State, Left);
    if (!Operation.isAssignmentOp())
      return tieOperands(Operation, Target, readObject(State, Right));
    State.Additions.noteWrite(Operation, Target);

    if (const NamedDecl *Holder = declarationOf(Left))
      State.noteAssignment(*Holder, Right);
    if (Operation.isCompoundAssignmentOp())
      readUpdate(Operation, Target);
    else
      readInto(State, Right, Left.getType(), Target);
    return Target;
  }

  SlotId tieOperands(const BinaryOperator &Operation, SlotId Left,
                     SlotId Right) {
    auto IsTag = [&](SlotId Id) {
      return Slots.Result.Slots[Id].What == Slot::Kind::Name;
    };
    SlotId Both = Slots.tie(Left, Right);
    if (Operation.isEqualityOp() && Left && Right &&
        (IsTag(Left) || IsTag(Right)))
      noteTagTest(State, Both, Operation.getOperatorLoc());
    else if (Both && !(Left && Right))
      keepLooseTag(Slots, Left ? *Operation.getLHS() : *Operation.getRHS());
    if (Operation.isAdditiveOp() && isRawMemory(Operation.getType()))
      return addOffset(State, Both,
                       Operation.getLHS()->getType()->isPointerType()
                           ? *Operation.getRHS()
                           : *Operation.getLHS());
    return Both;
  }

  /// For `x += Value`, where the type of `Value` decides that of the addition.
  void readUpdate(const BinaryOperator &Operation, SlotId Target) {
    const Expr &Value = *Operation.getRHS();
    QualType Type = Operation.getLHS()->getType();
    if (!Shapes.isArithmetic(Value.getType())) {
      readDiscarded(State, Value);
      if (isRawMemory(Type))
        addOffset(State, Target, Value);
      return;
    }
    ValueTarget To{Expression::Sink::Integer, Match::Exact};
    if (Target)
      To = targetOf(State, Type, Target, Match::Exact);
    else if (Type->isSpecificBuiltinType(BuiltinType::Double))
      To = targetOf(State, Type, 0, Match::Cast);
    To.Update = operatorOf(
        BinaryOperator::getOpForCompoundAssignment(Operation.getOpcode()));
    readValue(State, Value, To);
  }

  /// Unset if `Node` is no list of initialisers.
  std::optional<SlotId> readIfList(const Expr &Node) {
    if (const auto *List = dyn_cast<InitListExpr>(&Node)) {
      List = List->isSemanticForm() ? List : List->getSemanticForm();
      return readList(*List, List->inits(), Match::Braced);
    }
    if (const auto *List = dyn_cast<CXXParenListInitExpr>(&Node))
      return readList(Node, List->getUserSpecifiedInitExprs(), Match::Braced);
    // The type of a `std::initializer_list` may be deduced from its values.
    if (const auto *Wrapper = dyn_cast<CXXStdInitializerListExpr>(&Node))
      if (const auto *List =
              dyn_cast<InitListExpr>(Wrapper->getSubExpr()->IgnoreImplicit()))
        return readList(*List, List->inits(), Match::Exact);
    return std::nullopt;
  }

  SlotId readList(const Expr &List, ArrayRef<Expr *> Values, Match Need) {
    SlotId Object = Shapes.hasSlot(List.getType()) ? Slots.addSlot() : 0;
    SmallVector<const FieldDecl *> Fields = initializedFields(List);
    for (auto [Index, Value] : enumerate(Values)) {
      if (!Value || isa<ImplicitValueInitExpr>(Value))
        continue;
      const FieldDecl *Field = Index < Fields.size() ? Fields[Index] : nullptr;
      if (!Field) {
        readInto(State, *Value, Value->getType(), Object, Need);
        continue;
      }
      State.noteAssignment(*Field, *Value);
      readInto(State, *Value, Field->getType(),
               getFieldSlot(Object, *Field, Value->getBeginLoc()), Need);
    }
    return Object;
  }

  SlotId readNew(const CXXNewExpr &New) {
    SlotId Allocated = readType(Slots, New.getAllocatedTypeSourceInfo());
    for (const Expr *Place : New.placement_arguments())
      if (SlotId Memory = readObject(State, *Place))
        Slots.tie(Allocated, addView(Slots, Memory, New.getAllocatedType(),
                                     View::Kind::Cast, New.getBeginLoc()));
    if (std::optional<const Expr *> Count = New.getArraySize()) {
      readDiscarded(State, **Count);
      if (isByte(New.getAllocatedType())) {
        Allocated = Slots.addSlot();
        State.Sizes.noteUse(Allocated, *Count, New.getBeginLoc(),
                            SizeMeaning::Bytes);
      }
    }
    if (const Expr *Value = New.getInitializer())
      readInto(State, *Value,
               isa<ParenListExpr>(Value) ? New.getAllocatedType()
                                         : Value->getType(),
               Allocated);
    return Allocated;
  }

  SlotId readLambda(const LambdaExpr &Lambda) {
    for (const LambdaCapture &Capture : Lambda.explicit_captures())
      if (Lambda.isInitCapture(&Capture))
        readDeclaration(State, *Capture.getCapturedVar());
    const Decl *Generic = Lambda.getDependentCallOperator();
    readDeclaration(State, Generic ? *Generic : *Lambda.getCallOperator());
    return 0;
  }

  /// For `({ ...; x; })`, which has the slot of `x`.
  SlotId readBlock(const CompoundStmt &Block) {
    for (const Stmt *Inner : Block.body()) {
      if (Inner == Block.body_back() && isa<Expr>(Inner))
        return readObject(State, *cast<Expr>(Inner));
      readStatement(State, Inner);
    }
    return 0;
  }

  /// Reads a type that is part of an expression, as in `double()`.
  SlotId readTypeIn(const Expr &Node) {
    if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&Node))
      return readType(Slots, Literal->getTypeSourceInfo());
    if (const auto *Zero = dyn_cast<CXXScalarValueInitExpr>(&Node))
      return readType(Slots, Zero->getTypeSourceInfo());
    if (const auto *Argument = dyn_cast<VAArgExpr>(&Node)) {
      SlotId Type = readType(Slots, Argument->getWrittenTypeInfo());
      Slots.pin(Type, Node.getBeginLoc(), Concern::Language,
                "va_arg must name the type passed");
      return Type;
    }
    if (const auto *Name = dyn_cast<OverloadExpr>(&Node))
      readTypeArguments(Slots, Name->template_arguments(),
                        Name->getQualifierLoc());
    return 0;
  }

  /// Parentheses, subscripts, `*`, `&`, `?:` and temporaries share the slot of
  /// their operands. `Result` is the slot of `Node` so far.
  SlotId readOperands(const Expr &Node, SlotId Result) {
    // In C an enumerator, and so a choice between two tags, is an `int`.
    bool Shares = Shapes.hasSlot(Node.getType()) ||
                  (isa<ConditionalOperator, ParenExpr>(Node) &&
                   Node.getType()->isIntegerType());
    const auto *Choice = dyn_cast<ConditionalOperator>(&Node);
    // In a template, the `0.5` of `x * 0.5` meets a type that is not yet known.
    bool MeetsUnknownType = Node.isTypeDependent() && isa<BinaryOperator>(Node);
    for (const Stmt *Child : Node.children()) {
      const auto *Operand = dyn_cast_or_null<Expr>(Child);
      if (Operand && Shares && !(Choice && Operand == Choice->getCond()))
        Result = Slots.tie(Result, readObject(State, *Operand));
      else if (Operand && MeetsUnknownType && isComputed(State, *Operand))
        readValue(State, *Operand, {Expression::Sink::Free, Match::Exact});
      else
        readStatement(State, Child);
    }
    return Result;
  }

  ReadState &State;
  SlotTable &Slots;
  TypeShapes &Shapes;
};

} // namespace

SlotId readObject(ReadState &State, const Expr &Node) {
  // A number that is needed as an object, say for a reference, is a temporary.
  if (isComputed(State, Node)) {
    SlotId Temporary =
        State.Shapes.isSource(Node.getType()) ? State.Slots.addSlot() : 0;
    readValue(State, Node,
              targetOf(State, Node.getType(), Temporary, Match::Exact));
    return Temporary;
  }
  if (SlotId Tag = readTypeTag(State.Slots, Node)) {
    State.Tags.push_back(Tag);
    return Tag;
  }
  if (SlotId Measured = readTagChoice(State, Node))
    return Measured;
  if (Node.getEndLoc().isMacroID() && Node.getType()->isIntegerType() &&
      !isa<IntegerLiteral, DeclRefExpr, ImplicitCastExpr>(Node))
    if (Span Text = State.Text.range(Node.getSourceRange()))
      State.Slots.Result.IntegerTexts.push_back(Text);
  if (readIfPredicate(State, Node))
    return 0;
  return ObjectReader(State).read(Node);
}

void readDiscarded(ReadState &State, const Expr &Node) {
  if (isComputed(State, Node))
    readValue(State, Node, {});
  else if (readObject(State, Node))
    keepLooseTag(State.Slots, Node);
}

void readInto(ReadState &State, const Expr &Value, QualType Type, SlotId Target,
              Match Need) {
  // In a template, `T x(a, b)` has a list with no type, not even a dependent
  // one.
  if (const auto *List = dyn_cast<ParenListExpr>(&Value)) {
    for (const Stmt *Argument : List->children())
      readStatement(State, Argument);
  } else if (!Type->isReferenceType() && State.Shapes.isArithmetic(Type)) {
    readValue(State, Value, targetOf(State, Type, Target, Need));
  } else {
    SlotId Source = readObject(State, Value);
    State.Slots.tie(Target, Source);
    if (Source && !Target)
      keepLooseTag(State.Slots, Value);
    if (Source && !Target && Type->isIntegerType() &&
        isEnumeratedTag(Value.IgnoreParenCasts()->getType()))
      State.Slots.pin(Source, Value.getBeginLoc(), Concern::TypeTag,
                      "its type tag is stored in an integer");
  }
}

} // namespace floatclean::typeflow
