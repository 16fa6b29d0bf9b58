#include "floatclean/Verify/Mix.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace floatclean::verify {

void Traffic::add(const Traffic &Other, double Times) {
  StreamedBytes += Other.StreamedBytes * Times;
  Slots += Other.Slots * Times;
  Accesses += Other.Accesses * Times;
}

double Mix::instructions() const {
  return std::accumulate(Kinds.begin(), Kinds.end(), 0.0);
}

double Mix::fp64Instructions() const {
  return std::accumulate(Roles.begin(), Roles.end(), 0.0);
}

void Mix::add(const Mix &Other, double Times) {
  auto AddCounts = [&](auto &To, const auto &From) {
    for (size_t I = 0; I < To.size(); ++I)
      To[I] += From[I] * Times;
  };
  AddCounts(Kinds, Other.Kinds);
  AddCounts(OfWideDivisions, Other.OfWideDivisions);
  WideDivisions += Other.WideDivisions * Times;
  AddCounts(Roles, Other.Roles);
  AddCounts(Loads, Other.Loads);
  AddCounts(Stores, Other.Stores);
  MovesOfDoubles += Other.MovesOfDoubles * Times;
  Shifts += Other.Shifts * Times;
  PackedFp32 += Other.PackedFp32 * Times;
  for (auto Part :
       {&Mix::Memory, &Mix::OfDoubles, &Mix::OfLaneLoads, &Mix::OfLaneStores})
    (this->*Part).add(Other.*Part, Times);
}

void Mix::addAccess(const Access &New) {
  CountsByWidth &Widths = New.Kind == OpKind::Load ? Loads : Stores;
  ++Widths[llvm::Log2_32_Ceil(New.Bytes)];
  auto AddTo = [&](Traffic &Sum) {
    ++Sum.Accesses;
    Sum.Slots +=
        New.Shared == Sharing::Broadcast ? 1 : std::max(1U, New.Bytes / 4);
    if (New.Shared == Sharing::None && New.IsGlobal)
      Sum.StreamedBytes += New.Bytes;
  };
  AddTo(Memory);
  if (New.MovesDoubles)
    AddTo(OfDoubles);
  if (New.IsGlobal && New.Shared != Sharing::Broadcast)
    AddTo(New.Kind == OpKind::Load ? OfLaneLoads : OfLaneStores);
}

Sharing sharingOf(uint8_t Address, uint8_t UsedAxes) {
  if (!(Address & (ThreadIndex | ThreadData)))
    return Sharing::Broadcast;
  // A variable that is indexed by data alone is a look-up table.
  if ((Address & Variable) && !(Address & ThreadIndex))
    return Sharing::AcrossBlocks;
  // The blocks along an axis that the address ignores share it. The grid is
  // taken to have no axis that the kernel never reads.
  if ((UsedAxes & ~Address) && !(Address & ThreadData))
    return Sharing::AcrossBlocks;
  return Sharing::None;
}

} // namespace floatclean::verify
