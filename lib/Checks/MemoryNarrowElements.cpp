#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "floatclean/Checks/Check.h"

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

Let each thread, or each iteration, take 16 bytes, and handle a misaligned start
and the tail apart. Better still for a row, let neighbouring threads take
neighbouring elements. There is no fix, since the launch or the loop must change.
)";

/// Neighbouring threads take neighbouring bytes or halves.
bool isOnePerThread(const Access &Element) {
  return Element.Size <= 2 && !Element.Target.Record &&
         Element.Target.Offset.Warp.stride() == Element.Size;
}

/// A loop steps through elements that are far from those of the next thread.
/// A window that slides with the thread can never be aligned.
bool walksOwnRow(const Access &Element) {
  const SymbolicValue &Offset = Element.Target.Offset;
  return Offset.Step == Element.Size && Element.Size < WidestAccess &&
         !Element.InBranch && !Offset.Warp.isUniform() &&
         Offset.Rest.allows(WidestAccess);
}

void report(const AccessGroups &Found, CheckContext &Context,
            llvm::function_ref<std::string(const Access &)> Describe) {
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
    unsigned Deepest = 0;
    for (const Access &Made : Trace.Accesses)
      if (Made.isGlobalPerThread())
        Deepest = std::max(Deepest, Made.LoopDepth);
    for (const Neighbourhood &Near : Trace.Neighbourhoods) {
      const Access &First = *Near.front();
      // With several offsets it is a stencil, or the business of another check.
      if (!First.isGlobalPerThread() || First.FollowsAlignmentTest ||
          llvm::any_of(Near, [&](const Access *Other) {
            return Other->start() != First.start();
          }))
        continue;
      if (walksOwnRow(First))
        Rows.add(nullptr, Near);
      else if (isOnePerThread(First) &&
               First.Target.Offset.Step != First.Size &&
               First.LoopDepth == Deepest && llvm::popcount(First.Lanes) > 1)
        Single.add(nullptr, Near);
    }
  }
  report(Single, Context, [](const Access &First) {
    return llvm::formatv(
        "each thread takes one {0}-bit element of '{1}'; {2} "
        "per thread would fill a 16-byte access, if '{1}' is aligned",
        8 * First.Size, First.baseName(), WidestAccess / First.Size);
  });
  report(Rows, Context, [](const Access &First) {
    return llvm::formatv(
        "each thread walks over adjacent elements of '{0}' one "
        "at a time; {1} per iteration would fill a 16-byte "
        "access, if its start is aligned",
        First.baseName(), WidestAccess / First.Size);
  });
}

} // namespace

const Check MemoryNarrowElements = {
    {"memory-narrow-elements", CheckFamily::Memory, Severity::Note,
     "One small element per thread, or one element per iteration",
     Explanation.trim()},
    run};

} // namespace floatclean
