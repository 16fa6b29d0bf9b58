#include "floatclean/Analysis/Memory/AccessPlaces.h"
#include "floatclean/Checks/Check.h"
#include "floatclean/Syntax/SourceText.h"

namespace floatclean {
namespace {

constexpr llvm::StringRef Explanation = R"(
A GPU has no instruction that divides integers. A 32-bit division compiles to
about 20 instructions. A 64-bit division first tests its operands. If both fit
in 32 bits it runs those 20 instructions, and otherwise a routine of 70 or more.

    int64_t i = blockIdx.x * (int64_t)blockDim.x + threadIdx.x;
    out[i / cols * pitch + i % cols] = in[i];

If the sizes fit in 32 bits, give the index and the divisor that type; a template
parameter can choose it at the launch. If they do not fit, give the grid an axis
for each coordinate, so that nothing is divided.

On an H100, a loop of divisions ran about twice as fast in 32 bits, and a kernel
that waits for memory gained nothing.

The check reports only a thread's index divided by a size that is the same for
all threads. It does not report division by a constant, or division of data or
hashes. There is no automatic fix, since only the caller knows the sizes.
)";

void run(CheckContext &Context) {
  const clang::ASTContext &AST = Context.Code.AST;
  llvm::MapVector<const DeviceFunction *, Finding> ByFunction;
  llvm::DenseSet<const clang::Expr *> Seen;
  for (const AccessTrace &Trace : Context.get<MemoryTraces>().Traces)
    for (const auto &[At, RepeatsDivisor] : Trace.Divisions) {
      const auto &[Division, Frame] = At;
      if (!Seen.insert(Division).second)
        continue;
      auto [Entry, IsNew] = ByFunction.try_emplace(Frame->Function);
      Finding &Note = Entry->second;
      if (IsNew)
        Note.Where = placeOf(Division->getSourceRange(), AST);
      else
        addRelatedLine(Note, *Division, "divided here too", AST);
      Note.Slows = {.Kind = Slowdown::WideDivision,
                    .RepeatsDivisor =
                        RepeatsDivisor &&
                        (!Note.Slows || Note.Slows->RepeatsDivisor)};
    }
  for (auto &[Function, Note] : ByFunction) {
    Note.Level = Severity::Note;
    Note.Message = "this index is divided in 64 bits, which is slow; give both "
                   "operands a 32-bit type if the sizes fit, or use an axis of "
                   "the grid for each coordinate";
    Context.report(*Function, std::move(Note));
  }
}

} // namespace

const Check IntWideDivision = {
    {"int-wide-division", CheckFamily::Integer, Severity::Note,
     "A 64-bit division of an index by a run-time value", Explanation.trim()},
    run};

} // namespace floatclean
