#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "floatclean/Checks/Check.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace clang;

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
Each thread accesses one three-component element of an array in global memory: a
`float3` or similar vector, a struct with the same layout, or `p[3 * i + k]`.
NVIDIA's cards have no 12-byte access, so this takes three accesses. Each uses
only a third of the 32-byte memory sectors that it touches.

    float3 p = positions[i];  // three loads

Pad the element to four components and align it, as `float4` is, or keep each
component in an array of its own. Do not have one thread load four elements as
three `float4`: that is slower than the original. There is no automatic fix,
since both remedies change the data's layout.

AMD's cards have a 12-byte access, so for them the check reports only cases
where the compiler cannot merge the three accesses. OpenCL's `float3` takes 16
bytes and is never reported.
)";

/// The size of a component if `Struct` has three equal ones, else 0.
int64_t componentSize(const StructView &Struct) {
  const ASTContext &AST = Struct.Record->getASTContext();
  for (const FieldDecl *Field : Struct.Record->fields()) {
    QualType Component = AST.getBaseElementType(Field->getType());
    if (!Component->isArithmeticType() ||
        AST.getTypeSizeInChars(Component).getQuantity() * 3 != Struct.Size)
      return 0;
  }
  return Struct.Size == 3 * Struct.Alignment ? Struct.Alignment : 0;
}

/// The size of a component if the accesses take three-component elements,
/// else 0.
int64_t componentSize(const Neighbourhood &Near) {
  const MemoryAccess &First = *Near.front();
  std::optional<StructView> Struct = structOf(First);
  int64_t Size = Struct ? componentSize(*Struct) : 0;
  // Without a struct, as in `p[3 * i + k]`, the stride shows it.
  if (!Size && !First.Addr.Record &&
      First.Addr.Offset.Warp.stride() == 3 * First.Size)
    Size = First.Size;
  if (!Size || Size >= WidestAccess)
    return 0;
  std::set<int64_t> Starts;
  for (const MemoryAccess *Part : Near) {
    if (Part->Size == 3 * Size)
      return Size;
    Starts.insert(Part->start());
  }
  for (int64_t Start : Starts)
    if (Starts.contains(Start + Size) && Starts.contains(Start + 2 * Size))
      return Size;
  return 0;
}

/// The loads or the stores of three components, if AMD's compiler leaves them
/// apart.
std::optional<AdjacentRun> findUnjoined(const Neighbourhood &Near, int64_t Size,
                                        const Target &TheTarget) {
  for (bool Writes : {true, false}) {
    AdjacentRun Run{.Writes = Writes};
    std::set<int64_t> Starts;
    for (const MemoryAccess *Part : Near)
      if (Part->isStore() == Writes && Part->Size == Size &&
          Starts.insert(Part->start()).second)
        Run.Members.push_back(Part);
    if (Starts.size() != 3 || *Starts.rbegin() - *Starts.begin() != 2 * Size)
      continue;
    findHindrances(Run, TheTarget);
    if (!isJoined(Run, TheTarget))
      return Run;
  }
  return std::nullopt;
}

void run(CheckContext &Context) {
  const Target &TheTarget = Context.TheTarget;
  AccessGroups Found;
  struct Details {
    int64_t Size;
    std::string Hindrance;
  };
  llvm::DenseMap<const MemoryAccess *, Details> ByFirst;
  for (const AccessTrace &Trace : Context.get<MemoryTraces>().Traces)
    for (const Neighbourhood &Near : Trace.Neighbourhoods) {
      int64_t Size =
          Near.front()->isGlobalPerThread() ? componentSize(Near) : 0;
      if (Size && !TheTarget.joinsUnaligned()) {
        Found.add(Near);
        ByFirst[Near.front()] = {Size};
      } else if (Size == 4) {
        if (auto Run = findUnjoined(Near, Size, TheTarget)) {
          Found.add(Run->Members);
          ByFirst[Run->Members.front()] = {Size, describeHindrance(*Run)};
        }
      }
    }
  for (const AccessGroups::Group &Group : Found.groups()) {
    const MemoryAccess *First = Group.Accesses.front();
    const auto &[Size, Hindrance] = ByFirst[First];
    Finding Note = placeFinding(Group.Accesses, Context.Code.AST);
    Note.Level = Severity::Note;
    Note.WideBytes =
        Hindrance.empty() ? std::min(4 * Size, WidestAccess) : 3 * Size;
    Note.Message = llvm::formatv("the {0}-byte elements of '{1}' ", 3 * Size,
                                 First->baseName());
    Note.Message +=
        Hindrance.empty()
            ? "cannot be aligned, so each takes three accesses; pad them to "
              "four components or keep one array per component"
            : "take three accesses each instead of one; " + Hindrance;
    Context.report(*Group.Frame->Function, std::move(Note));
  }
}

} // namespace

const Check MemoryVec3Array = {
    {"memory-vec3-array", CheckFamily::Memory, Severity::Note,
     "An array of three-component vectors, which have no wide access",
     Explanation.trim()},
    run};

} // namespace floatclean
