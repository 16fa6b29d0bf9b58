#include "floatclean/Analysis/Memory/AdjacentRuns.h"
#include "floatclean/Checks/Check.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace clang;

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
Each thread takes one element of three components from an array in global
memory: `float3` and its kin, a struct like it, or `p[3 * i + k]`. No instruction
moves 12 bytes, so that is three accesses, each of which uses a third of the
sectors that it touches.

    float3 p = positions[i];  // three loads

Pad the element to four components and align it, as `float4` is, or keep each
component in an array of its own. Do not let one thread take four elements as
three `float4`: that is slower than the original. There is no fix, since both
cures change the data's layout.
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

void run(CheckContext &Context) {
  AccessGroups Found;
  llvm::DenseMap<const MemoryAccess *, int64_t> Sizes;
  for (const AccessTrace &Trace : Context.get<MemoryTraces>().Traces)
    for (const Neighbourhood &Near : Trace.Neighbourhoods)
      if (int64_t Size =
              Near.front()->isGlobalPerThread() ? componentSize(Near) : 0) {
        Found.add(Near);
        Sizes[Near.front()] = Size;
      }
  for (const AccessGroups::Group &Group : Found.groups()) {
    const MemoryAccess *First = Group.Accesses.front();
    Finding Note = placeFinding(Group.Accesses, Context.Code.AST);
    Note.Level = Severity::Note;
    Note.WideBytes = std::min(4 * Sizes[First], WidestAccess);
    Note.Message = llvm::formatv(
        "the {0}-byte elements of '{1}' cannot be aligned, so each takes three "
        "accesses; pad them to four components or keep one array per component",
        3 * Sizes[First], First->baseName());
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
