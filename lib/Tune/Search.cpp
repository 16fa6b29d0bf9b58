#include "Search.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

/// A piece must save this share of the time to be worth a test.
constexpr double SmallestSaving = 0.01;
/// An exchange takes many tests, so it needs a hope of this gain.
constexpr double GainForExchange = 1.05;
/// A group that fails by more than this factor cannot be traded for others.
constexpr double NearMiss = 2.5;
constexpr size_t MostRivals = 12;

} // namespace

Search::Search(const Model &Costs, const Hierarchy &Order, SearchPlan Given)
    : Costs(&Costs), Order(&Order), Plan(std::move(Given)),
      Accepted(Costs.groups(), NumberFormat::Double) {
  for (const GroupList &Piece : Plan.Pieces)
    Pending.push_back(Order.sorted(Piece));
}

NumberFormat Search::format() const {
  return Stage == Phase::DoubleSingle ? NumberFormat::DoubleSingle
                                      : NumberFormat::Float;
}

Mix Search::withPairs(Mix Floor) const {
  GroupList Wide = groupsIn(Floor, Plan.Paired, NumberFormat::Double);
  return withFormat(std::move(Floor), Wide, NumberFormat::DoubleSingle);
}

/// The floor if all that is still to be tried passed.
Mix Search::hopes() const {
  Mix Floor = Stage == Phase::DoubleSingle ? Accepted : withPairs(Accepted);
  for (const GroupList &Piece : Pending)
    Floor = withFormat(std::move(Floor), Piece, format());
  return Floor;
}

/// A piece is worth what the best mix would lose without it. On its own it may
/// gain nothing, since conversions stand between it and the other pieces.
bool Search::pickPiece() {
  Mix Best = Order->fastestAbove(hopes());
  double Most = SmallestSaving * Costs->cost(Best);
  GroupList *Chosen = nullptr;
  for (GroupList &Piece : Pending) {
    GroupList Useful = groupsIn(Best, Piece, format());
    double Loss = Costs->costAround(
                      withFormat(Best, Useful, NumberFormat::Double), Useful) -
                  Costs->costAround(Best, Useful);
    if (Loss > Most) {
      Most = Loss;
      Chosen = &Piece;
    }
  }
  if (!Chosen)
    return false;
  Current = {groupsIn(Best, *Chosen, format()), format()};
  erase_if(*Chosen, [&](GroupId Id) { return Best[Id] == Current.Format; });
  Candidate = withFormat(Accepted, Current.Groups, Current.Format);
  return true;
}

void Search::startExchange() {
  Mix Hoped = withFormat(Accepted, Order->line(), NumberFormat::Float);
  bool HasNearMiss = false;
  for (const Step &Each : Refused)
    if (Each.Outcome.passes(NearMiss * Plan.Limit))
      HasNearMiss = true;
    else
      Hoped = withFormat(std::move(Hoped), Each.Groups, NumberFormat::Double);
  auto CostAbove = [&](const Mix &Floor) {
    return Costs->cost(Order->fastestAbove(withPairs(Floor)));
  };
  if (!HasNearMiss || CostAbove(Accepted) < GainForExchange * CostAbove(Hoped))
    return;
  std::multimap<double, GroupList, std::greater<>> ByHeat;
  for (const GroupList &Bundle : Order->bundles())
    if (Hoped[Bundle.front()] == NumberFormat::Float)
      ByHeat.emplace(Costs->heat(Bundle), Bundle);
  std::vector<GroupList> Rivals;
  for (const GroupList &Bundle : make_second_range(ByHeat))
    if (Rivals.size() < MostRivals)
      Rivals.push_back(Bundle);
  Trading.emplace(*Costs, *Order, std::move(Rivals), Accepted,
                  withPairs(Mix(Accepted.size(), NumberFormat::Double)),
                  Plan.Limit);
}

bool Search::pickExchange() {
  std::optional<Mix> Next = Trading ? Trading->next(Accepted) : std::nullopt;
  if (!Next)
    return false;
  Candidate = std::move(*Next);
  Current = {groupsIn(Candidate, Order->line(), NumberFormat::Float),
             NumberFormat::Float};
  return true;
}

void Search::advance() {
  Stage = static_cast<Phase>(static_cast<int>(Stage) + 1);
  if (Stage == Phase::Exchange)
    startExchange();
  if (Stage == Phase::DoubleSingle)
    Pending = {
        Order->sorted(groupsIn(Accepted, Plan.Paired, NumberFormat::Double))};
}

/// More narrow groups are taken to be no more accurate.
const Verdict *Search::knownFailure(const Mix &Wanted) const {
  for (const auto &[Failed, Outcome] : Failures)
    if (Outcome.Why != Verdict::Fault::DoesNotBuild
            ? std::ranges::equal(Wanted, Failed, std::less_equal())
            : Wanted == Failed)
      return &Outcome;
  return nullptr;
}

std::optional<Mix> Search::next() {
  while (Stage != Phase::Done) {
    // Each phase leaves some tests to the later ones.
    unsigned Reserved = Stage == Phase::DoubleSingle || Plan.Paired.empty()
                            ? 0
                            : Plan.MostTests / 8;
    if (Stage == Phase::Exchange ? !pickExchange() : !pickPiece()) {
      advance();
    } else if (const Verdict *Known = knownFailure(Candidate);
               Known && Stage != Phase::Exchange) {
      refuseOrSplit(*Known);
    } else if (Tests + Reserved >= Plan.MostTests) {
      WasCutShort = true;
      advance();
    } else {
      return Candidate;
    }
  }
  return std::nullopt;
}

void Search::refuseOrSplit(const Verdict &Outcome) {
  if (!Order->canSplit(Current.Groups)) {
    Refused.push_back({Current.Groups, Current.Format, Outcome});
    return;
  }
  auto [Left, Right] = Order->split(Current.Groups);
  Pending.push_back(std::move(Left));
  Pending.push_back(std::move(Right));
}

/// What had to make room is refused for the mildest failure that it had a part
/// in.
void Search::acceptExchange() {
  erase_if(Refused, [&](const Step &Each) {
    return Candidate[Each.Groups.front()] == NumberFormat::Float;
  });
  for (const GroupList &Bundle : Order->bundles()) {
    if (Accepted[Bundle.front()] >= Candidate[Bundle.front()])
      continue;
    const Verdict *Mildest = nullptr;
    for (const auto &[Failed, Outcome] : Failures)
      if (Failed[Bundle.front()] == NumberFormat::Float &&
          (!Mildest || Outcome.error() < Mildest->error()))
        Mildest = &Outcome;
    if (Mildest)
      Refused.push_back({Bundle, NumberFormat::Float, *Mildest});
  }
  Accepted = Candidate;
  Passed = {Current.Groups};
}

void Search::record(const Verdict &Outcome) {
  ++Tests;
  if (!Outcome.passes(Plan.Limit))
    Failures.emplace_back(Candidate, Outcome);
  if (Stage == Phase::Exchange) {
    if (Trading && Trading->record(Outcome))
      acceptExchange();
  } else if (Outcome.passes(Plan.Limit)) {
    Accepted = Candidate;
    if (Stage == Phase::Float)
      Passed.push_back(Current.Groups);
  } else {
    refuseOrSplit(Outcome);
  }
}

void Search::reopen(const Mix &Failed, const Verdict &Outcome,
                    unsigned MostTests) {
  Failures.emplace_back(Failed, Outcome);
  Pending = std::exchange(Passed, {});
  Trading.reset();
  erase_if(Refused,
           [](const Step &Each) { return Each.Format != NumberFormat::Float; });
  Accepted.assign(Accepted.size(), NumberFormat::Double);
  Tests = 0;
  Plan.MostTests = MostTests;
  Stage = Phase::Float;
}

} // namespace floatclean::tune
