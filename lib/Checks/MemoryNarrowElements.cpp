#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "floatclean/Checks/Check.h"
#include "llvm/Support/FormatVariadic.h"

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
A kernel moves little data with each instruction, in one of two ways. Each
thread takes a single 8- or 16-bit element, so that a warp asks for 32 or 64
bytes at a time:

    out[i] = __hmul(in[i], scale);  // one half per thread

Or each thread walks over a row of its own, one element in each iteration of a
loop whose length is known only at run time:

    for (int k = 0; k < width; ++k)
      sum += in[row * width + k];

Make each thread, or each iteration, access 16 bytes, and handle a misaligned
start and the leftover elements separately. For a row, it is better still to
have neighbouring threads access neighbouring elements. There is no automatic
fix, since the launch or the loop must change.
)";

/// Neighbouring threads take neighbouring bytes or halves.
bool isOnePerThread(const MemoryAccess &Element) {
  return Element.Size <= 2 && !Element.Addr.Record &&
         Element.Addr.Offset.Warp.stride() == Element.Size;
}

/// A loop steps through elements that are far from those of the next thread.
/// `p[threadIdx.x + k]` does not count, since its start cannot be aligned.
bool walksOverRow(const MemoryAccess &Element) {
  const SymbolicValue &Offset = Element.Addr.Offset;
  return Offset.Step == Element.Size && Element.Size < WidestAccess &&
         !Element.InBranch && !Offset.Warp.isUniform() &&
         Offset.Rest.allows(WidestAccess);
}

unsigned deepestLoopOf(const AccessTrace &Trace) {
  unsigned Deepest = 0;
  for (const MemoryAccess &Access : Trace.Accesses)
    if (Access.isGlobalPerThread())
      Deepest = std::max(Deepest, Access.LoopDepth);
  return Deepest;
}

void report(const AccessGroups &Found, CheckContext &Context,
            llvm::function_ref<std::string(const MemoryAccess &)> Describe) {
  for (const AccessGroups::Group &Group : Found.groups()) {
    Finding Note = placeFinding(Group.Accesses, Context.Code.AST);
    Note.Level = Severity::Note;
    Note.WideBytes = WidestAccess;
    Note.Message = Describe(*Group.Accesses.front());
    Context.report(*Group.Frame->Function, std::move(Note));
  }
}

void run(CheckContext &Context) {
  AccessGroups Single, Rows;
  for (const AccessTrace &Trace : Context.get<MemoryTraces>().Traces) {
    // A kernel spends its time in its deepest loops.
    unsigned Deepest = deepestLoopOf(Trace);
    for (const Neighbourhood &Near : Trace.Neighbourhoods) {
      const MemoryAccess &First = *Near.front();
      // With several offsets it is a stencil, or a run for
      // memory-scalar-access.
      if (!First.isGlobalPerThread() || First.FollowsAlignmentTest ||
          llvm::any_of(Near, [&](const MemoryAccess *Other) {
            return Other->start() != First.start();
          }))
        continue;
      if (walksOverRow(First))
        Rows.add(Near);
      else if (isOnePerThread(First) && First.Addr.Offset.Step != First.Size &&
               First.LoopDepth == Deepest && llvm::popcount(First.Lanes) > 1)
        Single.add(Near);
    }
  }
  bool NeedsAlignment = !Context.TheTarget.joinsUnaligned();
  auto WithAdvice = [&](const MemoryAccess &First, llvm::StringRef Condition) {
    std::string Text = "would fill a 16-byte access";
    if (Context.TheTarget.Lang == Language::OpenCl)
      Text += llvm::formatv(", as v{0}{1} makes",
                            First.isStore() ? "store" : "load",
                            WidestAccess / First.Size);
    return NeedsAlignment ? (Text + ", if " + Condition + " is aligned").str()
                          : Text;
  };
  report(Single, Context, [&](const MemoryAccess &First) {
    return llvm::formatv("each thread takes one {0}-bit element of '{1}'; {2} "
                         "per thread {3}",
                         8 * First.Size, First.baseName(),
                         WidestAccess / First.Size,
                         WithAdvice(First, "'" + First.baseName() + "'"));
  });
  report(Rows, Context, [&](const MemoryAccess &First) {
    return llvm::formatv(
        "each thread walks over adjacent elements of '{0}' one "
        "at a time; {1} per iteration {2}",
        First.baseName(), WidestAccess / First.Size,
        WithAdvice(First, "its start"));
  });
}

} // namespace

const Check MemoryNarrowElements = {
    {"memory-narrow-elements", CheckFamily::Memory, Severity::Note,
     "One small element per thread, or one element per iteration",
     Explanation.trim()},
    run};

} // namespace floatclean
