#include "SearchSpace.h"
#include "Coordinates.h"

using namespace llvm;

namespace floatclean::tune {

/// A test may show the results of one kernel, and not those of another.
static std::vector<GroupList> findUnseenParts(const Tuning &Setup,
                                              ArrayRef<GroupId> Groups,
                                              size_t Inputs, double Noise) {
  constexpr size_t MostParts = 6;
  constexpr double SmallestShare = 0.02;
  std::multimap<double, GroupList, std::greater<>> ByShare;
  Hierarchy All(Setup.Costs, Groups);
  for (const GroupList &Part : All.components())
    if (Setup.Costs.heat(Part) >= SmallestShare)
      ByShare.emplace(Setup.Costs.heat(Part), Part);
  if (All.components().size() < 2)
    return {};
  std::vector<GroupList> Parts, Unseen;
  std::vector<Workspace> Wrecks;
  for (const GroupList &Part : make_second_range(ByShare))
    if (Workspace Wreck = wrecked(Setup.Code, Part);
        Parts.size() < MostParts &&
        digestOfOverlay(Wreck) != digestOfOverlay(Setup.Code.original())) {
      Parts.push_back(Part);
      Wrecks.push_back(std::move(Wreck));
    }
  Setup.show("seeing that the test notices damage to each separate part");
  Setup.Tester.buildAhead(Wrecks);
  for (auto [Part, Wreck] : zip(Parts, Wrecks))
    if (Setup.Tester.test({.Source = {.Texts = Wreck}}, Inputs, 2 * Noise)
            .passes(2 * Noise))
      Unseen.push_back(Part);
  return Unseen;
}

Hierarchy arrangeGroups(const Tuning &Setup, size_t Inputs, double Noise,
                        std::map<std::string, GroupList> &LeftOut) {
  // The project's own typedef stays, and each use of it is a group.
  std::set<GroupId> Aliases;
  for (const typeflow::Declaration &Each : Setup.Code.Program.Declarations)
    if (Each.IsAlias)
      Aliases.insert(Setup.Code.Found.GroupOfSlot[Each.Type]);
  GroupList Groups;
  const Mix &InFloat = Setup.Measured.version(NumberFormat::Float).Formats;
  for (GroupId Id : Setup.Code.Tunable)
    if (InFloat[Id] != NumberFormat::Float)
      LeftOut["it would not compile in float"].push_back(Id);
    else if (Setup.Costs.heat(Id) > 0)
      Groups.push_back(Id);
    else if (!Aliases.contains(Id))
      LeftOut["no code that computes with it ran"].push_back(Id);
  for (const GroupList &Part : findUnseenParts(Setup, Groups, Inputs, Noise)) {
    append_range(LeftOut["no result of the test shows damage to it"], Part);
    erase_if(Groups, [&](GroupId Id) { return is_contained(Part, Id); });
  }
  return {Setup.Costs, Groups,
          findCoordinates(Setup.Code.Found, Setup.Costs, Groups)};
}

/// Sums are the likeliest to need their digits, and then arrays, which carry
/// errors from step to step.
SearchPlan planSearch(const Tuning &Setup, const Hierarchy &Order, double Limit,
                      unsigned MostTests) {
  std::set<GroupId> Sums;
  for (const typeflow::Sum &Each : Setup.Code.Program.Sums)
    if (Each.What != typeflow::Sum::Kind::Element)
      Sums.insert(Setup.Code.Found.GroupOfSlot[Each.Total]);
  SearchPlan Made{
      .Pieces = {{}, {}, {}}, .Limit = Limit, .MostTests = MostTests};
  for (GroupId Id : Order.line())
    Made.Pieces[Sums.contains(Id) ? 2
                                  : Setup.Code.Found.All[Id].Traits.IsMemory]
        .push_back(Id);
  if (Setup.Measured.rung(NumberFormat::DoubleSingle).Outcome.Why !=
      Verdict::Fault::DoesNotBuild)
    Made.Paired =
        groupsIn(Setup.Measured.version(NumberFormat::DoubleSingle).Formats,
                 Order.line(), NumberFormat::DoubleSingle);
  if (Setup.Costs.gain(Order.fastestAbove(withFormat(
          Setup.Code.allDouble(), Made.Paired, NumberFormat::DoubleSingle))) <
      SmallestGain)
    Made.Paired.clear();
  return Made;
}

} // namespace floatclean::tune
