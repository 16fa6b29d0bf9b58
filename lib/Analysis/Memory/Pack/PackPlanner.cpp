// Takes a run through the steps of planning, any of which may refuse it, and
// keeps the plans of one function from getting in each other's way.

#include "ElementType.h"
#include "FunctionText.h"
#include "PackConflicts.h"
#include "PackPointer.h"
#include "PackScope.h"
#include "StatementShapes.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace floatclean::pack;

namespace floatclean {
namespace {

/// Chooses names that the function does not use, in any `#if` branch.
class PackNames {
public:
  explicit PackNames(const FunctionDecl &Function) {
    addWords(functionText(Function), Taken);
  }

  /// `in_pack` for `in`, then `in_pack2` and so on.
  std::string takeNameFor(StringRef Base) {
    // Names with two underscores in a row are reserved.
    std::string Stem = Base.rtrim('_').str() + "_pack";
    std::string Name;
    do {
      unsigned Number = ++Counts[Stem];
      Name = Number == 1 ? Stem : Stem + std::to_string(Number);
    } while (Taken.contains(Name));
    return Name;
  }

private:
  llvm::StringSet<> Taken;
  llvm::StringMap<unsigned> Counts;
};

std::vector<PackPlan::Use> usesOf(const PackContents &Pack,
                                  const ASTContext &AST) {
  std::vector<PackPlan::Use> Uses;
  NodeSet Seen;
  for (const MemoryAccess *Member : Pack.Members) {
    const Expr *Node = Member->At.Expr;
    if (!Seen.insert(Node).second)
      continue;
    std::optional<TextSpan> Text = spanOf(Node->getSourceRange(), AST);
    assert(Text && "`findContents` refuses a member that has no text");
    int64_t Index = (Member->start() - Pack.Anchor->start()) / Member->Size;
    Uses.push_back({Node, std::move(*Text),
                    Pack.Counter ? Pack.Counter->getNameAsString()
                                 : std::to_string(Index)});
  }
  return Uses;
}

/// Whether the pack can be moved without a test of its address.
bool isAlwaysAligned(const PackContents &Pack) {
  const Address &Start = Pack.Anchor->Addr;
  // A loop's step is left out, since the pack starts at its first iteration.
  Multiple Divisors = commonMultiple(Pack.Loop ? Start.Offset.Rest
                                               : Start.Offset.symbolMultiple(),
                                     Multiple::of(Start.Offset.Constant));
  return Divisors.proves(Pack.Width) && Start.Object->Alignment >= Pack.Width &&
         Pack.Bytes % Pack.Width == 0;
}

} // namespace

class PackPlanner::Implementation {
public:
  Implementation(const DeviceCode &Code, const Target &TheTarget,
                 const DeviceFunction &Function)
      : Traced(Code, TheTarget, Function), Names(*Function.Decl) {}

  llvm::Expected<PackPlan> plan(const AdjacentRun &Run);

private:
  const TracedFunction Traced;
  PackNames Names;
  /// What earlier plans replace or copy.
  NodeSet Claimed;
};

llvm::Expected<PackPlan>
PackPlanner::Implementation::plan(const AdjacentRun &Run) {
  llvm::Expected<PackContents> Pack = findContents(Run, Traced, Claimed);
  if (!Pack)
    return Pack.takeError();
  llvm::Expected<PackScope> Scope = findScope(*Pack, Traced);
  if (!Scope)
    return Scope.takeError();
  if (llvm::Error Refusal = checkAccessesPassed(*Pack, *Scope, Traced))
    return Refusal;
  llvm::Expected<PackPointer> Pointer = spellPointer(*Pack, *Scope, Traced);
  if (!Pointer)
    return Pointer.takeError();

  std::vector<PackPlan::Use> Uses = usesOf(*Pack, Traced.AST);
  NodeSet Moved = std::move(Pointer->Copied);
  for (const PackPlan::Use &Use : Uses)
    forEachNode(Use.Node, [&](const Stmt *Node) { Moved.insert(Node); });
  if (llvm::Error Refusal =
          checkAddressLoads(*Pack, *Scope, Traced, Moved, Claimed))
    return Refusal;
  Claimed.insert_range(Moved);

  ElementTypeText Type = spellElementType(*Pack->Anchor->At.Expr, Traced.AST);
  bool HasFixedSize = Type.IsFixed && !Traced.Function.Pattern &&
                      llvm::all_of(Pack->Count, llvm::isDigit);
  return PackPlan{.Uses = std::move(Uses),
                  .Scope = std::move(*Scope),
                  .Loop = Pack->Loop,
                  .Loads = Pack->Loads,
                  .Stores = Pack->Stores,
                  .Name = Names.takeNameFor(Pack->Anchor->baseName()),
                  .Pointer = std::move(Pointer->Text),
                  .Count = Pack->Count,
                  .ElementType = std::move(Type.Text),
                  .Bytes = Pack->Bytes,
                  .Width = Pack->Width,
                  .IsProved = HasFixedSize && isAlwaysAligned(*Pack)};
}

PackPlanner::PackPlanner(const DeviceCode &Code, const Target &TheTarget,
                         const DeviceFunction &Function)
    : Self(std::make_unique<Implementation>(Code, TheTarget, Function)) {}

PackPlanner::~PackPlanner() = default;

llvm::Expected<PackPlan> PackPlanner::plan(const AdjacentRun &Run) {
  return Self->plan(Run);
}

} // namespace floatclean
