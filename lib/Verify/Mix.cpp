#include "floatclean/Verify/Mix.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

namespace floatclean::verify {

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
  auto AddTraffic = [&](Traffic &To, const Traffic &From) {
    To.StreamedBytes += From.StreamedBytes * Times;
    To.Slots += From.Slots * Times;
  };
  AddCounts(Kinds, Other.Kinds);
  AddCounts(Roles, Other.Roles);
  AddCounts(Loads, Other.Loads);
  AddCounts(Stores, Other.Stores);
  MovesOfDoubles += Other.MovesOfDoubles * Times;
  AddTraffic(Memory, Other.Memory);
  AddTraffic(OfDoubles, Other.OfDoubles);
}

void Mix::addAccess(const Access &New) {
  CountsByWidth &Widths = New.Kind == OpKind::Load ? Loads : Stores;
  ++Widths[llvm::Log2_32_Ceil(New.Bytes)];
  auto AddTo = [&](Traffic &Sum) {
    Sum.Slots +=
        New.Shared == Sharing::Broadcast ? 1 : std::max(1U, New.Bytes / 4);
    if (New.Shared == Sharing::None && New.IsGlobal)
      Sum.StreamedBytes += New.Bytes;
  };
  AddTo(Memory);
  if (New.MovesDoubles)
    AddTo(OfDoubles);
}

Sharing sharingOf(uint8_t Address, bool UsesBlockIndex) {
  if (!(Address & (ThreadIndex | ThreadData)))
    return Sharing::Broadcast;
  // A variable that is indexed by data alone is a look-up table.
  if ((Address & Variable) && !(Address & ThreadIndex))
    return Sharing::AcrossBlocks;
  // A kernel that never reads its block's index is taken to run as one block.
  if (UsesBlockIndex && !(Address & (BlockIndex | ThreadData)))
    return Sharing::AcrossBlocks;
  return Sharing::None;
}

} // namespace floatclean::verify
