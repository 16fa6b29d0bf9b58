// The search on planted models. test/Tune/planted.test has real programs.

#include "Tune/Search.h"
#include "Tune/Prices.h"
#include <gmock/gmock.h>
#include <random>

using namespace llvm;

namespace floatclean::tune {
namespace {

/// Each variable is computed from two of those shortly before it. Its rounding
/// counts in the result with a weight that says how much its digits matter.
class PlantedProgram {
public:
  /// `Culprits` variables alone exceed the limit; with `Crowded`, the others
  /// together do so too.
  PlantedProgram(unsigned Seed, unsigned Size, unsigned Culprits, bool Crowded)
      : Random(Seed), Variables(Size + 1) {
    Prices Price = pricesOn(cantFail(findGpu("sm_86")));
    std::vector<Term> Terms;
    for (GroupId Id = 1; Id <= Size; ++Id) {
      Variable &New = Variables[Id];
      New = {Id - below(std::min(Id, 6U)), Id - below(std::min(Id, 6U)),
             between(0.5, 1.5), Crowded ? std::pow(10, between(-2, 0)) : 1e-5};
      double Runs = std::pow(10, between(0, 1.5));
      GroupList Operands{New.Left, New.Right};
      Terms.push_back({Operands, Operands,
                       scaled(below(3) ? Price.Add : Price.Divide, Runs)});
      Terms.push_back(
          {{Id}, {Id}, scaled(Price.Multiply, Runs * (1 + below(8)))});
      Terms.push_back({Operands, {Id}, scaled(Price.Convert, Runs)});
      for (GroupId Operand : Operands)
        Terms.push_back({{Operand}, Operands, scaled(Price.Convert, Runs / 2)});
      All.push_back(Id);
    }
    for (; Culprits > 0; --Culprits)
      Variables[1 + below(Size)].Weight = 1e3;
    Costs.emplace(Size + 1, std::move(Terms));
  }

  /// The weighted rounding of each float, which is what a result would show.
  Verdict test(const Mix &Formats) const {
    double Error = 0;
    for (GroupId Id : groupsIn(Formats, All, NumberFormat::Float)) {
      const Variable &Each = Variables[Id];
      Error +=
          Each.Weight * std::fabs(static_cast<float>(Each.Value) - Each.Value);
    }
    return {.Differences = {{"result", Error}}};
  }

  /// The cost of the search's answer, and its number of tests.
  std::pair<double, unsigned> search(bool WithPairs) const {
    Hierarchy Order(model(), All);
    Search Finder(model(), Order,
                  {{All}, WithPairs ? All : GroupList(), Limit, 90});
    unsigned Tests = 0;
    for (; std::optional<Mix> Next = Finder.next(); ++Tests)
      Finder.record(test(*Next));
    Mix Answer = Order.fastestAbove(Finder.accepted());
    EXPECT_TRUE(test(Answer).passes(Limit));
    return {model().cost(Answer), Tests};
  }

  /// The least cost of all mixes that pass, from the variable `Id` on.
  double exhaust(Mix &Formats, bool WithPairs, GroupId Id = 1) const {
    if (Id == Formats.size())
      return model().cost(Formats);
    double Least = Infinity;
    // Double comes last, and so is what the caller gets back.
    for (NumberFormat Format : AllFormats) {
      Formats[Id] = Format;
      if (Format == NumberFormat::Float
              ? test(Formats).passes(Limit)
              : WithPairs || Format == NumberFormat::Double)
        Least = std::min(Least, exhaust(Formats, WithPairs, Id + 1));
    }
    return Least;
  }

  /// With all but the culprits in float.
  double plantedCost() const {
    Mix Floor(Variables.size(), NumberFormat::Double);
    for (GroupId Id : All)
      if (Variables[Id].Weight < 1)
        Floor[Id] = NumberFormat::Float;
    return model().cost(Floor);
  }

private:
  struct Variable {
    GroupId Left = 0, Right = 0;
    double Value = 0, Weight = 0;
  };
  static constexpr double Limit = 2e-8;

  // The distributions of <random> differ between libraries.
  unsigned below(unsigned End) { return Random() % End; }
  double between(double Low, double High) {
    return Low + ((High - Low) * static_cast<double>(Random()) / 0x1p32);
  }
  static CostTable scaled(CostTable Each, double Runs) {
    for (std::array<double, 3> &Row : Each)
      for (double &Cost : Row)
        Cost *= Runs;
    return Each;
  }
  const Model &model() const { return *Costs; }

  std::mt19937 Random;
  std::vector<Variable> Variables;
  GroupList All;
  std::optional<Model> Costs;
};

TEST(Search, IsWithinATenthOfAnExhaustiveSearch) {
  for (unsigned Seed = 0; Seed < 280; ++Seed) {
    unsigned Size = 6 + (Seed % 7);
    // Three formats on the largest programs are many mixes.
    bool WithPairs = Seed % 2 && (Size < 11 || Seed < 56);
    PlantedProgram Program(Seed, Size, Seed % 3, /*Crowded=*/Seed % 5 < 3);
    Mix Formats(Size + 1, NumberFormat::Double);
    EXPECT_LE(Program.search(WithPairs).first,
              1.1 * Program.exhaust(Formats, WithPairs))
        << "seed " << Seed;
  }
}

TEST(Search, FindsEightCulpritsAmongFiveHundredGroups) {
  for (unsigned Seed = 0; Seed < 5; ++Seed) {
    PlantedProgram Program(Seed, 500, 8, /*Crowded=*/false);
    auto [Cost, Tests] = Program.search(/*WithPairs=*/false);
    EXPECT_LE(Tests, 90U);
    EXPECT_LE(Cost, 1.1 * Program.plantedCost())
        << "seed " << Seed << ", " << Tests << " tests";
  }
}

} // namespace
} // namespace floatclean::tune
