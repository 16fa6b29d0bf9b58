#include "Claims.h"
#include "floatclean/Verify/CompiledJob.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace floatclean::verify {

static void addFinding(const Finding &Found, unsigned Index, Claims &Result) {
  if (Found.Slows)
    Result.Slow.push_back(Index);
  if (Found.Fp64 == Fp64Cost::Emitted)
    Result.Emitted.push_back(Index);
  else if (Found.Fp64 == Fp64Cost::Folded)
    Result.Folded.push_back(Index);
  else if (Found.WideBytes)
    Result.Memory.push_back(Index);
}

ClaimIndex::ClaimIndex(const SourceFacts &Facts, const Workspace &Sources)
    : Facts(Facts), Statements(Sources) {
  for (const KernelInstance &Kernel : Facts.Kernels)
    ForDoubleByKernel[functionNameOf(Kernel.Symbol)] = Kernel.IsForDouble;
}

std::optional<bool> ClaimIndex::isForDouble(StringRef Kernel) const {
  auto Found = ForDoubleByKernel.find(Kernel);
  return Found == ForDoubleByKernel.end() ? std::nullopt
                                          : std::optional(Found->second);
}

Claims ClaimIndex::collect(const SourceLine &First, unsigned LastLine) const {
  auto IsHere = [&](const Place &Where) {
    return Where.Line <= LastLine && Where.EndLine >= First.Line &&
           Where.File == First.File;
  };
  auto HasNoteHere = [&](const Finding &Found) {
    return any_of(Found.Related,
                  [&](const RelatedPlace &Note) { return IsHere(Note.Where); });
  };

  Claims Result;
  for (auto [Index, Found] : enumerate(Facts.Findings))
    if (IsHere(Found.Where))
      addFinding(Found, Index, Result);
  for (auto [Index, Found] : enumerate(Facts.Findings))
    if (!IsHere(Found.Where) && HasNoteHere(Found))
      addFinding(Found, Index, Result);
  Result.Suppressed = any_of(Facts.Suppressed, [&](const Finding &Found) {
    return Found.Fp64 && (IsHere(Found.Where) || HasNoteHere(Found));
  });
  for (const SilentRegion &Region : Facts.SilentRegions) {
    if (!IsHere(Region.Where))
      continue;
    if (Region.Why != SilentRegion::Kind::Library)
      Result.InDouble.push_back(&Region);
    if (Region.Why == SilentRegion::Kind::Library)
      Result.LibraryFunctions.emplace_back(Region.Detail);
    else if (Region.Why == SilentRegion::Kind::ForDouble)
      Result.ForDouble = true;
    else
      Result.Deliberate = true;
  }
  return Result;
}

const Claims &ClaimIndex::on(const SourceLine &Line) {
  auto [Entry, IsNew] = ByLine.try_emplace(Line);
  Claims &Result = Entry->second;
  if (!IsNew)
    return Result;
  Result = collect(Line, Line.Line);
  // The conversion that ends a region can be on the first line of the
  // statement, above the region itself.
  if (Result == Claims{.Slow = Result.Slow,
                       .InDouble = Result.InDouble,
                       .ForDouble = Result.ForDouble})
    Result = collect(Line, Statements.lastLine(Line));
  return Result;
}

} // namespace floatclean::verify
