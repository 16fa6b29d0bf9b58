#include "floatclean/Analysis/Memory/PackRewrite.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Support/Wording.h"
#include "llvm/Support/FormatVariadic.h"

using llvm::formatv;

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
A thread reads or writes adjacent elements of global memory one at a time, where
one 8- or 16-byte instruction would do. nvcc merges such accesses only if it
knows that the address is aligned, which it cannot know of a plain pointer. It
must also know that no access between them touches the same bytes.

    out[4 * i] = 2 * in[4 * i];
    out[4 * i + 1] = 2 * in[4 * i + 1];  // and so on: four loads, four stores

Merging gains most for stores, and for loads that have stores between them, so
those are warnings. Other loads, and accesses to only two elements, gain little
and are notes. Two adjacent `half` values are reported too, although they fill
only 4 bytes. On an H100, a kernel that squares eight halves in each thread
became about four times faster, and one that squares two gained nothing.

A wide access to a misaligned address crashes the kernel, so `--fix` rewrites
the code only where the types prove the alignment. For the rest, `floatclean
migrate --to=vector-loads` writes code that tests the address at run time.

AMD's compiler merges accesses at any alignment. For AMD cards, the check
reports only accesses that cannot be merged for another reason: pointers that
may overlap (declare them `__restrict__`), or an `unsigned` index that may wrap
around.
)";

/// Writing a fix reads its whole function, so a fix for every run would take
/// quadratic time. `--fix` makes the rest in later rounds.
constexpr unsigned MostFixesPerFunction = 32;

std::string describeAlignment(const AdjacentRun &Run, const std::string &Base) {
  switch (Run.Aligned) {
  case AdjacentRun::Alignment::Proved:
    return "the address is known to be aligned";
  case AdjacentRun::Alignment::NeedsBase:
    return formatv("the offset is a multiple of {0}, but '{1}' is not known to "
                   "be aligned",
                   Run.Width, Base);
  case AdjacentRun::Alignment::NeedsArguments:
    return formatv("the alignment depends on '{0}' and on a run-time offset",
                   Base);
  }
  llvm_unreachable("every kind of alignment is handled");
}

llvm::StringRef describeDirection(const AdjacentRun &Run) {
  if (!Run.Writes)
    return "read";
  return llvm::all_of(Run.Members, std::mem_fn(&MemoryAccess::isStore))
             ? "written"
             : "read and written";
}

Slowdown describeCost(const AdjacentRun &Run) {
  Slowdown Cost{.Kind = Slowdown::NarrowAccesses,
                .ElementBytes = unsigned(Run.Members.front()->Size),
                .LaneBytes = unsigned(Run.End - Run.Start)};
  for (const MemoryAccess *Member : Run.Members)
    (Member->isStore() ? Cost.PercentOfStores : Cost.PercentOfLoads) = 100;
  return Cost;
}

Finding describe(const AdjacentRun &Run, const CheckContext &Context) {
  Finding Found = placeFinding(Run.Members, Context.Code.AST);
  bool NeedsAlignment = !Context.TheTarget.joinsUnaligned();
  const MemoryAccess &First = *Run.Members.front();
  std::string Base = First.baseName();
  Found.Level = levelOfJoining(Run.elements(), Run.Writes || Run.Obstacle);
  Found.WideBytes = Run.Width;
  Found.Slows = describeCost(Run);
  Found.Message = formatv("{0} adjacent elements of '{1}' are {2} {3} at a "
                          "time instead of {4}; {5}",
                          Run.elements(), Base, describeDirection(Run),
                          counted(First.Size, "byte"), Run.Width,
                          NeedsAlignment ? describeAlignment(Run, Base)
                                         : describeHindrance(Run));
  if (Run.Obstacle && NeedsAlignment)
    Found.Message += formatv(", and the {0} '{1}' between them may overlap",
                             Run.Obstacle->isStore() ? "store to" : "load from",
                             Run.Obstacle->baseName());
  return Found;
}

/// Why `Run` is not worth planning a fix for; empty if it is.
std::string whyNotPlanned(const AdjacentRun &Run, const Target &TheTarget,
                          unsigned FixesSoFar) {
  if (TheTarget.joinsUnaligned())
    return Run.Obstacle
               ? "only the callers can tell whether the accesses overlap"
               : "another type for the index can change what it computes";
  if (TheTarget.Lang == Language::OpenCl)
    return "write it with vloadn and vstoren, or with a pointer to a vector";
  if (Run.Width == PairOfHalves)
    return "move them as one __half2 or __nv_bfloat162";
  if (Run.Obstacle)
    return "another access may overlap these; if it never does, declare the "
           "pointers __restrict__";
  if (Run.Aligned != AdjacentRun::Alignment::Proved)
    return "a wide access needs a test of the address, which 'floatclean "
           "migrate --to=vector-loads' writes";
  return FixesSoFar < MostFixesPerFunction
             ? ""
             : "the function has many fixes; --fix comes to this one later";
}

void run(CheckContext &Context) {
  OtherBuilds Builds(Context.Code.AST, Context.Errors);
  for (const auto &[Function, Runs] :
       findRunsByFunction(Context.get<MemoryTraces>())) {
    // A planner traces its function again, and few runs need one.
    std::optional<PackPlanner> Planner;
    unsigned Fixes = 0;
    for (const AdjacentRun &Run : Runs) {
      Finding Found = describe(Run, Context);
      Found.NoFix = whyNotPlanned(Run, Context.TheTarget, Fixes);
      if (Found.NoFix.empty()) {
        if (!Planner)
          Planner.emplace(Context.Code, Context.TheTarget, *Function, Builds);
        if (llvm::Expected<PackPlan> Plan =
                Planner->plan(Run, PackStyle::Unguarded)) {
          Found.SuggestedFix = {
              .Edits = editsFor(*Plan, PackStyle::Unguarded, *Function->Decl),
              .NeedsCxx = true};
          ++Fixes;
        } else {
          Found.NoFix = llvm::toString(Plan.takeError());
        }
      }
      Context.report(*Function, std::move(Found));
    }
  }
}

} // namespace

const Check MemoryScalarAccess = {
    {"memory-scalar-access", CheckFamily::Memory, Severity::Warning,
     "Adjacent loads or stores that fit one wide access", Explanation.trim()},
    run};

} // namespace floatclean
