#include "Exchange.h"
#include <cmath>

using namespace llvm;

namespace floatclean::tune {

/// An exchange must save this share, since it rests on a guess about errors.
constexpr double SmallestSaving = 0.03;
/// After so many failures, errors are no longer taken to be independent.
constexpr size_t HopefulFailures = 2;
constexpr size_t MostFailures = 5;

Exchange::Exchange(const Model &Costs, const Hierarchy &Order,
                   std::vector<GroupList> Given, const Mix &Accepted,
                   Mix Fallback, double Limit)
    : Costs(&Costs), Order(&Order), Rivals(std::move(Given)), Base(Accepted),
      Fallback(std::move(Fallback)), Limit(Limit) {
  for (const GroupList &Rival : Rivals)
    Base = withFormat(std::move(Base), Rival, NumberFormat::Double);
  if (!is_contained(Base, NumberFormat::Float))
    Errors.push_back(0);
}

Mix Exchange::mixOf(Choice Floats) const {
  Mix Formats = Base;
  for (auto [Index, Rival] : enumerate(Rivals))
    if (Floats >> Index & 1)
      Formats = withFormat(std::move(Formats), Rival, NumberFormat::Float);
  return Formats;
}

Mix Exchange::withFallback(Mix Formats) const {
  for (auto [Format, Other] : zip(Formats, Fallback))
    Format = std::min(Format, Other);
  return Formats;
}

/// Independent errors add up as squares. At worst they simply add.
double Exchange::predictedError(Choice Floats) const {
  double Power = Failed.size() < HopefulFailures ? 2 : 1;
  double OfBase = std::pow(Errors.front(), Power), Sum = OfBase;
  for (auto [Index, Error] : enumerate(drop_begin(Errors)))
    if (Floats >> Index & 1)
      Sum += std::max(0.0, std::pow(Error, Power) - OfBase);
  return std::pow(Sum, 1 / Power);
}

std::optional<Exchange::Choice> Exchange::propose(double CostToBeat) const {
  auto MayPass = [&](Choice Floats) {
    return predictedError(Floats) <= Limit &&
           none_of(Failed,
                   [&](Choice Known) { return (Floats & Known) == Known; });
  };
  // A choice is a floor, so only those matter to which no rival can be added.
  std::vector<std::pair<double, Choice>> Ranked;
  for (Choice Floats = 0; Floats < 1U << Rivals.size(); ++Floats) {
    bool IsFull = MayPass(Floats);
    for (Choice Bit = 1; IsFull && Bit < 1U << Rivals.size(); Bit *= 2)
      IsFull = (Floats & Bit) || !MayPass(Floats | Bit);
    if (IsFull)
      Ranked.emplace_back(std::min(Costs->cost(mixOf(Floats)),
                                   Costs->cost(withFallback(mixOf(Floats)))),
                          Floats);
  }
  sort(Ranked);
  // Finding the best mix above a floor is too slow for all of them.
  constexpr size_t MostRefined = 24;
  std::optional<Choice> Best;
  for (Choice Floats :
       make_second_range(ArrayRef(Ranked).take_front(MostRefined)))
    if (double Cost =
            Costs->cost(Order->fastestAbove(withFallback(mixOf(Floats))));
        Cost < CostToBeat) {
      CostToBeat = Cost;
      Best = Floats;
    }
  return Best;
}

std::optional<Mix> Exchange::next(const Mix &Accepted) {
  if (Errors.size() <= Rivals.size())
    return mixOf(Errors.empty() ? 0 : 1U << (Errors.size() - 1));
  if (Failed.size() == MostFailures || !(Errors.front() <= Limit))
    return std::nullopt;
  std::optional<Choice> Best =
      propose((1 - SmallestSaving) *
              Costs->cost(Order->fastestAbove(withFallback(Accepted))));
  if (!Best)
    return std::nullopt;
  Proposed = *Best;
  return mixOf(Proposed);
}

bool Exchange::record(const Verdict &Outcome) {
  if (Errors.size() <= Rivals.size()) {
    Errors.push_back(Outcome.Why == Verdict::Fault::None ? Outcome.error()
                                                         : Infinity);
    return false;
  }
  if (!Outcome.passes(Limit))
    Failed.push_back(Proposed);
  return Outcome.passes(Limit);
}

} // namespace floatclean::tune
