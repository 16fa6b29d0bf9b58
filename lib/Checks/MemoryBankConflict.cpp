#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "floatclean/Analysis/Memory/BlockWidths.h"
#include "floatclean/Analysis/Memory/SharedBanks.h"
#include "floatclean/Checks/Check.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace clang;

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
Shared memory, which AMD calls LDS and OpenCL local memory, has 32 banks of 4
bytes; on gfx950 and Radeon cards it has 64. When n lanes of a warp ask one bank
for different words, the access is repeated n times.

    __shared__ float tile[32][32];
    out[i] = tile[threadIdx.x][threadIdx.y];  // 32-way; none with tile[32][33]

The check computes the addresses that the first warp uses in the first iteration
of each loop. It assumes that the lanes are `threadIdx.x` = 0 to 31 (0 to 63 on
Instinct cards). It leaves out lanes that are ruled out by a condition, by the
array's bounds or by a launch in the same translation unit. It takes into
account that the compiler merges adjacent accesses, and that the hardware serves
8-byte accesses per half warp and 16-byte accesses per quarter warp.

There is no automatic fix, since padding uses more shared memory and changes the
meaning of a flat index.
)";

/// The widest instruction that nvcc may make of `Shared` and its neighbours,
/// which start at `Neighbours`. It aligns shared arrays as it needs, and also
/// reads over a gap.
int64_t widthOf(const MemoryAccess &Shared,
                const std::set<int64_t> &Neighbours) {
  const SymbolicValue &Offset = Shared.Addr.Offset;
  // A `float3` is moved as floats: the largest power of two in its size.
  int64_t Unjoined = std::min(Shared.Size & -Shared.Size, WidestAccess);
  // nvcc unrolls loops that the trace does not.
  bool Walks = Offset.Step && llvm::AbsoluteValue(Offset.Step) < WidestAccess;
  for (int64_t Width = WidestAccess; Width > Unjoined; Width /= 2) {
    int64_t Start = Shared.start() & -Width;
    int64_t Filled =
        Shared.Size * std::distance(Neighbours.lower_bound(Start),
                                    Neighbours.lower_bound(Start + Width));
    if (Walks ? Offset.Rest.allows(Width)
              : Offset.symbolMultiple().allows(Width) && 2 * Filled > Width)
      return Width;
  }
  return Unjoined;
}

struct Row {
  int64_t Bytes = 0, Elements = 0;
};

/// The innermost rows of a declared array of arrays; empty for any other.
Row rowOf(const MemoryObject &Array) {
  const ASTContext &AST = Array.Decl->getASTContext();
  const ArrayType *Outer = AST.getAsArrayType(Array.Decl->getType());
  Row Innermost;
  while (const auto *Inner =
             Outer ? AST.getAsConstantArrayType(Outer->getElementType())
                   : nullptr) {
    Innermost = {AST.getTypeSizeInChars(Inner).getQuantity(),
                 int64_t(Inner->getZExtSize())};
    Outer = Inner;
  }
  return Innermost;
}

std::string describeAdvice(const Address &Addr, const WarpRequest &Request,
                           const SharedBanks &Banks) {
  if (auto [Bytes, Elements] = rowOf(*Addr.Object); Bytes)
    if (int64_t Extra = Banks.leastPadding(Request, Bytes, Bytes / Elements))
      return llvm::formatv("pad its rows from {0} to {1} elements", Elements,
                           Elements + Extra);
  if (Addr.Record)
    return "keep each field in an array of its own";
  int64_t Period =
      std::max(Request.Offsets.stride().value_or(0), Banks.bytesPerCycle());
  if (int64_t Extra = Banks.leastPadding(Request, Period, /*ElementSize=*/1))
    return llvm::formatv("add {0} bytes of padding after every {1}", Extra,
                         Period);
  return "let neighbouring threads take neighbouring elements";
}

Finding describe(const MemoryAccess &Shared, const WarpRequest &Request,
                 const SharedBanks &Banks, const ASTContext &AST) {
  unsigned Degree = Banks.conflictDegree(Request);
  // These are spoken with a vowel first.
  bool TakesAn = Degree == 8 || Degree == 11 || Degree == 18;
  Finding Note = placeFinding(&Shared, AST);
  Note.Level = Severity::Note;
  Note.Message = llvm::formatv(
      "this {0}-byte {1} '{2}' has {3} {4}-way bank conflict; {5}",
      Request.Width, Shared.isStore() ? "store to" : "load from",
      Shared.Addr.Object->Decl->getNameAsString(), TakesAn ? "an" : "a", Degree,
      describeAdvice(Shared.Addr, Request, Banks));
  return Note;
}

bool canBeJudged(const MemoryAccess &Shared) {
  const MemoryObject &Array = *Shared.Addr.Object;
  return Array.Space == MemorySpace::Shared && Array.Decl &&
         !Array.Decl->isInvalidDecl() &&
         Shared.Addr.Offset.Warp.hasKnownSpread();
}

/// The accesses of `Trace` that have a conflict, each as the hardware sees it.
std::vector<std::pair<const MemoryAccess *, WarpRequest>>
findConflicts(const AccessTrace &Trace, const SharedBanks &Banks,
              CheckContext &Context) {
  std::vector<std::pair<const MemoryAccess *, WarpRequest>> Conflicts;
  for (const Neighbourhood &Near : Trace.Neighbourhoods) {
    if (!canBeJudged(*Near.front()))
      continue;
    std::set<int64_t> Loaded, Stored;
    for (const MemoryAccess *Shared : Near)
      (Shared->isStore() ? Stored : Loaded).insert(Shared->start());
    for (const MemoryAccess *Shared : Near) {
      if (!canBeJudged(*Shared))
        continue;
      WarpRequest Request{
          Shared->Addr.Offset.Warp, Shared->Lanes,
          widthOf(*Shared, Shared->isStore() ? Stored : Loaded)};
      // Finding the launches walks all host code, so it waits for a conflict.
      if (Banks.conflictDegree(Request) < 2)
        continue;
      Request.Lanes &=
          Context.get<BlockWidths>().lanesOf(*Trace.Frames.front().Function);
      if (Banks.conflictDegree(Request) >= 2)
        Conflicts.emplace_back(Shared, std::move(Request));
    }
  }
  return Conflicts;
}

void run(CheckContext &Context) {
  const ASTContext &AST = Context.Code.AST;
  SharedBanks Banks = SharedBanks::forTarget(Context.TheTarget);
  // One note for each function, array and line.
  std::set<std::tuple<const DeviceFunction *, const ValueDecl *, unsigned>>
      Reported;
  for (const AccessTrace &Trace : Context.get<MemoryTraces>().Traces)
    for (const auto &[Shared, Request] : findConflicts(Trace, Banks, Context)) {
      ExprInFrame At = leadingExpression(Shared);
      const DeviceFunction *Function = At.Frame->Function;
      unsigned Line =
          AST.getSourceManager().getExpansionLineNumber(At.Expr->getExprLoc());
      if (Reported.emplace(Function, Shared->Addr.Object->Decl, Line).second)
        Context.report(*Function, describe(*Shared, Request, Banks, AST));
    }
}

} // namespace

const Check MemoryBankConflict = {
    {"memory-bank-conflict", CheckFamily::Memory, Severity::Note,
     "A shared-memory access in which several lanes use the same bank",
     Explanation.trim()},
    run};

} // namespace floatclean
