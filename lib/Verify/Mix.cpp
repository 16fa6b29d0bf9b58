#include "floatclean/Verify/Mix.h"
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

} // namespace floatclean::verify
