// Expressions that name, point to or hold objects.

#include "FlowReader.h"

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

} // namespace

void FlowReader::discard(const Expr &Node) {
  if (isComputed(Node))
    flow(Node, {});
  else
    object(Node);
}

void FlowReader::bind(const Expr &Value, QualType Type, SlotId Target,
                      Match Need) {
  // In a template, `T x(a, b)` has a list with no type, not even a dependent
  // one.
  if (const auto *List = dyn_cast<ParenListExpr>(&Value)) {
    for (const Stmt *Argument : List->children())
      statement(Argument);
  } else if (!Type->isReferenceType() && Shapes.isArithmetic(Type)) {
    flow(Value, destination(Type, Target, Need));
  } else {
    Slots.tie(Target, object(Value));
  }
}

SlotId FlowReader::tag(const Expr &Node) {
  if (!(isa<DeclRefExpr>(Node) || Node.getBeginLoc().isMacroID()) ||
      isa<ParenListExpr>(Node) || Node.getType()->isFloatingType())
    return 0;
  for (Span Token : Text.namesOf(Node.getSourceRange())) {
    if (Text.isSettled(Token))
      return Slots.spelled(Slot::Kind::Name, Token);
    std::optional<NameFamily> Family =
        findFamily(Text.text(Token), Options.Source);
    if (!Family || Family->What != NameFamily::Kind::Tag)
      continue;
    SlotId Own = Slots.spelled(Slot::Kind::Name, Token);
    if (Family->DoubleSingle.empty())
      Slots.pinForClass(Own, Node.getBeginLoc(),
                        "the library reads it as '" + Text.text(Token) + "'");
    return Own;
  }
  return 0;
}

SlotId FlowReader::mention(SlotId Named, const Expr &Name) {
  if (Named)
    Slots.Result.Mentions.push_back({Named, Text.place(Name.getExprLoc())});
  return Named;
}

SlotId FlowReader::reference(const DeclRefExpr &Name) {
  const ValueDecl &Named = *Name.getDecl();
  SlotId Written = Slots.of(Name.getQualifierLoc(), Name.template_arguments());
  if (const auto *Binding = dyn_cast<BindingDecl>(&Named))
    return Binding->getBinding() ? object(*Binding->getBinding()) : 0;
  if (CurrentFunction && isDynamicSharedMemory(Name))
    return Slots.tie(Slots.of(Named), dynamicSharedMemory(*CurrentFunction));
  if (!Shapes.hasSlot(Name.getType()))
    return 0;
  if (Slots.isLibrary(Named))
    return Written ? Written
                   : Slots.fixed(Name.getLocation(),
                                 "the library fixes the type of '" +
                                     Named.getNameAsString() + "'");
  if (Written && Shapes.isSpecialisedForSource(Named)) {
    Slots.instantiate(Named, Written, Name.getLocation());
    return Written;
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named))
    return Slots.ofSignature(*Function);
  return Slots.of(Named);
}

SlotId FlowReader::member(SlotId Base, const FieldDecl &Field,
                          SourceLocation Where) {
  if (!Shapes.hasSlot(Field.getType()))
    return 0;
  const RecordDecl &Record = *Field.getParent();
  if (!Slots.isLibrary(Field))
    return Base && Shapes.isSpecialisedForSource(Record) &&
                   followsItsClass(Field)
               ? Base
               : Slots.of(Field);
  if (Base)
    return Base;
  if (roleOf(plainName(Record)) == LibraryRole::Memory)
    return Slots.symbol("field:" + Field.getQualifiedNameAsString());
  const auto *Outer = Record.getOuterLexicalRecordContext();
  return Slots.fixed(Where, plainName(*Outer) == "cudaResourceDesc"
                                ? "a texture format describes it"
                                : "the library reads it through '" +
                                      plainName(Field).str() + "'");
}

SlotId FlowReader::binary(const BinaryOperator &Operation) {
  const Expr &Left = *Operation.getLHS(), &Right = *Operation.getRHS();
  if (Operation.isCommaOp()) {
    discard(Left);
    return object(Right);
  }
  SlotId Own = object(Left);
  if (!Operation.isAssignmentOp())
    return Slots.tie(Own, object(Right));

  if (const auto *Name = dyn_cast<DeclRefExpr>(Left.IgnoreParens()))
    assignInteger(*Name->getDecl(), Right);
  else if (const auto *Member = dyn_cast<MemberExpr>(Left.IgnoreParens()))
    assignInteger(*Member->getMemberDecl(), Right);
  if (!Operation.isCompoundAssignmentOp())
    bind(Right, Left.getType(), Own);
  else if (!Shapes.isArithmetic(Right.getType()))
    discard(Right);
  else if (Own)
    flow(Right, destination(Left.getType(), Own, Match::Exact));
  else if (Left.getType()->isSpecificBuiltinType(BuiltinType::Double))
    flow(Right, destination(Left.getType(), 0, Match::Cast));
  else
    flow(Right, {Expression::Sink::Integer, Match::Exact});
  return Own;
}

SlotId FlowReader::initializers(const Expr &List, ArrayRef<Expr *> Values,
                                bool Deduces) {
  QualType Type = List.getType();
  SlotId Own = Shapes.hasSlot(Type) ? Slots.fresh() : 0;
  const RecordDecl *Record = Type->getAsRecordDecl();
  const auto *Braces = dyn_cast<InitListExpr>(&List);
  SmallVector<const FieldDecl *> Fields;
  if (Braces && Braces->getInitializedFieldInUnion()) {
    Fields.push_back(Braces->getInitializedFieldInUnion());
  } else if (Record && !(Braces && Braces->isTransparent())) {
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
      Fields.resize(Class->getNumBases());
    for (const FieldDecl *Field : Record->fields())
      if (!Field->isUnnamedBitField())
        Fields.push_back(Field);
  }
  for (auto [Index, Value] : enumerate(Values)) {
    const FieldDecl *Field = Index < Fields.size() ? Fields[Index] : nullptr;
    if (!Value || isa<ImplicitValueInitExpr>(Value))
      continue;
    if (Field)
      assignInteger(*Field, *Value);
    bind(*Value, Field ? Field->getType() : Value->getType(),
         Field ? member(Own, *Field, Value->getBeginLoc()) : Own,
         Deduces ? Match::Exact : Match::Braced);
  }
  return Own;
}

SlotId FlowReader::allocation(const CXXNewExpr &New) {
  SlotId Own = Slots.of(New.getAllocatedTypeSourceInfo());
  for (const Expr *Place : New.placement_arguments())
    Slots.tie(Own, address(*Place));
  if (std::optional<const Expr *> Count = New.getArraySize())
    discard(**Count);
  if (const Expr *Value = New.getInitializer())
    bind(*Value,
         isa<ParenListExpr>(Value) ? New.getAllocatedType() : Value->getType(),
         Own);
  return Own;
}

SlotId FlowReader::object(const Expr &Node) {
  if (isComputed(Node)) {
    SlotId Own = Shapes.isSource(Node.getType()) ? Slots.fresh() : 0;
    flow(Node, destination(Node.getType(), Own, Match::Exact));
    return Own;
  }
  if (SlotId Own = tag(Node))
    return Own;
  if (readPredicate(Node))
    return 0;

  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    return mention(reference(*Name), Node);
  if (const auto *Cast = dyn_cast<CastExpr>(&Node))
    return cast(*Cast);
  if (const auto *Operation = dyn_cast<BinaryOperator>(&Node);
      Operation && !Node.isTypeDependent()) {
    SlotId Own = binary(*Operation);
    return Shapes.hasSlot(Node.getType()) ? Own : 0;
  }
  if (const auto *Member = dyn_cast<MemberExpr>(&Node)) {
    SlotId Base = object(*Member->getBase());
    const ValueDecl &Named = *Member->getMemberDecl();
    if (const auto *Field = dyn_cast<FieldDecl>(&Named))
      return mention(member(Base, *Field, Member->getMemberLoc()), Node);
    return Base || Slots.isLibrary(Named) ? Base : Slots.of(Named);
  }
  if (const auto *Call = dyn_cast<CallExpr>(&Node);
      Call && !Node.isTypeDependent())
    return call(*Call);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&Node))
    return construction(*Construction);
  if (const auto *List = dyn_cast<InitListExpr>(&Node)) {
    List = List->isSemanticForm() ? List : List->getSemanticForm();
    return initializers(*List, List->inits(), false);
  }
  if (const auto *List = dyn_cast<CXXParenListInitExpr>(&Node))
    return initializers(Node, List->getUserSpecifiedInitExprs(), false);
  if (const auto *Wrapper = dyn_cast<CXXStdInitializerListExpr>(&Node))
    if (const auto *List =
            dyn_cast<InitListExpr>(Wrapper->getSubExpr()->IgnoreImplicit()))
      return initializers(*List, List->inits(), true);
  if (const auto *New = dyn_cast<CXXNewExpr>(&Node))
    return allocation(*New);
  if (isa<CXXThisExpr>(Node))
    return Shapes.holdsSource(Node.getType()) ? Slots.ofTemplate(*Slots.Context)
                                              : 0;
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    for (const LambdaCapture &Capture : Lambda->explicit_captures())
      if (Lambda->isInitCapture(&Capture))
        declaration(*Capture.getCapturedVar());
    const Decl *Generic = Lambda->getDependentCallOperator();
    declaration(Generic ? *Generic : *Lambda->getCallOperator());
    return 0;
  }
  if (const auto *Block = dyn_cast<StmtExpr>(&Node)) {
    SlotId Last = 0;
    for (const Stmt *Inner : Block->getSubStmt()->body())
      if (Inner == Block->getSubStmt()->body_back() && isa<Expr>(Inner))
        Last = object(*llvm::cast<Expr>(Inner));
      else
        statement(Inner);
    return Last;
  }
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(&Node))
    return Pseudo->getResultExpr() ? object(*Pseudo->getResultExpr()) : 0;
  if (const auto *Selection = dyn_cast<GenericSelectionExpr>(&Node))
    return Selection->isResultDependent() ? 0
                                          : object(*Selection->getResultExpr());

  SlotId Own = 0;
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Node)) {
    if (Size->isArgumentType())
      return Slots.of(Size->getArgumentTypeInfo()), 0;
  } else if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&Node)) {
    Own = Slots.of(Literal->getTypeSourceInfo());
  } else if (const auto *Zero = dyn_cast<CXXScalarValueInitExpr>(&Node)) {
    Own = Slots.of(Zero->getTypeSourceInfo());
  } else if (const auto *Argument = dyn_cast<VAArgExpr>(&Node)) {
    Own = Slots.of(Argument->getWrittenTypeInfo());
    Slots.pin(Own, Node.getBeginLoc(), "va_arg must name the type passed");
  } else if (const auto *Name = dyn_cast<OverloadExpr>(&Node)) {
    Slots.of(Name->getQualifierLoc(), Name->template_arguments());
  }
  // Parentheses, subscripts, `*`, `&`, `?:` and temporaries share the slot of
  // their operands.
  bool Shares = Shapes.hasSlot(Node.getType());
  const auto *Choice = dyn_cast<ConditionalOperator>(&Node);
  for (const Stmt *Child : Node.children()) {
    const auto *Operand = dyn_cast_or_null<Expr>(Child);
    if (Operand && Shares && !(Choice && Operand == Choice->getCond()))
      Own = Slots.tie(Own, object(*Operand));
    else if (Operand && Node.isTypeDependent() && isa<BinaryOperator>(Node) &&
             isComputed(*Operand))
      flow(*Operand, {Expression::Sink::Free, Match::Exact});
    else
      statement(Child);
  }
  return Own;
}

} // namespace floatclean::typeflow
