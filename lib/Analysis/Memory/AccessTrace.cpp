#include "floatclean/Analysis/Memory/AccessTrace.h"
#include "Tracer/Tracer.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace floatclean {
namespace {

void findNeighbourhoods(AccessTrace &Trace) {
  llvm::DenseMap<std::tuple<unsigned, const MemoryObject *, uint64_t>, size_t>
      Numbers;
  for (const MemoryAccess &Current : Trace.Accesses) {
    auto [Entry, IsNew] = Numbers.try_emplace(
        {Current.Segment, Current.Addr.Object, Current.Addr.Offset.Symbol},
        Trace.Neighbourhoods.size());
    if (IsNew)
      Trace.Neighbourhoods.emplace_back();
    Trace.Neighbourhoods[Entry->second].push_back(&Current);
  }
}

/// All `extern __shared__` arrays start at one address.
bool isDynamicShared(const MemoryObject &Object) {
  const auto *Variable = dyn_cast_or_null<VarDecl>(Object.Decl);
  return Variable && Object.Space == MemorySpace::Shared &&
         Variable->hasExternalStorage();
}

bool areDisjoint(const MemoryObject &A, const MemoryObject &B) {
  using enum MemoryObject::Kind;
  if (A.Space != B.Space && A.Space != MemorySpace::Unknown &&
      B.Space != MemorySpace::Unknown)
    return true;
  if (A.Origin == Opaque || B.Origin == Opaque)
    return false;
  if (A.Origin == Variable && B.Origin == Variable)
    return !isDynamicShared(A) || !isDynamicShared(B);
  // An argument cannot point to a local variable, which is younger than it.
  return A.IsRestrict || B.IsRestrict || A.Space == MemorySpace::Local ||
         B.Space == MemorySpace::Local;
}

/// The `p` of `p[i].x`, `*(p + i)`, `s.p[i]`, `p.at(i)` or `__ldg(p)`.
const NamedDecl *baseOf(const Expr *Node) {
  while (Node) {
    Node = Node->IgnoreParenCasts();
    if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
      return Name->getDecl();
    if (const auto *Member = dyn_cast<MemberExpr>(Node);
        Member && Member->getType()->isPointerType())
      return Member->getMemberDecl();
    if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Node))
      Node = Method->getImplicitObjectArgument();
    else if (const auto *Call = dyn_cast<CallExpr>(Node))
      Node = Call->getNumArgs() ? Call->getArg(0) : nullptr;
    else if (isa<MemberExpr, ExtVectorElementExpr, ArraySubscriptExpr,
                 UnaryOperator, BinaryOperator>(Node))
      Node = cast<Expr>(*Node->child_begin());
    else
      break;
  }
  return nullptr;
}

} // namespace

bool MemoryAccess::isGlobalPerThread() const {
  const SymbolicValue &Offset = Addr.Offset;
  // Shared and local memory belong to one block, so nobody indexes them by it.
  bool IsGlobal =
      Addr.Object->Space == MemorySpace::Global ||
      (Addr.Object->Space == MemorySpace::Unknown && (Offset.Varies & ByBlock));
  return IsGlobal && (Offset.Varies & ByThread);
}

std::string MemoryAccess::baseName() const {
  const NamedDecl *Base = baseOf(Addr.FormedAt.Expr);
  if (!Base)
    Base = Addr.Object->Decl;
  return Base ? Base->getNameAsString() : "this";
}

bool mayOverlap(const Address &Range, int64_t Start, int64_t End,
                const MemoryAccess &Other) {
  if (Range.Object != Other.Addr.Object)
    return !areDisjoint(*Range.Object, *Other.Addr.Object);
  return Range.Offset.Symbol != Other.Addr.Offset.Symbol ||
         (Start < Other.end() && Other.start() < End);
}

bool mayOverlap(const MemoryAccess &A, const MemoryAccess &B) {
  return mayOverlap(A.Addr, A.start(), A.end(), B);
}

MemoryTraces::MemoryTraces(const DeviceCode &Code, const Target &TheTarget)
    : TheTarget(TheTarget) {
  tracer::FunctionIndex Functions(Code);
  llvm::DenseSet<const DeviceFunction *> Reached;
  auto TraceUnlessReached = [&](const DeviceFunction &Function) {
    if (Reached.contains(&Function) ||
        Functions.findTraceable(Function.Decl) != &Function)
      return;
    AccessTrace &Trace = Traces.emplace_back();
    tracer::traceFunction(Function, Functions, TheTarget.warpSize(),
                          /*Builds=*/nullptr, Trace);
    findNeighbourhoods(Trace);
    for (const CallFrame &Frame : Trace.Frames)
      Reached.insert(Frame.Function);
  };
  // A helper is best traced through a caller, which tells more about its
  // pointers. So kernels go first, and then the rest from the end of the file,
  // where the callers mostly are.
  for (const DeviceFunction &Function : llvm::reverse(Code.Functions))
    if (Function.isKernel())
      TraceUnlessReached(Function);
  for (const DeviceFunction &Function : llvm::reverse(Code.Functions))
    TraceUnlessReached(Function);
}

std::unique_ptr<AccessTrace> traceForRewriting(const DeviceCode &Code,
                                               const Target &TheTarget,
                                               const DeviceFunction &Function,
                                               OtherBuilds &Builds) {
  tracer::FunctionIndex Functions(Code);
  auto Trace = std::make_unique<AccessTrace>();
  if (Functions.findTraceable(Function.Decl))
    tracer::traceFunction(Function, Functions, TheTarget.warpSize(), &Builds,
                          *Trace);
  return Trace;
}

} // namespace floatclean
