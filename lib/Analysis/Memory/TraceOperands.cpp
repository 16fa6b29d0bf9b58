// The tracer's constants, names, fields and subscripts.

#include "Tracer.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StableHashing.h"

using namespace clang;

namespace floatclean {
namespace {

struct BuiltinVariable {
  llvm::StringRef Name;
  uint8_t Varies;
};

constexpr BuiltinVariable BuiltinVariables[] = {{"threadIdx", ByThread},
                                                {"blockIdx", ByBlock},
                                                {"blockDim", 0},
                                                {"gridDim", 0}};

/// Whether Clang can tell the value of `Node` in constant time.
bool mayBeNamedConstant(const Expr *Node) {
  if (const auto *Member = dyn_cast<MemberExpr>(Node))
    return isa<VarDecl, EnumConstantDecl>(Member->getMemberDecl());
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    return isa<EnumConstantDecl>(Name->getDecl()) ||
           Name->getType().isConstQualified();
  return isa<ConstantExpr, SubstNonTypeTemplateParmExpr, SizeOfPackExpr,
             UnaryExprOrTypeTraitExpr, OffsetOfExpr, TypeTraitExpr>(Node);
}

} // namespace

std::optional<Tracer::Value> Tracer::constantOf(const Expr *Node) {
  bool IsLiteral =
      isa<IntegerLiteral, CharacterLiteral, CXXBoolLiteralExpr>(Node);
  Expr::EvalResult Result;
  if ((!IsLiteral && !mayBeNamedConstant(Node)) || Node->isValueDependent() ||
      !Node->getType()->isIntegralOrEnumerationType() ||
      !Node->EvaluateAsInt(Result, AST))
    return std::nullopt;
  std::optional<int64_t> Number = Result.Val.getInt().tryExtValue();
  if (!Number)
    return std::nullopt;
  if (!ForRewriting)
    return number(SymbolicValue::constant(*Number));

  // Only a number that is written here is the same in every build.
  const SourceManager &Sources = AST.getSourceManager();
  SourceLocation Written = Node->getExprLoc();
  if (IsLiteral &&
      Sources.getFileLoc(Written) == Sources.getSpellingLoc(Written))
    return number(SymbolicValue::constant(*Number));
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    Written = Name->getDecl()->getLocation();
  else if (const auto *Parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(Node))
    Written = Parameter->getParameter()->getLocation();
  return number(SymbolicValue::unknown(
      mixIdentities(Sources.getSpellingLoc(Written).getRawEncoding(), *Number),
      Multiple::ofArgument(), 0));
}

std::optional<Tracer::Value> Tracer::builtinOf(const Expr *Node) {
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(Node))
    Node = Pseudo->getSyntacticForm();
  const Expr *Base = nullptr;
  const NamedDecl *Axis = nullptr;
  if (const auto *Property = dyn_cast<MSPropertyRefExpr>(Node))
    Base = Property->getBaseExpr(), Axis = Property->getPropertyDecl();
  else if (const auto *Member = dyn_cast<MemberExpr>(Node))
    Base = Member->getBase(), Axis = Member->getMemberDecl();
  if (const auto *Opaque = dyn_cast_or_null<OpaqueValueExpr>(Base))
    Base = Opaque->getSourceExpr();
  const VarDecl *Variable = Base ? namedVariable(Base) : nullptr;
  if (!Variable || !Variable->isFileVarDecl() || !Axis->getIdentifier() ||
      !Variable->getIdentifier())
    return std::nullopt;
  for (const BuiltinVariable &Builtin : BuiltinVariables) {
    if (Builtin.Name != Variable->getName())
      continue;
    SymbolicValue Number = SymbolicValue::unknown(
        mixIdentities(llvm::stable_hash_name(Builtin.Name),
                      llvm::stable_hash_name(Axis->getName())),
        Builtin.Varies ? Multiple::none() : Multiple::ofArgument(),
        Builtin.Varies);
    if (Builtin.Varies == ByThread && Axis->getName() == "x")
      Number.Warp = WarpSample::tabulate([](unsigned Lane) { return Lane; });
    else if (Builtin.Varies)
      Number.Warp = {};
    return number(Number);
  }
  return std::nullopt;
}

Tracer::Value Tracer::evaluateName(const DeclRefExpr *Name) {
  const VarDecl *Variable = namedVariable(Name);
  if (!Variable)
    return unknown();
  if (!isTracked(Variable))
    return addressOf(Variable);
  if (Variable->getType()->isReferenceType())
    return read(Variable);
  // A constant reference is being bound to it.
  const auto &Owner = cast<FunctionDecl>(*Variable->getDeclContext());
  return Index.usesIn(Owner).isReassigned(Variable) ? temporary(std::nullopt)
                                                    : temporary(fetch(Name));
}

Tracer::Value Tracer::formedAt(const Expr *Node, Value Pointer) {
  Pointer.Formed = {Node, Stack.back().Frame};
  return asPointer(std::move(Pointer));
}

Tracer::Value Tracer::evaluateMember(const MemberExpr *Member) {
  if (const auto *Static = dyn_cast<VarDecl>(Member->getMemberDecl()))
    return addressOf(Static);
  Value Whole = asPointer(evaluate(Member->getBase()));
  const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
  if (!Field || Field->isInvalidDecl() || Field->getType()->isReferenceType())
    return unknown();
  QualType Type = AST.getCanonicalTagType(Field->getParent());
  if (!sizeOf(Type))
    return unknown();
  if (Member->isArrow() &&
      !isa<CXXThisExpr>(Member->getBase()->IgnoreImpCasts()))
    Whole = formedAt(Member, Whole);
  if (!Whole.Record) {
    Whole.Record = Field->getParent();
    Whole.RecordStart = Whole.Offset.Constant;
    Whole.InMemberArray = false;
  }
  Whole.VisibleAlignment = std::max(Whole.VisibleAlignment, alignmentOf(Type));
  Whole.InMemberArray |= Field->getType()->isArrayType();
  Whole.Offset =
      Whole.Offset + SymbolicValue::constant(AST.getFieldOffset(Field) / 8);
  return Whole;
}

Tracer::Value Tracer::evaluateSubscript(const ArraySubscriptExpr *Subscript) {
  Value Base = evaluate(Subscript->getBase());
  SymbolicValue Position = evaluate(Subscript->getIdx()).Offset;
  QualType Type = Subscript->getBase()->getType();
  if (!Type->isPointerType())
    return unknown();
  Value Element = advance(Base, Type, Position);
  // nvcc forgets a struct's alignment at a subscript that is not a literal,
  // even if unrolling makes it a constant.
  if (Base.InMemberArray &&
      !constantOf(Subscript->getIdx()->IgnoreParenImpCasts()))
    Element.VisibleAlignment = 1;
  // Lanes that would leave the array show that the block is narrower.
  if (const ConstantArrayType *Array = AST.getAsConstantArrayType(
          Subscript->getBase()->IgnoreParenImpCasts()->getType());
      Array && Position.Warp.Known == WarpSample::Exact &&
      Position.Warp.PerLane)
    for (unsigned Lane = 0; Lane < WarpSize; ++Lane)
      if (uint64_t(Position.Warp.at(Lane)) >= Array->getZExtSize())
        Element.InBounds &= ~(LaneMask(1) << Lane);
  return formedAt(Subscript, Element);
}

Tracer::Value Tracer::advance(Value Pointer, QualType Type,
                              const SymbolicValue &Count) {
  int64_t Size = sizeOf(Type->getPointeeType());
  if (!Size)
    return unknown();
  Pointer.Offset = Pointer.Offset + Count * SymbolicValue::constant(Size);
  if (!Count.isConstant() || !Pointer.InMemberArray)
    Pointer.Record = nullptr;
  return Pointer;
}

} // namespace floatclean
