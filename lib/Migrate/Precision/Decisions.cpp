#include "Decisions.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Graph = std::vector<SmallVector<unsigned, 1>>;

/// Goes from `Pending` along the edges that `Enter` accepts. It must accept a
/// target only once.
void spread(const Graph &Edges, std::vector<unsigned> Pending,
            function_ref<bool(unsigned From, unsigned To)> Enter) {
  while (!Pending.empty()) {
    unsigned From = Pending.back();
    Pending.pop_back();
    for (unsigned To : Edges[From])
      if (Enter(From, To))
        Pending.push_back(To);
  }
}

BitVector reachable(const Graph &Edges, const std::vector<unsigned> &Starts) {
  BitVector Reached(Edges.size());
  for (unsigned Start : Starts)
    Reached.set(Start);
  spread(Edges, Starts, [&](unsigned, unsigned To) {
    return !Reached[To] && (Reached.set(To), true);
  });
  return Reached;
}

const Pin TimeReason{0, {}, "it holds a time on the host", {}, true};

} // namespace

const Pin &Group::whyKept() const {
  static const Pin Follows{0, {}, "what it is used with is kept"};
  static const Pin LeftOut{0, {}, "--only does not select it"};
  if (Reason)
    return *Reason;
  return Unselected ? LeftOut : Follows;
}

Decisions::Decisions(Program &Whole, const Selection &Wishes, Precision Source,
                     bool DoubleSingle, const PrecisionHeader *Earlier,
                     ArrayRef<AdoptedAlias> Adopted)
    : Whole(Whole), Wishes(Wishes), Source(Source), DoubleSingle(DoubleSingle),
      Earlier(Earlier), Classes(Whole.Slots.size()) {
  for (const Link &Tie : Whole.Ties)
    Classes.join(Tie.From, Tie.To);
  joinBySize();
  pinByPlace();
  joinInstances();
  Classes.compress();
  describeGroups();
  pinFilesAndRanges();
  weighWishes();
  followValues();
  decideTemplates();
  for (const AdoptedAlias &Alias : Adopted)
    if (SlotId Definition = Whole.slotAt(Alias.Keyword))
      group(Definition).Changes = true;
}

bool Decisions::isSettled(SlotId Id) const {
  while (Whole.Slots[Id].Related)
    Id = Whole.Slots[Id].Related;
  StringRef Name = Whole.text(Whole.Slots[Id].Where);
  return Earlier && Name.contains_insensitive(Earlier->Name) &&
         (Name == Earlier->Name || Earlier->Families.contains(Name.str()) ||
          Name.starts_with(Earlier->expand("@_")));
}

bool Decisions::isFrozen(unsigned File) const {
  return File && (!Whole.Contents[File].IsSelected ||
                  (DoubleSingle && Whole.Contents[File].ReadAsC));
}

/// Ties memory to each `sizeof` that reaches its size, through any variables.
void Decisions::joinBySize() {
  Graph Forward(Whole.Slots.size()), Backward(Whole.Slots.size());
  std::vector<unsigned> Measured;
  for (const Link &Flow : Whole.SizeFlows) {
    Forward[Flow.From].push_back(Flow.To);
    Backward[Flow.To].push_back(Flow.From);
    if (Whole.Slots[Flow.From].What != Slot::Kind::Size)
      Measured.push_back(Flow.From);
  }
  BitVector Follows = reachable(Forward, Measured);
  BitVector Literal = reachable(Forward, {Whole.slotNamed(LiteralSizeSymbol)});
  BitVector Number = reachable(Forward, {Whole.slotNamed(NumberSizeSymbol)});
  BitVector Struct = reachable(Forward, {Whole.slotNamed(StructSizeSymbol)});

  std::vector<unsigned> Used;
  std::string Sizeof = "sizeof(" + keywordOf(Source).str() + ")";
  for (const Access &Use : Whole.Accesses) {
    bool IsOther = Use.What == Access::Kind::SizedOther;
    // One variable may hold the sizes of several types in turn.
    if (!Use.isSized() ||
        (IsOther && (Struct[Use.Size] || (Number[Use.Size] && !Use.Data))))
      continue;
    if (Follows[Use.Size]) {
      Classes.join(Use.Data ? Use.Data : Use.Size, Use.Size);
      Used.push_back(Use.Size);
      if (IsOther)
        Whole.Pins.push_back({Use.Size, Use.Where,
                              Sizeof + " also measures data of another type"});
    } else if (!Use.Data || Struct[Use.Size]) {
      continue;
    } else if (Literal[Use.Size] || Number[Use.Size]) {
      Whole.Pins.push_back({Use.Data, Use.Where,
                            "its size in bytes is not written with " +
                                (IsOther ? "the struct's sizeof" : Sizeof)});
    } else if (Use.NeedsSizeof) {
      Whole.Remarks.push_back({Use.Data, Use.Where,
                               "no sizeof is seen to reach this size in bytes; "
                               "check that it follows the new type"});
    }
  }
  BitVector Visited(Whole.Slots.size());
  spread(Backward, Used, [&](unsigned From, unsigned To) {
    if (!Follows[To])
      return false;
    Classes.join(From, To);
    return !Visited[To] && (Visited.set(To), true);
  });
}

void Decisions::pinByPlace() {
  for (auto [Id, Each] : enumerate(Whole.Slots)) {
    if (!Each.Where)
      continue;
    auto Add = [&](SlotId Kept, std::string Reason) {
      if (Kept)
        Whole.Pins.push_back({Kept, Each.Where, std::move(Reason)});
    };
    Wish Own = Wishes.ofSlot(Id);
    if (isSettled(Id)) {
      auto Family = Earlier->Families.find(Whole.text(Each.Where).str());
      if (DoubleSingle && Family != Earlier->Families.end() &&
          Family->second.DoubleSingle.empty())
        Add(Id, "'" + Family->second.Double + "' has no double-single form");
      Own = Wish::Change;
    }
    if (!Whole.Contents[Each.Where.File].IsSelected) {
      if (!isSettled(Id))
        Add(Id, "it is used outside the given paths");
      if (Each.What == Slot::Kind::AliasUse)
        Add(Each.Related, "it is used outside the given paths");
    } else if (isFrozen(Each.Where.File)) {
      Add(Id, "C code uses it, and double_single is a C++ class");
    } else if (Own == Wish::KeepApart) {
      Add(Id, "the overload or specialisation for the other precision exists");
    } else if (Own == Wish::Keep) {
      Add(Id, "it is kept on request");
    }
  }
}

/// A template or `void *` parameter whose body names a type holds all its uses
/// to that type.
void Decisions::joinInstances() {
  BitVector Concrete(Whole.Slots.size());
  for (auto [Id, Each] : enumerate(Whole.Slots))
    if (Each.Where)
      Concrete.set(Classes.findLeader(Id));
  for (const Pin &Each : Whole.Pins)
    Concrete.set(Classes.findLeader(Each.Kept));
  for (const Access &Use : Whole.Accesses)
    if (!Use.isSized())
      Concrete.set(Classes.findLeader(Use.Data));
  // Each round follows one more level of nested templates.
  while (true) {
    size_t Before = Whole.Instances.size();
    erase_if(Whole.Instances, [&](const Link &Use) {
      if (!Concrete[Classes.findLeader(Use.From)])
        return false;
      Concrete.set(Classes.join(Use.From, Use.To));
      return true;
    });
    if (Whole.Instances.size() == Before)
      return;
  }
}

void Decisions::describeGroups() {
  Groups.resize(Classes.getNumClasses());
  for (auto [Id, Each] : enumerate(Whole.Slots)) {
    Group &Own = group(Id);
    Own.Written |= Each.isWritten();
    Own.Settled |= isSettled(Id);
    Own.OnDevice |=
        Each.What != Slot::Kind::Size && Whole.Scopes[Each.Owner].OnDevice;
  }
  for (const Declaration &Each : Whole.Declarations)
    group(Each.Type).OnDevice |= Each.OnDevice;
  for (const Expression &Each : Whole.Expressions)
    if (Whole.Scopes[Each.Owner].OnDevice) {
      group(Each.Target).OnDevice = true;
      for (const Node &Operand : Each.Nodes)
        group(Operand.Type).OnDevice = true;
    }
}

void Decisions::pinFilesAndRanges() {
  // Only a file that the program both writes and reads is known to be its own.
  // Converting at the call then keeps the layout and frees the device's data.
  BitVector Read(Groups.size()), Written(Groups.size()),
      Constant(Groups.size());
  for (const Access &Use : Whole.Accesses)
    if (Use.What == Access::Kind::Read || Use.What == Access::Kind::Write)
      (Use.What == Access::Kind::Read ? Read : Written).set(Classes[Use.Data]);
  for (const Access &Use : Whole.Accesses) {
    unsigned Own = Classes[Use.Data];
    if ((Use.What == Access::Kind::Read || Use.What == Access::Kind::Write) &&
        !(Read[Own] && Written[Own] && Groups[Own].OnDevice &&
          !isFrozen(Use.Where.File) && (!Earlier || Earlier->Origin == Source)))
      Whole.Pins.push_back(
          {Use.Data, Use.Where, "it is part of a binary file's layout"});
  }

  for (const Expression &Each : Whole.Expressions)
    for (const Node &Operand : Each.Nodes)
      if (Operand.Type && Operand.IsConstant)
        Constant.set(Classes[Operand.Type]);
  for (const Expression &Each : Whole.Expressions)
    if (Each.Target && Constant[Classes[Each.Target]] &&
        Each.Nodes.back().Size == Node::Magnitude::OutsideFloat) {
      group(Each.Target).Insists = true;
      Whole.Pins.push_back({Each.Target, Each.Nodes.back().Place,
                            "its value is outside float's range"});
    }
}

void Decisions::weighWishes() {
  static const Pin InKeptFunction{0, {}, "it is kept on request"};
  struct Votes {
    bool Change = false, OnDevice = false, Keep = false;
  };
  std::vector<Votes> Counted(Groups.size());
  for (auto [Id, Each] : enumerate(Whole.Slots)) {
    Group &Own = group(Id);
    // What is spelled out speaks for what is only deduced from it.
    if (!Each.Symbol.empty() || Each.What == Slot::Kind::Size ||
        (Own.Written && !Each.isWritten()))
      continue;
    Wish Said = Wishes.ofSlot(Id);
    Votes &Sum = Counted[Classes[Id]];
    Sum.Change |= Said == Wish::Change;
    Sum.OnDevice |= Said == Wish::Change && Own.OnDevice;
    Sum.Keep |= Said >= Wish::PreferKeep;
    Own.Insists |= Said == Wish::Keep;
  }
  // Selecting a template selects its uses.
  for (const Link &Use : Whole.Instances)
    if (Counted[Classes[Use.From]].Change && of(Use.From).OnDevice &&
        of(Use.To).Written)
      Counted[Classes[Use.To]].Change = true;

  for (const Pin &Each : Whole.Pins)
    if (const Pin *&Reason = group(Each.Kept).Reason;
        !Reason || (!Reason->Where && Each.Where))
      Reason = &Each;
  for (auto [Own, Sum] : zip(Groups, Counted)) {
    Own.Wanted = Sum.Change || Sum.Keep || Own.Settled;
    Own.Unselected = !Own.Wanted && !Wishes.selectsAll();
    if (Own.Settled && Earlier->Origin != Source)
      Own.Reason = nullptr;
    if (!Own.Reason && Sum.Keep && !Sum.OnDevice && !Own.Settled)
      Own.Reason = &InKeptFunction;
    Own.Changes = Own.Wanted && !Own.Reason;
  }
}

/// Times, and types deduced from a kept double, stay double wherever they go.
void Decisions::followValues() {
  Graph Computed(Groups.size()), Deduced(Groups.size()), Copied(Groups.size());
  std::vector<unsigned> Times, Kept, Tiny;
  auto KeepTime = [&](unsigned Id) {
    Group &Own = Groups[Id];
    if (Own.OnDevice || Source != Precision::Double ||
        (Own.Reason && Own.Reason->IsTime))
      return false;
    Own.Changes = false;
    Own.Reason = &TimeReason;
    return true;
  };
  for (const Pin &Each : Whole.Pins)
    if (Each.IsTime)
      Times.push_back(Classes[Each.Kept]);
  for (const Expression &Each : Whole.Expressions) {
    if (!Each.Target)
      continue;
    unsigned To = Classes[Each.Target];
    bool Deduces = Each.Need == Expression::Match::Exact && !Groups[To].Written;
    if (Each.Nodes.size() == 1 && Each.Need != Expression::Match::Braced) {
      Copied[Classes[Each.Nodes[0].Type]].push_back(To);
      if (Each.Nodes[0].Size == Node::Magnitude::BelowFloatEpsilon)
        Tiny.push_back(To);
    }
    for (const Node &Operand : Each.Nodes) {
      if (Operand.IsTime && KeepTime(To))
        Times.push_back(To);
      if (Operand.Type)
        Computed[Classes[Operand.Type]].push_back(To);
      if (Operand.Type && Deduces &&
          (!Operand.IsConstant || of(Operand.Type).Insists))
        Deduced[Classes[Operand.Type]].push_back(To);
    }
  }
  spread(Computed, Times, [&](unsigned, unsigned To) { return KeepTime(To); });
  BitVector HoldsTiny = reachable(Copied, Tiny);
  for (unsigned Id : HoldsTiny.set_bits())
    Groups[Id].Tiny = true;

  if (Source != Precision::Double)
    return;
  // A template's own slot is decided by its uses, not by its body.
  BitVector Generic(Groups.size());
  for (const Link &Use : Whole.Instances)
    Generic.set(Classes[Use.From]);
  for (auto [Id, Own] : enumerate(Groups))
    if (!Own.Changes && !Generic[Id])
      Kept.push_back(Id);
  spread(Deduced, Kept, [&](unsigned From, unsigned To) {
    if (Generic[To] || !std::exchange(Groups[To].Changes, false))
      return false;
    Groups[To].Reason = Groups[From].Reason;
    return true;
  });
}

void Decisions::decideTemplates() {
  Graph Templates(Groups.size());
  BitVector Generic(Groups.size());
  for (const Link &Use : Whole.Instances) {
    Templates[Classes[Use.To]].push_back(Classes[Use.From]);
    Generic.set(Classes[Use.From]);
  }
  std::vector<unsigned> Changing, Kept;
  for (auto [Id, Own] : enumerate(Groups))
    if (!Generic[Id] && !Templates[Id].empty())
      (Own.Changes ? Changing : Kept).push_back(Id);
  BitVector Changes = reachable(Templates, Changing);
  BitVector Stays = reachable(Templates, Kept);
  for (unsigned Id : Generic.set_bits()) {
    Groups[Id].Changes = Changes[Id] || (Groups[Id].Changes && !Stays[Id]);
    Groups[Id].Mixed = Changes[Id] && Stays[Id];
  }
}

} // namespace floatclean::typeflow
