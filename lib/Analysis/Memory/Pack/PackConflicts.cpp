#include "PackConflicts.h"
#include "PackScope.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::Error;

namespace floatclean::pack {
namespace {

/// Whether `Read` takes a pointer or a size out of a struct such as a view,
/// which the elements that `Element` stands for are not part of.
bool readsViewField(const MemoryAccess &Read, const MemoryAccess &Element) {
  return !Read.isStore() && isa<MemberExpr>(Read.At.Expr) &&
         !Element.Type->isPointerType() &&
         (Read.Type->isPointerType() ||
          (Read.Addr.Object->Space == MemorySpace::Local &&
           Read.Addr.Object != Element.Addr.Object));
}

/// The expression of the traced function that makes the access, itself or by a
/// call.
const Expr *outermostExpression(const MemoryAccess &Access) {
  ExprInFrame At = Access.At;
  while (At.Frame->Caller)
    At = At.call();
  return At.Expr;
}

Error refuseOverlap(const MemoryAccess &Other, const MemoryObject &Packed,
                    const ASTContext &AST) {
  const MemoryObject &Object = *Other.Addr.Object;
  bool RestrictWouldHelp = &Object != &Packed &&
                           Object.Origin != MemoryObject::Kind::Opaque &&
                           Packed.Origin != MemoryObject::Kind::Opaque;
  return refuse(llvm::formatv(
      "the {0} {1} may overlap them{2}",
      Other.isStore() ? "store to" : "load from",
      quote(outermostExpression(Other)->getSourceRange(), AST),
      RestrictWouldHelp
          ? "; if it never does, declare the pointers __restrict__"
          : ""));
}

} // namespace

Error checkAccessesPassed(const PackContents &Pack, const PackScope &Scope,
                          const TracedFunction &Traced) {
  const MemoryAccess &Anchor = *Pack.Anchor;
  // In a loop, another offset from the counter meets the pack sooner or later.
  int64_t Start = Pack.Loop ? INT64_MIN : Anchor.start();
  int64_t End = Pack.Loop ? INT64_MAX : Start + Pack.Bytes;
  for (const MemoryAccess &Other : accessesPassed(Pack, Scope, Traced)) {
    if (Other.isFence())
      return refuse("a barrier, a jump, an 'if constexpr' or a call with "
                    "unknown effects stands between the accesses");
    if ((Other.isStore() || Pack.Stores) && !Pack.contains(Other) &&
        !readsViewField(Other, Anchor) &&
        mayOverlap(Anchor.Addr, Start, End, Other))
      return refuseOverlap(Other, *Anchor.Addr.Object, Traced.AST);
  }
  return Error::success();
}

Error checkAddressLoads(const PackContents &Pack, const PackScope &Scope,
                        const TracedFunction &Traced, const NodeSet &Moved,
                        const NodeSet &Claimed) {
  llvm::ArrayRef<MemoryAccess> InScope = Traced.accessesIn(Scope);
  for (const MemoryAccess &Part : InScope) {
    if (Part.isFence() || Pack.contains(Part) ||
        !Moved.contains(outermostExpression(Part)))
      continue;
    auto MayChangePart = [&](const MemoryAccess &Other) {
      return Other.isStore() &&
             !(Pack.contains(Other) && readsViewField(Part, Other)) &&
             mayOverlap(Part, Other);
    };
    // `Part` is a store if the address calls a function with side effects.
    if (Part.isStore() || Claimed.contains(Part.At.Expr) ||
        llvm::any_of(InScope, MayChangePart))
      return refuse("the address is read from memory that may change");
  }
  return Error::success();
}

} // namespace floatclean::pack
