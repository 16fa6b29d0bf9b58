#include "Hierarchy.h"
#include "llvm/ADT/IntEqClasses.h"
#include <climits>
#include <list>

using namespace llvm;

namespace floatclean::tune {
namespace {

using Affinities = std::map<std::pair<GroupId, GroupId>, double>;

/// What it would cost to give two groups different formats.
Affinities findAffinities(const Model &Costs, ArrayRef<GroupId> Groups) {
  std::vector<bool> IsListed(Costs.groups());
  for (GroupId Id : Groups)
    IsListed[Id] = true;
  Affinities Found;
  for (const Term &Each : Costs.terms())
    for (GroupId From : Each.From)
      for (GroupId To : Each.To)
        if (From != To && IsListed[From] && IsListed[To])
          Found[std::minmax(From, To)] +=
              Each.Seconds.front().back() /
              static_cast<double>(Each.From.size() * Each.To.size());
  return Found;
}

/// Merges clusters in rounds, in each of which every one joins its nearest.
class Merger {
public:
  Merger(size_t Size, ArrayRef<GroupId> Groups)
      : Members(Size), GapAfter(Size, UINT_MAX), Leaders(Size) {
    for (GroupId Id : Groups)
      Members[Id] = {Id};
  }

  void merge(GroupId A, GroupId B, unsigned Gap) {
    auto [Leader, Other] =
        std::minmax({Leaders.findLeader(A), Leaders.findLeader(B)});
    if (Leader == Other)
      return;
    Leaders.join(Leader, Other);
    GapAfter[Members[Leader].back()] = Gap;
    Members[Leader].splice(Members[Leader].end(), Members[Other]);
  }

  void run(Affinities Edges) {
    while (!Edges.empty()) {
      Affinities Between;
      for (auto [Ends, Weight] : Edges)
        if (GroupId A = Leaders.findLeader(Ends.first),
            B = Leaders.findLeader(Ends.second);
            A != B)
          Between[std::minmax(A, B)] += Weight;
      mergeRound(Between);
      Edges = std::move(Between);
    }
  }

  /// For each leader.
  std::vector<std::list<GroupId>> Members;
  std::vector<unsigned> GapAfter;

private:
  void mergeRound(const Affinities &Edges) {
    std::vector<std::tuple<double, GroupId, GroupId>> Ranked;
    for (auto [Ends, Weight] : Edges)
      Ranked.emplace_back(-Weight /
                              static_cast<double>(Members[Ends.first].size() *
                                                  Members[Ends.second].size()),
                          Ends.first, Ends.second);
    sort(Ranked);
    std::vector<bool> HasMerged(Members.size());
    for (auto [Rank, A, B] : Ranked)
      if (!HasMerged[A] || !HasMerged[B]) {
        HasMerged[A] = HasMerged[B] = true;
        merge(A, B, ++Merges);
      }
  }

  IntEqClasses Leaders;
  unsigned Merges = 0;
};

} // namespace

Hierarchy::Hierarchy(const Model &Costs, ArrayRef<GroupId> Groups,
                     ArrayRef<GroupList> Bundles)
    : Costs(Costs), Positions(Costs.groups()) {
  Merger Merged(Costs.groups(), Groups);
  for (const GroupList &Bundle : Bundles)
    for (GroupId Id : Bundle)
      Merged.merge(Bundle.front(), Id, /*Gap=*/0);
  Merged.run(findAffinities(Costs, Groups));
  for (const std::list<GroupId> &Members : Merged.Members) {
    if (!Members.empty())
      Components.emplace_back(Members.begin(), Members.end());
    for (GroupId Id : Members) {
      Positions[Id] = Line.size();
      Line.push_back(Id);
      Gaps.push_back(Merged.GapAfter[Id]);
    }
  }
  Clusters.push_back(Line);
  for (size_t Next = 0; Next < Clusters.size(); ++Next)
    if (canSplit(Clusters[Next])) {
      auto [Left, Right] = split(Clusters[Next]);
      Clusters.push_back(std::move(Left));
      Clusters.push_back(std::move(Right));
    }
}

std::vector<GroupList> Hierarchy::bundles() const {
  std::vector<GroupList> Smallest;
  copy_if(Clusters, std::back_inserter(Smallest), [&](const GroupList &Each) {
    return !Each.empty() && !canSplit(Each);
  });
  return Smallest;
}

GroupList Hierarchy::sorted(GroupList Groups) const {
  sort(Groups,
       [&](GroupId A, GroupId B) { return Positions[A] < Positions[B]; });
  return Groups;
}

unsigned Hierarchy::gap(GroupId A, GroupId B) const {
  auto [First, Last] = std::minmax(Positions[A], Positions[B]);
  return First == Last
             ? 0
             : *max_element(ArrayRef(Gaps).slice(First, Last - First));
}

std::pair<GroupList, GroupList>
Hierarchy::split(ArrayRef<GroupId> Groups) const {
  assert(canSplit(Groups) && "there is no gap to cut at");
  // The middle is by time as much as by number, so cold groups stay together.
  auto Number = static_cast<double>(Groups.size());
  double Total = Costs.heat(Groups);
  constexpr double Leeway = 0.2;
  std::optional<std::tuple<double, int64_t, double, size_t>> Best;
  double Before = 0;
  for (size_t Cut = 1; Cut < Groups.size(); ++Cut) {
    Before += ((1 / Number) +
               (Total > 0 ? Costs.heat(Groups[Cut - 1]) / Total : 1 / Number)) /
              2;
    double Offset = std::fabs(Before - 0.5);
    int64_t Gap = gap(Groups[Cut - 1], Groups[Cut]);
    std::tuple Rank(Gap == 0 ? 1 : std::max(Offset, Leeway), -Gap, Offset, Cut);
    Best = Best ? std::min(*Best, Rank) : Rank;
  }
  size_t Cut = std::get<size_t>(*Best);
  return {Groups.take_front(Cut).vec(), Groups.drop_front(Cut).vec()};
}

/// Tries each format on each cluster.
void Hierarchy::improve(Mix &Formats, const Mix &Floor, bool SmallFirst) const {
  constexpr unsigned MostPasses = 4;
  // A change of the source must be worth something.
  double Toll = 1e-4 * Costs.cost(Formats);
  auto CostOf = [&](const GroupList &Cluster) {
    return Costs.costAround(Formats, Cluster) +
           (Toll * static_cast<double>(count_if(Cluster, [&](GroupId Id) {
              return Formats[Id] != NumberFormat::Double;
            })));
  };
  bool HasImproved = true;
  for (unsigned Pass = 0;
       Pass < MostPasses && std::exchange(HasImproved, false); ++Pass)
    for (size_t Step = 0; Step < Clusters.size(); ++Step) {
      const GroupList &Cluster =
          Clusters[SmallFirst ? Clusters.size() - 1 - Step : Step];
      double Now = CostOf(Cluster);
      for (NumberFormat Format : AllFormats) {
        Mix Before;
        for (GroupId Id : Cluster) {
          // What may be float need not allow double-single.
          bool Fits =
              Format != NumberFormat::DoubleSingle || Floor[Id] == Format;
          Before.push_back(std::exchange(
              Formats[Id], Fits ? std::max(Format, Floor[Id]) : Formats[Id]));
        }
        if (double Then = CostOf(Cluster); Then < Now - (Toll / 2)) {
          Now = Then;
          HasImproved = true;
          continue;
        }
        for (auto [Id, Old] : zip(Cluster, Before))
          Formats[Id] = Old;
      }
    }
}

Mix Hierarchy::fastestAbove(const Mix &Floor) const {
  // Small steps first find the few groups that spoil a cluster; large ones
  // first find the clusters that pay only as a whole.
  Mix FromSmall = Floor, FromLarge = Floor;
  improve(FromSmall, Floor, /*SmallFirst=*/true);
  improve(FromLarge, Floor, /*SmallFirst=*/false);
  return Costs.cost(FromSmall) < Costs.cost(FromLarge) ? FromSmall : FromLarge;
}

} // namespace floatclean::tune
