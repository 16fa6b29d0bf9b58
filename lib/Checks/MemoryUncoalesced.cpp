#include "floatclean/Analysis/Memory/AccessPlaces.h"
#include "floatclean/Analysis/Memory/BlockWidths.h"
#include "floatclean/Checks/Check.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace clang;

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
Global memory moves whole sectors, of 32 bytes on NVIDIA's cards and at least 64
on AMD's. If the lanes of a warp are a row apart, each needs a sector of its own,
and uses a small part of it.

    int row = blockIdx.x * blockDim.x + threadIdx.x;  // should be the column
    int col = blockIdx.y * blockDim.y + threadIdx.y;
    a[row * cols + col] *= 2.0f;                      // uses 4 bytes of each sector

Swap the axes, in the kernel and in its launch. If other accesses in the kernel
are already coalesced, as in a transpose, pass the data through a tile in shared
memory instead.

The check also reports a thread that loops over a row of its own. That thread
uses the rest of each sector later, if it is still cached, but the cache must
serve each lane separately on every access. Give each row to a warp, or store
the array by columns.

On an H100, swapping the axes made a sum of matrices about 4 times faster and a
product 14 times. Storing by columns made sums of rows nearly 3 times faster.
With only 4,096 rows, which are too few threads to fill the card, it took twice
as long; in that case give each row to a warp.

An access is reported only if another axis of the launch, or a loop, steps along
the row. So a plain stride such as `x[i * incx]` is not reported. Nor is an
index that is loaded from memory or computed with `/` and `%`. The check is
silent if the kernel's most deeply nested loops have no such access. It does not
suggest swapping the axes of a kernel that uses warp shuffles. There is no
automatic fix, since the launch or the layout must change.
)";

/// Fewer lanes than this waste little.
constexpr int FewestLanes = 8;

/// What moves along the row.
enum Walker { OtherAxis, OwnLoop };

std::optional<Walker> walkerOf(const MemoryAccess &Access, unsigned Sector) {
  const SymbolicValue &Offset = Access.Addr.Offset;
  if (!Access.isGlobalPerThread() ||
      (!Offset.Warp.isPitched() &&
       llvm::AbsoluteValue(Offset.Warp.stride().value_or(0)) <
           Slowdown::CacheLineBytes))
    return std::nullopt;
  if (Offset.Step && llvm::AbsoluteValue(Offset.Step) < Sector)
    return OwnLoop;
  if (Offset.CrossStep && Offset.CrossStep < Sector)
    return OtherAxis;
  return std::nullopt;
}

bool isCoalesced(const MemoryAccess &Access) {
  uint64_t Stride =
      llvm::AbsoluteValue(Access.Addr.Offset.Warp.stride().value_or(0));
  return Access.isGlobalPerThread() && Stride &&
         Stride <= uint64_t(4 * Access.Size);
}

/// A loop reads the sum in `c[i] += ...` only once.
bool isKeptInRegister(const MemoryAccess &Access) {
  return !Access.isStore() && Access.LoopDepth > 0 &&
         !(Access.Addr.Offset.Varies & ByTime);
}

/// The bytes of one sector that the neighbourhood uses, at best.
int64_t bytesUsed(const Neighbourhood &Near) {
  std::set<int64_t> Starts;
  for (const MemoryAccess *Access : Near)
    Starts.insert(Access->start());
  return Starts.size() * Near.front()->Size;
}

/// The uncoalesced accesses of one trace.
class TraceChecker {
public:
  TraceChecker(const AccessTrace &Trace, CheckContext &Context)
      : Trace(Trace), Context(Context),
        Sector(Context.TheTarget.sectorBytes()) {
    for (const Neighbourhood &Near : Trace.Neighbourhoods)
      if (std::optional<Walker> Along = walkerOf(*Near.front(), Sector))
        if (unsigned Moved = movedPerByte(Near, *Along); Moved > 1) {
          Groups[*Along].add(Near);
          MovedPerByte[Near.front()] = Moved;
          Deepest = std::max(Deepest, Near.front()->LoopDepth);
        }
  }

  /// `Reported` keeps a helper from being reported for each of its callers.
  void report(std::set<std::pair<const DeviceFunction *, Walker>> &Reported) {
    // A kernel spends its time in its deepest loops, so a cure elsewhere is not
    // worth a new layout.
    if (MovedPerByte.empty() ||
        llvm::any_of(Trace.Accesses, [&](const MemoryAccess &Access) {
          return Access.LoopDepth > Deepest;
        }))
      return;
    for (Walker Along : {OtherAxis, OwnLoop})
      for (const AccessGroups::Group &Group : Groups[Along].groups())
        if (Reported.emplace(Group.Frame->Function, Along).second)
          Context.report(*Group.Frame->Function,
                         describe(Group.Accesses, Along));
  }

private:
  unsigned movedPerByte(const Neighbourhood &Near, Walker Along) const {
    // The author has laid out the lanes, likely along y in blocks of one
    // column.
    if (Along == OtherAxis && Trace.HasShuffles)
      return 1;
    LaneMask InRow =
        Context.get<BlockWidths>().lanesOf(*Trace.Frames.front().Function);
    if (llvm::popcount(Near.front()->Lanes & InRow) < FewestLanes)
      return 1;
    // In a narrow block, a warp also has several values of `threadIdx.y`.
    unsigned Columns = Along == OtherAxis ? Context.TheTarget.warpSize() /
                                                llvm::popcount(InRow)
                                          : 1;
    return Sector / (bytesUsed(Near) * Columns);
  }

  unsigned lineOf(const MemoryAccess &Access) const {
    return Context.Code.AST.getSourceManager().getExpansionLineNumber(
        leadingExpression(&Access).Expr->getExprLoc());
  }

  /// The share of the global loads, and of the stores, on their lines.
  std::array<unsigned, 2>
  percentOf(llvm::ArrayRef<const MemoryAccess *> Accesses) {
    if (ByLine.empty())
      for (const MemoryAccess &Access : Trace.Accesses)
        if (Access.isGlobalPerThread() && !isKeptInRegister(Access))
          ++ByLine[lineOf(Access)][Access.isStore()];
    std::array<unsigned, 2> Own{}, All{};
    std::set<unsigned> Lines;
    for (const MemoryAccess *Access : Accesses) {
      Own[Access->isStore()] += !isKeptInRegister(*Access);
      if (unsigned Line = lineOf(*Access); Lines.insert(Line).second)
        All = {All[0] + ByLine[Line][0], All[1] + ByLine[Line][1]};
    }
    return {100 * Own[0] / std::max(1U, All[0]),
            100 * Own[1] / std::max(1U, All[1])};
  }

  StringRef cureFor(Walker Along) {
    if (!HasCoalesced)
      HasCoalesced = llvm::any_of(Trace.Accesses, isCoalesced);
    if (!Groups[OtherAxis].groups().empty() && !*HasCoalesced)
      return "swap the axes, so that the first picks the column";
    return Along == OtherAxis
               ? "other accesses are coalesced, so transpose this array, or "
                 "pass it through a tile in shared memory"
               : "give each row to a warp, or store the array by columns";
  }

  Finding describe(llvm::ArrayRef<const MemoryAccess *> Accesses,
                   Walker Along) {
    const MemoryAccess &First = *Accesses.front();
    unsigned Moved = MovedPerByte.lookup(&First);
    Finding Note = placeFinding(Accesses, Context.Code.AST);
    Note.Level = Severity::Note;
    Note.Message =
        llvm::formatv("neighbouring threads are a row of '{0}' apart, so {1} "
                      "bytes move for each byte used{2}; {3}",
                      First.baseName(), Moved,
                      Along == OwnLoop ? ", unless the cache keeps them" : "",
                      cureFor(Along));
    auto [Loads, Stores] = percentOf(Accesses);
    // Lanes that share a row also share their turn of the cache.
    unsigned Sharing = Sector / (Moved * First.Size);
    Note.Slows = {.Kind = Slowdown::Uncoalesced,
                  .ElementBytes = unsigned(First.Size),
                  .LaneBytes = Slowdown::CacheLineBytes /
                               (Along == OwnLoop ? 1 : Sharing),
                  .MovedPerByte = Along == OwnLoop ? 1 : Moved,
                  .PercentOfLoads = Loads,
                  .PercentOfStores = Stores};
    return Note;
  }

  const AccessTrace &Trace;
  CheckContext &Context;
  const unsigned Sector;
  /// By `Walker`.
  std::array<AccessGroups, 2> Groups;
  /// The `LoopDepth` of the deepest of them.
  unsigned Deepest = 0;
  /// For the first access of each neighbourhood.
  llvm::DenseMap<const MemoryAccess *, unsigned> MovedPerByte;
  /// These are filled in when a note needs them.
  std::map<unsigned, std::array<unsigned, 2>> ByLine;
  std::optional<bool> HasCoalesced;
};

void run(CheckContext &Context) {
  std::set<std::pair<const DeviceFunction *, Walker>> Reported;
  for (const AccessTrace &Trace : Context.get<MemoryTraces>().Traces)
    TraceChecker(Trace, Context).report(Reported);
}

} // namespace

const Check MemoryUncoalesced = {
    {"memory-uncoalesced", CheckFamily::Memory, Severity::Note,
     "Global accesses whose lanes are a whole row apart", Explanation.trim()},
    run};

} // namespace floatclean
