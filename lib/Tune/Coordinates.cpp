#include "Coordinates.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace floatclean::tune {

std::vector<GroupList> findCoordinates(const typeflow::Groups &Found,
                                       const Model &Costs,
                                       ArrayRef<GroupId> Among) {
  // By the name with a `?` for the axis, and then by the axis.
  std::map<std::pair<std::string, StringRef>, std::map<char, GroupId>>
      Namesakes;
  for (GroupId Id : Among)
    for (const std::string &Name : Found.All[Id].Members)
      for (size_t At = Name.rfind(':') + 1; At < Name.size(); ++At)
        for (StringRef Axes : {"xyz", "uvw"})
          if (char Axis = toLower(Name[At]); Axes.contains(Axis))
            Namesakes[{std::string(Name).replace(At, 1, "?"), Axes}][Axis] = Id;

  std::vector<GroupList> Sets;
  for (const auto &[Key, ByAxis] : Namesakes) {
    const std::string &Pattern = Key.first;
    GroupList Set(make_second_range(ByAxis).begin(),
                  make_second_range(ByAxis).end());
    auto [Coldest, Hottest] = std::ranges::minmax(
        Set, {}, [&](GroupId Id) { return Costs.heat(Id); });
    // A bare `x` and `y` are as often an argument and a result.
    bool IsBare = Pattern.substr(Pattern.rfind(':') + 1) == "?";
    if (Set.size() >= (IsBare ? 3 : 2) &&
        Costs.heat(Hottest) <= 1.5 * Costs.heat(Coldest))
      Sets.push_back(std::move(Set));
  }
  return Sets;
}

} // namespace floatclean::tune
