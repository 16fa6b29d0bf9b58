#include "floatclean/Analysis/Memory/AccessTrace.h"
#include "Tracer.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace floatclean {
namespace {

void findNeighbourhoods(AccessTrace &Trace) {
  llvm::DenseMap<std::tuple<unsigned, const MemoryObject *, uint64_t>, size_t>
      Numbers;
  for (const Access &Current : Trace.Accesses) {
    auto [Entry, IsNew] = Numbers.try_emplace(
        {Current.Segment, Current.Target.Object, Current.Target.Offset.Symbol},
        Trace.Neighbourhoods.size());
    if (IsNew)
      Trace.Neighbourhoods.emplace_back();
    Trace.Neighbourhoods[Entry->second].push_back(&Current);
  }
}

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
  // An argument was there before the function's local variables.
  return A.IsRestrict || B.IsRestrict || A.Space == MemorySpace::Local ||
         B.Space == MemorySpace::Local;
}

const NamedDecl *baseOf(const Expr *Node) {
  while (Node) {
    Node = Node->IgnoreParenCasts();
    if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
      return Name->getDecl();
    if (const auto *Member = dyn_cast<MemberExpr>(Node);
        Member && Member->getType()->isPointerType())
      return Member->getMemberDecl();
    if (const auto *Call = dyn_cast<CallExpr>(Node))
      Node = Call->getNumArgs() ? Call->getArg(0) : nullptr;
    else if (isa<MemberExpr, ArraySubscriptExpr, UnaryOperator, BinaryOperator>(
                 Node))
      Node = cast<Expr>(*Node->child_begin());
    else
      break;
  }
  return nullptr;
}

} // namespace

bool Access::isGlobalPerThread() const {
  const SymbolicValue &Offset = Target.Offset;
  // Only global memory is indexed by block.
  bool IsGlobal = Target.Object->Space == MemorySpace::Global ||
                  (Target.Object->Space == MemorySpace::Unknown &&
                   (Offset.Varies & ByBlock));
  return IsGlobal && (Offset.Varies & ByThread);
}

std::string Access::baseName() const {
  const NamedDecl *Base = baseOf(Target.Formed.Expr);
  if (!Base)
    Base = Target.Object->Decl;
  return Base ? Base->getNameAsString() : "this";
}

bool mayOverlap(const Address &Range, int64_t Start, int64_t End,
                const Access &Other) {
  if (Range.Object != Other.Target.Object)
    return !areDisjoint(*Range.Object, *Other.Target.Object);
  return Range.Offset.Symbol != Other.Target.Offset.Symbol ||
         (Start < Other.start() + Other.Size && Other.start() < End);
}

MemoryTraces::MemoryTraces(const DeviceCode &Code, const Target &) {
  FunctionIndex Index(Code);
  llvm::DenseSet<const DeviceFunction *> Traced;
  // Callers mostly follow their helpers, and tell more about the pointers.
  for (bool Kernels : {true, false})
    for (const DeviceFunction &Function : llvm::reverse(Code.Functions)) {
      if (Function.isKernel() != Kernels || Traced.contains(&Function) ||
          Index.findTraceable(Function.Decl) != &Function)
        continue;
      AccessTrace &Trace = Traces.emplace_back();
      Tracer(Code.AST, Index, Tracer::Purpose::Reporting, Trace).run(Function);
      findNeighbourhoods(Trace);
      for (const CallFrame &Frame : Trace.Frames)
        Traced.insert(Frame.Function);
    }
}

std::unique_ptr<AccessTrace> traceForRewriting(const DeviceCode &Code,
                                               const DeviceFunction &Function) {
  FunctionIndex Index(Code);
  auto Trace = std::make_unique<AccessTrace>();
  if (Index.findTraceable(Function.Decl))
    Tracer(Code.AST, Index, Tracer::Purpose::Rewriting, *Trace).run(Function);
  return Trace;
}

} // namespace floatclean
