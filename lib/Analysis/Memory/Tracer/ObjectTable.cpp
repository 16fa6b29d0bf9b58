#include "ObjectTable.h"
#include "TypeLayout.h"

using namespace clang;

namespace floatclean::tracer {
namespace {

/// In bytes: that of its type, or of an `alignas` on the variable itself.
int64_t declaredAlignment(const VarDecl &Variable, const ASTContext &AST) {
  int64_t OfType = alignmentOf(Variable.getType(), AST);
  // The argument of `alignas` may have no value in these.
  if (Variable.isInvalidDecl() || Variable.isTemplated())
    return OfType;
  return std::max<int64_t>(OfType, Variable.getMaxAlignment() / 8);
}

} // namespace

Address ObjectTable::addressOf(const VarDecl *Variable) {
  const MemoryObject *&Object = ByVariable[Variable->getCanonicalDecl()];
  if (!Object)
    Object = add({.Origin = MemoryObject::Kind::Variable,
                  .Space = spaceOf(*Variable),
                  .Decl = Variable,
                  .Alignment = declaredAlignment(*Variable, AST)});
  return {.Object = Object, .VisibleAlignment = Object->Alignment};
}

Address ObjectTable::makeTemporary() {
  return {add({MemoryObject::Kind::Variable, MemorySpace::Local})};
}

MemoryObject ObjectTable::describePointee(const VarDecl *Pointer,
                                          bool FromHost) const {
  QualType Type = Pointer->getType();
  assert(Type->isPointerOrReferenceType() && "nothing else has a pointee");
  // The host can only pass pointers to global memory.
  MemorySpace Space = spaceOf(Type->getPointeeType());
  if (Space == MemorySpace::Unknown && FromHost && Type->isPointerType())
    Space = MemorySpace::Global;
  return {.Space = Space,
          .Decl = Pointer,
          .Alignment = alignmentOf(Type->getPointeeType(), AST)};
}

Address ObjectTable::makeArgument(const VarDecl *Parameter, bool FromHost) {
  MemoryObject Pointee = describePointee(Parameter, FromHost);
  Pointee.Origin = MemoryObject::Kind::Argument;
  Pointee.IsRestrict = Parameter->getType().isRestrictQualified();
  return {add(Pointee)};
}

Address ObjectTable::makeCaptured(const VarDecl *Variable, bool FromHost) {
  // It stays opaque even with `__restrict__`, since one capture may have been
  // computed from another.
  return {add(describePointee(Variable, FromHost))};
}

Address ObjectTable::opaquePointer(uint64_t Identity, QualType Pointee,
                                   MemorySpace Space, uint8_t Varies) {
  const MemoryObject *&Object = ByIdentity[Identity];
  if (!Object)
    Object = add({.Space = Space, .Alignment = alignmentOf(Pointee, AST)});
  // The offset only carries `Varies`. It is a multiple of anything, so that
  // the alignment is left to the object.
  return {Object, SymbolicValue::unknown(Identity, Multiple::of(0), Varies)};
}

Address ObjectTable::asPointer(TracedValue Value) {
  if (Value.Object)
    return Value;
  if (!Anywhere)
    Anywhere = add({});
  Value.Object = Anywhere;
  return Value;
}

} // namespace floatclean::tracer
