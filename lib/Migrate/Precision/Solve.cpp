#include "floatclean/Migrate/Solve.h"
#include "Digraph.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Origin = Restriction::Origin;

const Restriction KeptOnRequest{.Reason = "it is kept on request"};

/// Whether --change can set the reason aside. The others would not compile, or
/// are the user's own.
bool canOverrule(Concern Why) {
  return !is_contained({Concern::OutsidePaths, Concern::Twin, Concern::NoClass,
                        Concern::Obstacle, Concern::OtherType, Concern::KeptSum,
                        Concern::Request},
                       Why);
}

/// Whether the reason is a precaution, which does not undo what an earlier run
/// changed and the user has had time to test.
bool isPrecaution(Concern Why) {
  return is_contained(
      {Concern::Exported, Concern::WholeNumber, Concern::HostSum}, Why);
}

/// Works on the leaders of the groups that obstacles have joined. Without
/// obstacles, each group is its own leader.
class Solver {
public:
  Solver(const Groups &Found, const Selection &Asked, const Obstacles &Avoided)
      : Found(Found), Asked(Asked), Avoided(Avoided), States(Found.All.size()),
        IsGeneric(States.size()), TemplatesOfUse(States.size()) {}

  Assignment run() {
    joinAtObstacles();
    collectRequests();
    forEachRestriction([&](const Restriction &Each) { restrict(Each); });
    for (State &Each : States)
      grantRequest(Each);
    if (Found.Source == Precision::Double) {
      keepInputs();
      keepDeducedFromKept();
      keepTypedConstants();
    }
    followTemplateUses();
    if (Asked.Types.size() > 1)
      inferDeducedTypes();
    markMixedTemplates();
    for (const AdoptedAlias &Alias : Asked.Adopted)
      if (Alias.Defined)
        stateOf(Alias.Defined).Type = Alias.Type;
    return makeAssignment();
  }

private:
  struct State {
    GroupTraits Traits;
    GroupRequest Request;
    /// Device code is asked to change it, which overrules a kept host function.
    bool DeviceAsks = false;
    /// The best restriction for the requested type, and for a class.
    const Restriction *Reason = nullptr;
    const Restriction *AgainstClass = nullptr;
    /// Why it needs all its digits, even if `Reason` is something else.
    const Restriction *ForDigits = nullptr;
    const Restriction *Clock = nullptr;
    TypeId Type = AsWritten;
    bool IsMixed = false;
    bool FeedsKept = false;

    bool changes() const { return Type != AsWritten; }
    bool isRequested() const {
      return Request.Change || Request.Keep || Traits.IsSettled;
    }
  };

  State &stateOf(GroupId Id) { return States[Leaders[Id]]; }
  bool mayBeClass(TypeId Id) const { return Asked.Types[Id - 1].mayBeClass(); }

  void forEachRestriction(function_ref<void(const Restriction &)> Visit) const {
    for (const Group &Each : Found.All)
      for_each(Each.Restrictions, Visit);
    for_each(Asked.Restrictions, Visit);
    for_each(Avoided.Restrictions, Visit);
  }

  void joinAtObstacles() {
    IntEqClasses Joined(States.size());
    BitVector IsFixed(States.size());
    for (const Restriction &Each : Avoided.Restrictions)
      IsFixed.set(Each.Subject);
    Instances = joinFixedInstances(Found.Instances, std::move(IsFixed), Joined);
    for (GroupId Id = 0; Id < States.size(); ++Id)
      Leaders.push_back(Joined.findLeader(Id));
    for (Link &Use : Instances) {
      Use = {Leaders[Use.From], Leaders[Use.To]};
      IsGeneric.set(Use.From);
      TemplatesOfUse.addEdge(Use.To, Use.From);
    }
    for (auto [Id, Each] : enumerate(Found.All)) {
      GroupTraits &All = stateOf(Id).Traits;
      All.IsWritten |= Each.Traits.IsWritten;
      All.OnDevice |= Each.Traits.OnDevice;
      All.IsSettled |= Each.Traits.IsSettled;
      All.NeedsFullWidth |= Each.Traits.NeedsFullWidth;
      All.IsMemory |= Each.Traits.IsMemory;
      All.MayBeTiny |= Each.Traits.MayBeTiny;
    }
  }

  /// The first guess for a group such as `auto`: the widest type that cannot be
  /// double_single. It then changes even if it does not allow double_single,
  /// and is kept later only if such a value does reach it.
  TypeId typeForDeduced() const {
    for (TypeId Id = Asked.Types.size(); Id > 0; --Id)
      if (!mayBeClass(Id))
        return Id;
    return Asked.Types.size();
  }

  void collectRequests() {
    TypeId ForDeduced = typeForDeduced();
    for (auto [Id, Each] : enumerate(Asked.Requests)) {
      State &TheState = stateOf(Id);
      if (TheState.Traits.IsWritten && !Found.All[Id].Traits.IsWritten)
        continue;
      TheState.Request.Change |= Each.Change;
      TheState.Request.Keep |= Each.Keep;
      TheState.Request.Overrules |= Each.Overrules;
      TheState.Request.IsChosen |= Each.IsChosen;
      TheState.Request.Type = std::max(
          TheState.Request.Type, isDeduced(TheState) ? ForDeduced : Each.Type);
      TheState.Traits.NeedsFullWidth |= Each.KeepFullWidth;
      TheState.DeviceAsks |= Each.Change && TheState.Traits.OnDevice;
    }
    // Selecting a template of the device selects its uses.
    for (const Link &Use : Instances)
      if (States[Use.From].Request.Change && States[Use.From].Traits.OnDevice &&
          States[Use.To].Traits.IsWritten)
        States[Use.To].Request.Change = true;
  }

  static bool isDeduced(const State &TheState) {
    return !TheState.Traits.IsWritten && !TheState.Traits.IsSettled;
  }

  bool applies(const Restriction &Why) {
    return !Why.isOnlyForClass() ||
           mayBeClass(stateOf(Why.Subject).Request.Type);
  }

  bool isOverruled(const Restriction &Why) {
    const State &TheState = stateOf(Why.Subject);
    return (TheState.Request.Overrules && canOverrule(Why.Why)) ||
           is_contained(Asked.Waived, Why.Why) ||
           (TheState.Traits.IsSettled && isPrecaution(Why.Why));
  }

  static bool needsDigits(const Restriction &Why) {
    return is_contained(
        {Concern::Request, Concern::WholeNumber, Concern::HostSum}, Why.Why);
  }

  void restrict(const Restriction &Why) {
    if (isOverruled(Why))
      return;
    State &TheState = stateOf(Why.Subject);
    auto Improve = [&](const Restriction *&Best) {
      if (!Best || explainsBetter(Why, *Best))
        Best = &Why;
    };
    if (Why.From == Origin::Clock)
      Improve(TheState.Clock);
    else if (applies(Why))
      Improve(TheState.Reason);
    else
      Improve(TheState.AgainstClass);
    if (needsDigits(Why))
      Improve(TheState.ForDigits);
  }

  void grantRequest(State &TheState) const {
    if (TheState.Traits.IsSettled && Found.SettledAreFinal)
      TheState.Reason = nullptr;
    if (!TheState.Reason && TheState.Request.Keep && !TheState.DeviceAsks &&
        !(TheState.Traits.IsSettled && TheState.Request.IsChosen))
      TheState.Reason = &KeptOnRequest;
    // Of several reasons, "it holds a time" is the most useful to the reader.
    if (TheState.Clock &&
        !(TheState.Reason && TheState.Reason->Why == Concern::Time))
      TheState.Reason = TheState.Clock;
    if (TheState.isRequested() && !TheState.Reason)
      TheState.Type = TheState.Request.Type;
  }

  /// Whether the written scalar `Input` may be kept for the sake of `Kept`.
  /// What an earlier run changed is taken back only together with what it
  /// feeds.
  bool mayKeepFor(GroupId Kept, GroupId Input) const {
    const State &TheState = States[Input];
    return TheState.changes() && TheState.Traits.IsWritten &&
           !TheState.Traits.IsMemory && !TheState.Request.Overrules &&
           !TheState.Request.IsChosen &&
           (!TheState.Traits.IsSettled || States[Kept].Traits.IsSettled);
  }

  void keepFor(const Restriction *Why, GroupId Input) {
    States[Input].Type = AsWritten;
    States[Input].Reason = Why;
    States[Input].FeedsKept = true;
  }

  /// Keeps the scalars that go into what is kept for its digits: on the host
  /// all of them, and on the device those that go into nothing else.
  void keepInputs() {
    Digraph Inputs(States.size());
    std::vector<unsigned> OtherUses(States.size());
    for (const ValueFlow &Flow : Found.Flows) {
      GroupId From = Leaders[Flow.From], To = Leaders[Flow.To];
      if (Flow.How == ValueFlow::Kind::Meets || From == To)
        continue;
      ++OtherUses[From];
      // An array brings its rounding along anyway.
      if (!Flow.ReadsMemory)
        Inputs.addEdge(To, From);
    }
    std::vector<GroupId> Kept;
    for (auto [Id, TheState] : enumerate(States)) {
      if (TheState.Reason && needsDigits(*TheState.Reason))
        TheState.ForDigits = TheState.Reason;
      if (TheState.Reason && TheState.ForDigits && !TheState.Request.IsChosen)
        Kept.push_back(Id);
    }
    Inputs.spread(Kept, [&](GroupId Result, GroupId Input) {
      State &Feeder = States[Input];
      // A scalar that stays for another reason passes the need on.
      bool PassesOn = Feeder.Reason && !Feeder.ForDigits &&
                      !Feeder.Traits.IsMemory && !Feeder.Traits.OnDevice;
      if (!PassesOn) {
        if (!mayKeepFor(Result, Input) ||
            (Feeder.Traits.OnDevice && --OtherUses[Input] > 0))
          return false;
        keepFor(States[Result].ForDigits, Input);
      }
      Feeder.ForDigits = States[Result].ForDigits;
      return true;
    });
  }

  /// `real(0.1)` beside a kept double would be rounded only to be widened
  /// again.
  void keepTypedConstants() {
    for (const ValueFlow &Flow : Found.Flows)
      if (GroupId Constant = Leaders[Flow.From], Other = Leaders[Flow.To];
          Flow.How == ValueFlow::Kind::Meets && !States[Other].changes() &&
          States[Other].Reason && !IsGeneric[Other] &&
          mayKeepFor(Other, Constant))
        keepFor(States[Other].Reason, Constant);
  }

  /// `auto y = 2 * x` stays double if `x` does.
  void keepDeducedFromKept() {
    Digraph Deductions(States.size());
    for (const ValueFlow &Flow : Found.Flows) {
      bool Decides = Flow.How == ValueFlow::Kind::Decides ||
                     (Flow.How == ValueFlow::Kind::DecidesIfFullWidth &&
                      stateOf(Flow.From).Traits.NeedsFullWidth);
      if (Decides && !stateOf(Flow.To).Traits.IsWritten)
        Deductions.addEdge(Leaders[Flow.From], Leaders[Flow.To]);
    }
    // The group of a template is decided by its uses, not by its body.
    std::vector<GroupId> Kept;
    for (auto [Id, TheState] : enumerate(States))
      if (!TheState.changes() && !IsGeneric[Id])
        Kept.push_back(Id);
    Deductions.spread(Kept, [&](GroupId From, GroupId To) {
      if (IsGeneric[To] || !States[To].changes())
        return false;
      States[To].Type = AsWritten;
      States[To].Reason = States[From].Reason;
      return true;
    });
  }

  /// The uses of templates that are not in templates themselves.
  std::vector<GroupId> outermostUses() const {
    std::vector<GroupId> Uses;
    for (const Link &Use : Instances)
      if (!IsGeneric[Use.To])
        Uses.push_back(Use.To);
    return Uses;
  }

  /// A template changes if any use does, and stays if all do.
  void followTemplateUses() {
    std::vector<GroupId> Changing, Kept;
    for (GroupId Use : outermostUses())
      (States[Use].changes() ? Changing : Kept).push_back(Use);
    BitVector Changes = TemplatesOfUse.reachableFrom(Changing);
    BitVector Stays = TemplatesOfUse.reachableFrom(Kept);
    for (GroupId Id : IsGeneric.set_bits())
      if (Changes[Id])
        States[Id].Type = States[Id].Request.Type;
      else if (Stays[Id])
        States[Id].Type = AsWritten;
    TemplatesOfUse.spread(Kept, [&](GroupId Use, GroupId Template) {
      State &TheState = States[Template];
      if (TheState.changes() || TheState.Reason || !States[Use].Reason)
        return false;
      TheState.Reason = States[Use].Reason;
      return true;
    });
  }

  /// Gives each deduced group that changes the widest type that reaches it.
  void inferDeducedTypes() {
    Digraph Reaches = TemplatesOfUse;
    for (const ValueFlow &Flow : Found.Flows)
      if (!IsGeneric[Leaders[Flow.To]] && Flow.How != ValueFlow::Kind::Meets)
        Reaches.addEdge(Leaders[Flow.From], Leaders[Flow.To]);
    BitVector IsOpen(States.size());
    std::vector<GroupId> Sources;
    for (auto [Id, TheState] : enumerate(States))
      if (TheState.changes() && isDeduced(TheState)) {
        IsOpen.set(Id);
        TheState.Type = AsWritten;
      } else if (TheState.changes()) {
        Sources.push_back(Id);
      }
    auto Widen = [&](GroupId From, GroupId To) {
      if (!IsOpen[To] || States[To].Type >= States[From].Type)
        return false;
      States[To].Type = States[From].Type;
      return true;
    };
    Reaches.spread(std::exchange(Sources, {}), Widen);
    // A group that no variable flows into holds only constants. The widest type
    // keeps all of their digits.
    for (GroupId Id : IsOpen.set_bits())
      if (!States[Id].changes()) {
        States[Id].Type = Asked.Types.size();
        Sources.push_back(Id);
      }
    Reaches.spread(Sources, Widen);

    for (GroupId Id : IsOpen.set_bits())
      if (State &TheState = States[Id];
          TheState.AgainstClass && mayBeClass(TheState.Type)) {
        TheState.Request.Type = std::exchange(TheState.Type, AsWritten);
        TheState.Reason = TheState.AgainstClass;
      }
  }

  void markMixedTemplates() {
    std::vector<GroupId> Uses = outermostUses();
    std::vector<std::optional<TypeId>> FirstSeen(States.size());
    for (GroupId Use : Uses)
      FirstSeen[Use] = States[Use].Type;
    TemplatesOfUse.spread(Uses, [&](GroupId From, GroupId To) {
      bool IsFirst = !FirstSeen[To];
      if (IsFirst)
        FirstSeen[To] = FirstSeen[From];
      bool Differs = States[From].IsMixed || FirstSeen[To] != FirstSeen[From];
      bool BecomesMixed = Differs && !States[To].IsMixed;
      States[To].IsMixed |= Differs;
      return IsFirst || BecomesMixed;
    });
  }

  Decision decide(GroupId Id) {
    const State &TheState = stateOf(Id);
    Decision Made{.Type = TheState.Type,
                  .IsRequested = TheState.isRequested(),
                  .IsMixed = TheState.IsMixed,
                  .Leader = Leaders[Id],
                  .Traits = TheState.Traits};
    if (TheState.changes())
      return Made;
    if (TheState.Reason) {
      Made.WhyKept = TheState.Reason->Reason;
      Made.Cause = TheState.Reason->Where;
      Made.Why = TheState.Reason->Why;
      Made.FeedsKept = TheState.FeedsKept;
    } else if (!TheState.isRequested() &&
               Asked.Code.Default != Intent::Change) {
      Made.WhyKept = "--only does not select it";
      Made.Why = Concern::Request;
    } else {
      Made.WhyKept = "what it is used with is kept";
    }
    return Made;
  }

  Assignment makeAssignment() {
    Assignment Result{
        .Types = Asked.Types, .Code = Asked.Code, .Adopted = Asked.Adopted};
    Result.Decisions.reserve(States.size());
    for (GroupId Id = 0; Id < States.size(); ++Id)
      Result.Decisions.push_back(decide(Id));
    forEachRestriction([&](const Restriction &Each) {
      const State &TheState = stateOf(Each.Subject);
      if (isOverruled(Each)) {
        if (TheState.changes())
          Result.Overruled.push_back(Each);
      } else if (!TheState.changes() && TheState.isRequested() &&
                 applies(Each)) {
        Result.Restrictions.push_back(Each);
      }
    });
    for (const auto &[Line, Message] : Avoided.Lines)
      Result.Code.KeptLines.insert(Line);
    return Result;
  }

  const Groups &Found;
  const Selection &Asked;
  const Obstacles &Avoided;
  /// For each group. Only those of leaders are used.
  std::vector<State> States;
  std::vector<GroupId> Leaders;
  /// Those of `Found` that no obstacle has joined.
  std::vector<Link> Instances;
  /// The groups of templates and `void *` parameters whose uses may differ.
  BitVector IsGeneric;
  Digraph TemplatesOfUse;
};

} // namespace

Assignment solve(const Groups &Found, const Selection &Asked,
                 const Obstacles &Avoided) {
  assert(Asked.Requests.size() == Found.All.size() &&
         "the selection is for other groups");
  assert((Found.WithDoubleSingle ||
          none_of(Asked.Types, std::mem_fn(&NamedType::mayBeClass))) &&
         "double-single needs LinkOptions::WithDoubleSingle");
  return Solver(Found, Asked, Avoided).run();
}

} // namespace floatclean::typeflow
