#include "Addressing.h"
#include "IntegerConstants.h"
#include "TypeLayout.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean::tracer {

/// If some lanes would leave a declared array, the block must be too narrow to
/// have them.
static LaneMask lanesInBounds(const ArraySubscriptExpr &Subscript,
                              const WarpSample &Index, const ASTContext &AST) {
  const ConstantArrayType *Array = AST.getAsConstantArrayType(
      Subscript.getBase()->IgnoreParenImpCasts()->getType());
  if (!Array || !Index.isExact() || Index.isUniform())
    return AllLanes;
  return Index.lanesWhere([Length = Array->getZExtSize()](int64_t Position) {
    return uint64_t(Position) < Length;
  });
}

Address dereference(const Expr *Node, TracedValue Pointer, TraceState &State) {
  Pointer.FormedAt = State.Stack.locate(Node);
  return State.Objects.asPointer(std::move(Pointer));
}

Address addressOfField(const MemberExpr &Member, TracedValue Base,
                       TraceState &State) {
  const ASTContext &AST = State.AST;
  const auto *Field = dyn_cast<FieldDecl>(Member.getMemberDecl());
  if (!Field || Field->isInvalidDecl() || Field->getType()->isReferenceType())
    return State.Unknowns.make();
  QualType Struct = AST.getCanonicalTagType(Field->getParent());
  if (!sizeOf(Struct, AST))
    return State.Unknowns.make();

  // The address of `this` was formed by the caller.
  bool Dereferences =
      Member.isArrow() && !isa<CXXThisExpr>(Member.getBase()->IgnoreImpCasts());
  Address Addr = Dereferences ? dereference(&Member, std::move(Base), State)
                              : State.Objects.asPointer(std::move(Base));
  if (!Addr.Record) {
    Addr.Record = Field->getParent();
    Addr.RecordStart = Addr.Offset.Constant;
    Addr.InMemberArray = false;
  }
  Addr.VisibleAlignment =
      std::max(Addr.VisibleAlignment, alignmentOf(Struct, AST));
  Addr.InMemberArray |= Field->getType()->isArrayType();
  Addr.Offset =
      Addr.Offset + SymbolicValue::constant(AST.getFieldOffset(Field) / 8);
  return Addr;
}

Address addressOfComponent(const ExtVectorElementExpr &Part, TracedValue Base,
                           TraceState &State) {
  if (!Part.isGLValue())
    return State.Unknowns.make(Base.Offset.Varies);
  Address Addr = Part.isArrow() ? dereference(&Part, std::move(Base), State)
                                : State.Objects.asPointer(std::move(Base));
  // Several components, as in `v.xz`, count as the start of the vector.
  llvm::SmallVector<uint32_t, 4> Indices;
  Part.getEncodedElementAccess(Indices);
  if (Indices.size() == 1)
    Addr.Offset =
        Addr.Offset +
        SymbolicValue::constant(Indices[0] * sizeOf(Part.getType(), State.AST));
  Addr.VisibleAlignment = std::max(
      Addr.VisibleAlignment, alignmentOf(Part.getBase()->getType(), State.AST));
  return Addr;
}

Address addressOfElement(const ArraySubscriptExpr &Subscript,
                         const TracedValue &Base, const SymbolicValue &Index,
                         TraceState &State) {
  QualType Type = Subscript.getBase()->getType();
  if (!Type->isPointerType())
    return State.Unknowns.make();
  Address Element =
      State.Math.advance({Base, Type}, Index, Subscript.getIdx()->getType());
  // nvcc forgets a struct's alignment at a subscript that is not a literal,
  // even if unrolling makes it a constant.
  if (Base.InMemberArray &&
      !constantOf(Subscript.getIdx()->IgnoreParenImpCasts(), State.Goal,
                  State.AST))
    Element.VisibleAlignment = 1;
  Element.InBounds &= lanesInBounds(Subscript, Index.Warp, State.AST);
  return dereference(&Subscript, std::move(Element), State);
}

} // namespace floatclean::tracer
