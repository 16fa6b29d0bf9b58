#include "Search.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

/// A piece must save this share of the time to be worth a test.
constexpr double SmallestSaving = 0.01;
/// An exchange must save this, since it rests on a guess about errors.
constexpr double SmallestExchange = 0.03;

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

/// The floor if all that is still to be tried passed.
Mix Search::hopes() const {
  Mix Floor = Accepted;
  if (Stage != Phase::DoubleSingle)
    Floor =
        withFormat(Floor, groupsIn(Floor, Plan.Paired, NumberFormat::Double),
                   NumberFormat::DoubleSingle);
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

/// A group may have failed only because others had used up the limit. If errors
/// add up, this finds the best mix that has it in place of some of those.
bool Search::pickExchange() {
  std::vector<std::pair<double, const Step *>> Items;
  Mix AllDouble(Accepted.size(), NumberFormat::Double);
  for (const Step &Each : concat<const Step>(Passed, Refused))
    if (Each.Outcome.Why == Verdict::Fault::None && Each.Added <= Plan.Limit) {
      double Saving =
          Costs->cost(withFormat(Accepted, Each.Groups, NumberFormat::Double)) -
          Costs->cost(withFormat(Accepted, Each.Groups, NumberFormat::Float));
      Items.emplace_back(Each.Added / std::max(Saving, 1e-30), &Each);
    }
  sort(Items, [](const auto &A, const auto &B) {
    return std::tie(A.first, A.second->Groups) <
           std::tie(B.first, B.second->Groups);
  });

  double Least =
      (1 - SmallestExchange) * Costs->cost(Order->fastestAbove(Accepted));
  bool HasFound = false;
  for (const Step *First : make_second_range(Items)) {
    if (Accepted[First->Groups.front()] == NumberFormat::Float)
      continue;
    Mix Proposed = withFormat(AllDouble, First->Groups, NumberFormat::Float);
    double Error = First->Added;
    for (const Step *Other : make_second_range(Items))
      if (Other != First && Error + Other->Added <= Plan.Limit) {
        Error += Other->Added;
        Proposed =
            withFormat(std::move(Proposed), Other->Groups, NumberFormat::Float);
      }
    if (double Cost = Costs->cost(Order->fastestAbove(Proposed));
        Cost < Least && !knownFailure(Proposed)) {
      Least = Cost;
      Current = {First->Groups, NumberFormat::Float};
      Candidate = std::move(Proposed);
      HasFound = true;
    }
  }
  return HasFound;
}

void Search::advance() {
  Stage = static_cast<Phase>(static_cast<int>(Stage) + 1);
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
    } else if (const Verdict *Known = knownFailure(Candidate)) {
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
    Refused.push_back({Current.Groups, Current.Format, Outcome,
                       std::max(0.0, Outcome.error() - AcceptedError)});
    return;
  }
  auto [Left, Right] = Order->split(Current.Groups);
  Pending.push_back(std::move(Left));
  Pending.push_back(std::move(Right));
}

/// What had to make room is refused for the failure that it had a part in.
void Search::finishExchange(const Verdict &Outcome) {
  Verdict Together = find_if(Refused, [&](const Step &Each) {
                       return Each.Groups == Current.Groups;
                     })->Outcome;
  std::vector<Step> All = std::exchange(Passed, {});
  append_range(All, std::exchange(Refused, {}));
  for (Step &Each : All) {
    bool IsIn = Candidate[Each.Groups.front()] == NumberFormat::Float;
    if (IsIn || Accepted[Each.Groups.front()] == NumberFormat::Float)
      Each.Outcome = IsIn ? Outcome : Together;
    (IsIn ? Passed : Refused).push_back(std::move(Each));
  }
}

void Search::record(const Verdict &Outcome) {
  ++Tests;
  if (!Outcome.passes(Plan.Limit)) {
    Failures.emplace_back(Candidate, Outcome);
    if (Stage != Phase::Exchange)
      refuseOrSplit(Outcome);
    return;
  }
  if (Stage == Phase::Exchange)
    finishExchange(Outcome);
  else
    Passed.push_back({Current.Groups, Current.Format, Outcome,
                      std::max(0.0, Outcome.error() - AcceptedError)});
  Accepted = Candidate;
  AcceptedError = Outcome.error();
}

void Search::reopen(const Mix &Failed, const Verdict &Outcome,
                    unsigned MostTests) {
  Failures.emplace_back(Failed, Outcome);
  Pending.clear();
  for (const Step &Each : std::exchange(Passed, {}))
    if (Each.Format == NumberFormat::Float)
      Pending.push_back(Each.Groups);
  erase_if(Refused,
           [](const Step &Each) { return Each.Format != NumberFormat::Float; });
  Accepted.assign(Accepted.size(), NumberFormat::Double);
  AcceptedError = Tests = 0;
  Plan.MostTests = MostTests;
  Stage = Phase::Float;
}

} // namespace floatclean::tune
