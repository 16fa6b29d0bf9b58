#include "PackContents.h"
#include "ElementType.h"
#include "ElementUse.h"
#include "StatementShapes.h"
#include "floatclean/Analysis/Memory/PlainTypes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"
#include <set>

using namespace clang;
using llvm::Error;

namespace floatclean::pack {
namespace {

/// In bytes. A larger pack would cost more registers than it saves
/// instructions.
constexpr int64_t LargestPack = 128;

std::set<const VarDecl *> variablesIn(const Expr *Node) {
  std::set<const VarDecl *> Variables;
  forEachNode(Node, [&](const Stmt *Part) {
    // All names of other things, such as enumerators, count as one null.
    if (const auto *Name = dyn_cast<DeclRefExpr>(Part))
      Variables.insert(namedVariable(Name));
  });
  return Variables;
}

/// Whether the text of `Node` can give way to `pack[n]`. `First` is the first
/// expression of the run.
Error checkReplaceable(const Expr *Node, const Expr *First,
                       const TracedFunction &Traced, const NodeSet &Claimed) {
  if (isa<MemberExpr>(Node))
    return refuse("these are fields; copy the whole struct to a local first");
  if (!namesElement(Node))
    return refuse("the accesses go through a reference or an intrinsic");
  if (Node->getBeginLoc().isMacroID() || Node->getEndLoc().isMacroID() ||
      !spanOf(Node->getSourceRange(), Traced.AST))
    return refuse("the accesses are written in a macro");
  bool Assigns = false, IsClaimed = false;
  forEachNode(Node, [&](const Stmt *Part) {
    Assigns |= assignedOperand(Part) != nullptr;
    IsClaimed |= Claimed.contains(Part);
  });
  if (Assigns)
    return refuse("the accesses step their own pointer or index");
  if (IsClaimed)
    return refuse("the accesses are entangled with others that are rewritten");
  if (Traced.MayHaveInactiveCode && variablesIn(Node) != variablesIn(First))
    return refuse("code that this build leaves out may change their indices");
  if (!isUsedOnTheSpot(Node, Traced.Parents))
    return refuse("a reference to an element is kept");
  return Error::success();
}

/// Sets `Members` and `Anchor` from the expressions that make the accesses.
Error findMembers(llvm::ArrayRef<const Expr *> Nodes,
                  const TracedFunction &Traced, const NodeSet &Claimed,
                  PackContents &Pack) {
  for (const Expr *Node : Nodes) {
    if (Error Refusal = checkReplaceable(Node, Nodes.front(), Traced, Claimed))
      return Refusal;
    if (Traced.accessesOf(Node).empty())
      return refuse("the accesses depend on the caller's arguments");
    llvm::append_range(Pack.Members, Traced.accessesOf(Node));
  }
  assert(!Pack.Members.empty() && "a run has members");
  llvm::sort(Pack.Members);
  Pack.Anchor = *std::ranges::min_element(Pack.Members, std::less(),
                                          &MemoryAccess::start);

  const MemoryAccess &Anchor = *Pack.Anchor;
  if (!isPlainData(Anchor.Type))
    return refuse("the elements have constructors or a destructor");
  for (const MemoryAccess *Member : Pack.Members)
    if (Member->Addr.Object != Anchor.Addr.Object ||
        Member->Addr.Offset.Symbol != Anchor.Addr.Offset.Symbol ||
        !Traced.AST.hasSameUnqualifiedType(Member->Type, Anchor.Type) ||
        !scaleAlike(*Member, Anchor, Traced.AST))
      return refuse("the elements are adjacent only for some callers, or for "
                    "some values of a macro or a constant");
  return Error::success();
}

/// Whether a `#pragma unroll N` on `Loop` asks for fewer than `Iterations`.
bool isUnrolledInPart(const ForStmt *Loop, int64_t Iterations,
                      const TracedFunction &Traced) {
  const auto *Marked =
      dyn_cast_or_null<AttributedStmt>(Traced.Parents.getParent(Loop));
  return Marked && llvm::any_of(Marked->getAttrs(), [&](const Attr *Attribute) {
           const auto *Hint = dyn_cast<LoopHintAttr>(Attribute);
           return Hint && Hint->getValue() &&
                  Hint->getValue()->EvaluateKnownConstInt(Traced.AST) <
                      Iterations;
         });
}

/// Sets `Loop` and `Counter`, for members that are all at one address.
Error findLoop(const TracedFunction &Traced, PackContents &Pack) {
  const SymbolicValue &Offset = Pack.Anchor->Addr.Offset;
  const auto *Loop = dyn_cast_or_null<ForStmt>(Offset.Loop);
  const VarDecl *Counter = Loop ? counterFromZero(*Loop, Traced.Uses) : nullptr;
  if (!Loop)
    return refuse("the address is no plain sum with the loop's counter; write "
                  "the accesses out");
  if (!Counter || Offset.Step != Pack.Anchor->Size)
    return refuse("the loop does not count the elements from 0 upwards by one");
  Pack.Loop = Loop;
  Pack.Counter = Counter;
  return Error::success();
}

/// Sizes a pack whose members are all at one address, which a loop moves.
Error measureLoop(const AdjacentRun &Run, const TracedFunction &Traced,
                  PackContents &Pack) {
  if (Error Refusal = findLoop(Traced, Pack))
    return Refusal;
  const ForStmt *Loop = Pack.Loop;
  const Expr *Bound = cast<BinaryOperator>(Loop->getCond())->getRHS();
  std::optional<llvm::APSInt> Length =
      Bound->getIntegerConstantExpr(Traced.AST);
  std::optional<TextSpan> Span = spanOf(Bound->getSourceRange(), Traced.AST);
  if (!Length || !Span)
    return refuse("the length of the loop is not a constant expression");
  // The run is shorter than the loop where its start was rounded up.
  if (*Length != Run.elements())
    return refuse("the loop does not start on an aligned element");
  // A pack that is indexed at run time would not stay in registers.
  if (isUnrolledInPart(Loop, Run.elements(), Traced))
    return refuse("the loop is unrolled only in part");

  Pack.Width = Run.Width;
  Pack.Bytes = Run.End - Run.Start;
  // It becomes a template argument, which a bare `>` would end.
  Pack.Count = Span->Text.contains('>') ? ("(" + Span->Text + ")").str()
                                        : Span->Text.str();
  return Error::success();
}

/// Sizes a pack whose members are at `Starts`, and drops those that are beyond
/// its last whole wide access.
Error measureElements(const AdjacentRun &Run, const std::set<int64_t> &Starts,
                      PackContents &Pack) {
  const MemoryAccess &Anchor = *Pack.Anchor;
  int64_t Adjacent = 0;
  while (Starts.contains(Anchor.start() + Adjacent))
    Adjacent += Anchor.Size;
  // The run is longer than this if it came from unrolling a loop.
  Pack.Width =
      std::min<int64_t>(Run.Width, llvm::bit_floor(uint64_t(Adjacent)));
  if (Pack.Width <= Anchor.Size || Pack.Width < NarrowestWideAccess)
    return refuse("one iteration of the loop does not fill a wide access");
  Pack.Bytes = Adjacent - Adjacent % Pack.Width;
  Pack.Count = std::to_string(Pack.Bytes / Anchor.Size);
  std::erase_if(Pack.Members, [&](const MemoryAccess *Member) {
    return Member->start() >= Anchor.start() + Pack.Bytes;
  });
  return Error::success();
}

/// Sets `Loads` and `Stores`.
Error findDirections(PackContents &Pack) {
  std::set<int64_t> Written;
  for (const MemoryAccess *Member : Pack.Members)
    if (Member->isStore())
      Written.insert(Member->start());
    else if (!Written.contains(Member->start()))
      Pack.Loads = true;
  Pack.Stores = !Written.empty();
  // Writing the others back could undo what another thread stored there.
  if (Pack.Stores && !Pack.Loop &&
      int64_t(Written.size()) * Pack.Anchor->Size != Pack.Bytes)
    return refuse("only some of the elements are written");
  return Error::success();
}

} // namespace

llvm::Expected<PackContents> findContents(const AdjacentRun &Run,
                                          const TracedFunction &Traced,
                                          const NodeSet &Claimed) {
  if (Run.Width == PairOfHalves)
    return refuse(
        "pairs of halves are not rewritten; move each as one __half2");
  llvm::SetVector<const Expr *> Nodes;
  for (const MemoryAccess *Member : Run.Members) {
    if (Member->At.Frame != Run.Members.front()->At.Frame ||
        Member->At.Frame->Function != &Traced.Function)
      return refuse("the accesses are made by other functions");
    Nodes.insert(Member->At.Expr);
  }
  PackContents Pack;
  if (Error Refusal = findMembers(Nodes.getArrayRef(), Traced, Claimed, Pack))
    return Refusal;
  std::set<int64_t> Starts;
  for (const MemoryAccess *Member : Pack.Members)
    Starts.insert(Member->start());
  if (Error Refusal = Starts.size() == 1 ? measureLoop(Run, Traced, Pack)
                                         : measureElements(Run, Starts, Pack))
    return Refusal;
  if (Pack.Bytes > LargestPack)
    return refuse("more than " + llvm::Twine(LargestPack) +
                  " bytes would have to be held in registers");
  if (Error Refusal = findDirections(Pack))
    return Refusal;
  return Pack;
}

std::vector<const Expr *> findElements(const PackOutline &Outline,
                                       const TracedFunction &Traced) {
  std::vector<const Expr *> Nodes(Outline.Elements.size());
  forEachNode(Traced.Function.Decl->getBody(), [&](const Stmt *Node) {
    // Conversions have the same place, and come first.
    if (!isa<ArraySubscriptExpr, UnaryOperator, CallExpr>(Node))
      return;
    Place Where = placeOf(Node->getSourceRange(), Traced.AST);
    for (auto [Element, Found] : llvm::zip(Outline.Elements, Nodes))
      if (Element.first == Where)
        Found = cast<Expr>(Node);
  });
  return Nodes;
}

llvm::Expected<PackContents> matchContents(const PackOutline &Outline,
                                           const TracedFunction &Traced,
                                           const NodeSet &Claimed) {
  std::vector<const Expr *> Nodes = findElements(Outline, Traced);
  if (llvm::any_of(Nodes, [&](const Expr *Node) {
        return Traced.accessesOf(Node).empty();
      }))
    return refuse("the accesses are not plain loads and stores");
  PackContents Pack;
  if (Error Refusal = findMembers(Nodes, Traced, Claimed, Pack))
    return Refusal;
  if (Outline.IsLoop)
    if (Error Refusal = findLoop(Traced, Pack))
      return Refusal;
  const MemoryAccess &Anchor = *Pack.Anchor;
  for (auto [Element, Node] : llvm::zip(Outline.Elements, Nodes)) {
    const MemoryAccess &Member = *Traced.accessesOf(Node).front();
    int64_t Distance = Member.start() - Anchor.start();
    if (Distance % Anchor.Size || (Pack.Loop && Distance) ||
        Pack.indexOf(Member) != Element.second)
      return refuse("the elements are not adjacent");
    Pack.Bytes = std::max(Pack.Bytes, Distance + Anchor.Size);
  }
  if (Error Refusal = findDirections(Pack))
    return Refusal;
  if (Pack.Loads != Outline.Loads || Pack.Stores != Outline.Stores)
    return refuse("the accesses are not plain loads and stores");
  return Pack;
}

} // namespace floatclean::pack
