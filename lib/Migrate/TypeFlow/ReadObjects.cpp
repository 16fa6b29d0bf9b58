// Expressions that name, point to or hold objects.

#include "FlowReader.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;

bool isBytePointer(QualType Type) {
  QualType Pointee = Type->getPointeeType();
  return !Pointee.isNull() &&
         (Pointee->isCharType() || Pointee->isStdByteType());
}

/// `extern __shared__ int pool[]` is raw memory, whatever type it is given.
bool isDynamicSharedMemory(const Expr &Pointer) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Pointer)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable && Variable->hasAttr<CUDASharedAttr>() &&
           Variable->hasExternalStorage();
  }
  return any_of(Pointer.children(), [](const Stmt *Child) {
    return isa_and_nonnull<Expr>(Child) &&
           isDynamicSharedMemory(*llvm::cast<Expr>(Child));
  });
}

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
    if (Options.DoubleSingle && Family->DoubleSingle.empty())
      Slots.pin(Own, Node.getBeginLoc(),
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

SlotId FlowReader::address(const Expr &Pointer) {
  const Expr &Inner = *Pointer.IgnoreParens();
  if (const auto *Cast = dyn_cast<CastExpr>(&Inner);
      Cast && Cast->getSubExpr()->getType()->isPointerType() &&
      (isBytePointer(Cast->getType()) || Cast->getType()->isVoidPointerType()))
    return address(*Cast->getSubExpr());
  if (const auto *Sum = dyn_cast<BinaryOperator>(&Inner);
      Sum && Sum->isAdditiveOp() && isBytePointer(Sum->getLHS()->getType())) {
    SlotId Own = address(*Sum->getLHS());
    discard(*Sum->getRHS());
    useSizes(Own = Own ? Own : Slots.fresh(), Sum->getRHS(),
             Sum->getOperatorLoc(), Extent::Offset);
    return Own;
  }
  SlotId Own = object(Inner);
  if (const auto *Call = dyn_cast<CallExpr>(&Inner);
      Call && isBytePointer(Call->getType()))
    useSizes(Own = Slots.fresh(), {Call->getArgs(), Call->getNumArgs()},
             Call->getExprLoc(), Extent::Unknown);
  return Own;
}

SlotId FlowReader::reinterpret(const CastExpr &Cast, SlotId Written) {
  const Expr &Operand = *Cast.getSubExpr();
  QualType From = Operand.getType(), To = Cast.getType();
  if (isUntypedPointer(To))
    return address(Operand);
  if (isBytePointer(To)) {
    Slots.pin(Shapes.holdsSource(From) ? object(Operand) : (object(Operand), 0),
              Cast.getBeginLoc(), "its bytes are read one by one");
    return 0;
  }
  if (isa<CallExpr>(Operand.IgnoreParens()) && To->isPointerType())
    ResultElements[Operand.IgnoreParens()] = To->getPointeeType();
  SlotId Own = address(Operand);
  if (isUntypedPointer(From) || isBytePointer(From) ||
      isDynamicSharedMemory(Operand))
    return Shapes.hasSlot(To) ? Slots.tie(Written, Own) : 0;

  SmallVector<SlotId> Involved{Written, Own};
  auto IsUniform = [&](QualType Type) {
    return Slots.layoutOf(elementOf(Type), Involved) ||
           Shapes.holdsSource(Type);
  };
  bool FromUniform = IsUniform(From), ToUniform = IsUniform(To);
  // Casts between structs of mixed fields are C's inheritance.
  if (!FromUniform && !ToUniform)
    return Written;
  SlotId All = 0;
  for (SlotId One : Involved)
    All = Slots.tie(All, One);
  if (!FromUniform || !ToUniform)
    Slots.pin(All, Cast.getBeginLoc(),
              "a cast reads its bytes as another type (type punning)");
  return Written;
}

SlotId FlowReader::cast(const CastExpr &Cast) {
  const Expr &Operand = *Cast.getSubExpr();
  const auto *Explicit = dyn_cast<ExplicitCastExpr>(&Cast);
  SlotId Written = Explicit ? Slots.of(Explicit->getTypeInfoAsWritten()) : 0;
  switch (Cast.getCastKind()) {
  case CK_FloatingToIntegral:
  case CK_FloatingToBoolean:
  case CK_FloatingCast:
  case CK_FloatingRealToComplex: {
    const auto *Implicit = dyn_cast<ImplicitCastExpr>(&Cast);
    bool IsCast = !Implicit || Implicit->isPartOfExplicitCast();
    flow(Operand, destination(Cast.getType(), 0,
                              IsCast ? Match::Cast : Match::Implicit));
    return 0;
  }
  case CK_BitCast:
  case CK_LValueBitCast:
    return reinterpret(Cast, Written);
  case CK_LValueToRValueBitCast:
    Slots.pin(Slots.tie(Written, object(Operand)), Cast.getBeginLoc(),
              "a cast reads its bytes as another type (type punning)");
    return Written;
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
    if (SlotId Own = object(Operand);
        Own || !Shapes.holdsSource(Cast.getType()))
      return Slots.tie(Written, Own);
    for (const CXXBaseSpecifier *Base : Cast.path())
      if (!Written)
        Written = Slots.of(Base->getTypeSourceInfo());
    return Written;
  case CK_ToVoid:
  case CK_PointerToIntegral:
  case CK_PointerToBoolean:
  case CK_IntegralToPointer:
    discard(Operand);
    return Written;
  default:
    return Slots.tie(Written, object(Operand));
  }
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
