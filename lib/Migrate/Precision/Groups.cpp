#include "Digraph.h"
#include "GroupNames.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Origin = Restriction::Origin;

/// What can reach each size slot.
struct SizeSources {
  explicit SizeSources(const LinkedProgram &Program) {
    Digraph Forward(Program.Slots.size());
    std::vector<SlotId> Measured;
    for (const Link &Flow : Program.SizeFlows) {
      Forward.addEdge(Flow.From, Flow.To);
      if (Program.Slots[Flow.From].What != Slot::Kind::Size)
        Measured.push_back(Flow.From);
    }
    auto ReachedBy = [&](StringRef Symbol) {
      std::vector<SlotId> Named;
      for (auto [Id, Each] : enumerate(Program.Slots))
        if (Each.Symbol == Symbol)
          Named.push_back(Id);
      return Forward.reachableFrom(Named);
    };
    Sizeof = Forward.reachableFrom(Measured);
    Literal = ReachedBy(LiteralSizeSymbol);
    OtherNumber = ReachedBy(NumberSizeSymbol);
    Struct = ReachedBy(StructSizeSymbol);
  }

  /// For each size in bytes, what it is computed from: the `sizeof` of a slot,
  /// which changes with the slot, or a literal, another number's size or a
  /// struct's, which need not.
  BitVector Sizeof, Literal, OtherNumber, Struct;
};

class GroupFinder {
public:
  explicit GroupFinder(const LinkedProgram &Program)
      : Program(Program), Earlier(Program.Options.Earlier),
        Classes(Program.Slots.size()) {
    Result.Source = Program.Options.Source;
    Result.WithDoubleSingle = Program.Options.WithDoubleSingle;
    Result.SettledAreFinal = Earlier && Earlier->Origin != Result.Source;
  }

  Groups run() && {
    for (const Link &Tie : Program.Ties)
      Classes.join(Tie.From, Tie.To);
    for (auto [Index, Each] : enumerate(Program.Pins))
      restrict(Origin::Code, Index, Each);
    joinBySize();
    for (SlotId Id = 0; Id < Program.Slots.size(); ++Id)
      restrictByPlace(Id);
    std::vector<Link> FreeInstances = joinInstances();

    numberGroups();
    for (const Link &Use : FreeInstances)
      Result.Instances.push_back({groupOf(Use.From), groupOf(Use.To)});
    findTraits();
    findFlows();
    markTinyValues();
    restrictBinaryFiles();
    restrictHugeConstants();
    for (auto &[Kept, Each] : Pending) {
      Each.Subject = groupOf(Kept);
      if (Each.Subject)
        Result.All[Each.Subject].Restrictions.push_back(std::move(Each));
    }
    restrictTimes();
    nameGroups(Program, Result);
    return std::move(Result);
  }

private:
  GroupId groupOf(SlotId Id) const { return Result.GroupOfSlot[Id]; }
  GroupTraits &traitsOf(SlotId Id) { return Result.All[groupOf(Id)].Traits; }

  void restrict(Origin From, unsigned Sequence, const Pin &Why) {
    if (!Why.Kept || (Why.OnlyForClass && !Result.WithDoubleSingle))
      return;
    Pending.emplace_back(
        Why.Kept,
        Restriction{.From = From,
                    .Sequence = Sequence,
                    .Where = Why.Where,
                    .Reason = Why.Reason,
                    .OnlyForClass = Why.OnlyForClass,
                    .IsTime = Why.IsTime,
                    .IsAtType = Program.Slots[Why.Kept].Where == Why.Where});
  }
  void restrict(Origin From, const Pin &Why) {
    restrict(From, Pending.size(), Why);
  }

  /// Ties memory to each `sizeof` that reaches its size, through any variables.
  void joinBySize() {
    SizeSources Reaches(Program);
    std::vector<SlotId> Used;
    for (const ByteAccess &Use : Program.ByteAccesses)
      if (Use.isSized() && joinSizedAccess(Use, Reaches))
        Used.push_back(Use.Size);

    Digraph Backward(Program.Slots.size());
    for (const Link &Flow : Program.SizeFlows)
      Backward.addEdge(Flow.To, Flow.From);
    BitVector Visited(Program.Slots.size());
    Backward.spread(Used, [&](SlotId From, SlotId To) {
      if (!Reaches.Sizeof[To])
        return false;
      Classes.join(From, To);
      return markOnce(Visited, To);
    });
  }

  /// Returns whether the size now belongs to a group.
  bool joinSizedAccess(const ByteAccess &Use, const SizeSources &Reaches) {
    std::string Sizeof = "sizeof(" + keywordOf(Result.Source).str() + ")";
    bool IsOther = Use.What == ByteAccess::Kind::SizedOther;
    // One variable may hold the sizes of several types in turn.
    if (IsOther && (Reaches.Struct[Use.Size] ||
                    (Reaches.OtherNumber[Use.Size] && !Use.Data)))
      return false;
    if (Reaches.Sizeof[Use.Size]) {
      if (Use.Data)
        Classes.join(Use.Data, Use.Size);
      if (IsOther)
        restrict(Origin::Size,
                 {Use.Size, Use.Where,
                  Sizeof + " also measures data of another type"});
      return true;
    }
    if (!Use.Data || Reaches.Struct[Use.Size])
      return false;
    if (Reaches.Literal[Use.Size] || Reaches.OtherNumber[Use.Size])
      restrict(Origin::Size, {Use.Data, Use.Where,
                              "its size in bytes is not written with " +
                                  (IsOther ? "the struct's sizeof" : Sizeof)});
    else if (Use.NeedsSizeof)
      Result.Remarks.push_back({Use.Data, Use.Where,
                                "no sizeof is seen to reach this size in "
                                "bytes; check that it follows the new type"});
    return false;
  }

  /// What the file or function around a spelled slot forbids.
  void restrictByPlace(SlotId Id) {
    const Slot &TheSlot = Program.Slots[Id];
    if (!TheSlot.Where)
      return;
    auto Forbid = [&](SlotId Kept, std::string Reason, bool OnlyForClass) {
      restrict(Origin::Declaration, Id,
               {.Kept = Kept,
                .Where = TheSlot.Where,
                .Reason = std::move(Reason),
                .OnlyForClass = OnlyForClass});
    };
    bool IsSettled = Program.IsSettled[Id];
    if (IsSettled) {
      assert(Earlier && "only an earlier run settles a slot");
      auto Family = Earlier->Families.find(Program.text(TheSlot.Where).str());
      if (Family != Earlier->Families.end() &&
          Family->second.DoubleSingle.empty())
        Forbid(Id, "'" + Family->second.Double + "' has no double-single form",
               /*OnlyForClass=*/true);
    }
    const ProgramFile &File = Program.Contents[TheSlot.Where.File];
    if (!File.IsSelected) {
      constexpr const char *Outside = "it is used outside the given paths";
      if (!IsSettled)
        Forbid(Id, Outside, /*OnlyForClass=*/false);
      if (TheSlot.What == Slot::Kind::AliasUse)
        Forbid(TheSlot.Related, Outside, /*OnlyForClass=*/false);
      return;
    }
    if (File.ReadAsC)
      Forbid(Id, "C code uses it, and double_single is a C++ class",
             /*OnlyForClass=*/true);
    if (!IsSettled && Program.Scopes[TheSlot.Owner].HasTwin)
      Forbid(Id,
             "the overload or specialisation for the other precision exists",
             /*OnlyForClass=*/false);
  }

  std::vector<Link> joinInstances() {
    BitVector IsFixed(Program.Slots.size());
    for (auto [Id, Each] : enumerate(Program.Slots))
      if (Each.Where)
        IsFixed.set(Classes.findLeader(Id));
    for (SlotId Kept : make_first_range(Pending))
      IsFixed.set(Classes.findLeader(Kept));
    for (const ByteAccess &Use : Program.ByteAccesses)
      if (!Use.isSized())
        IsFixed.set(Classes.findLeader(Use.Data));
    return joinFixedInstances(Program.Instances, std::move(IsFixed), Classes);
  }

  /// A class that holds only sizes has no type, and becomes no group.
  void numberGroups() {
    Classes.compress();
    BitVector HasType(Classes.getNumClasses());
    for (auto [Id, Each] : drop_begin(enumerate(Program.Slots)))
      if (Each.What != Slot::Kind::Size)
        HasType.set(Classes[Id]);
    std::vector<GroupId> GroupOfClass(HasType.size());
    GroupId Count = 1;
    for (unsigned Class : HasType.set_bits())
      GroupOfClass[Class] = Count++;
    Result.All.resize(Count);
    for (SlotId Id = 0; Id < Program.Slots.size(); ++Id)
      Result.GroupOfSlot.push_back(GroupOfClass[Classes[Id]]);
  }

  void findTraits() {
    for (auto [Id, Each] : enumerate(Program.Slots)) {
      GroupTraits &TheTraits = traitsOf(Id);
      TheTraits.IsWritten |= Each.isWritten();
      TheTraits.IsSettled |= Program.IsSettled[Id];
      TheTraits.OnDevice |=
          Each.What != Slot::Kind::Size && Program.Scopes[Each.Owner].OnDevice;
    }
    for (const Declaration &Each : Program.Declarations)
      traitsOf(Each.Type).OnDevice |= Each.OnDevice;
    for (const Expression &Each : Program.Expressions)
      if (Program.Scopes[Each.Owner].OnDevice) {
        traitsOf(Each.Target).OnDevice = true;
        for (const Node &Operand : Each.Nodes)
          traitsOf(Operand.Type).OnDevice = true;
      }
    Result.All.front().Traits = {};
  }

  void findFlows() {
    using Kind = ValueFlow::Kind;
    DenseSet<std::tuple<GroupId, GroupId, unsigned>> Known;
    for (const Expression &Each : Program.Expressions)
      for (const Node &Operand : Each.Nodes) {
        if (!Each.Target || !Operand.Type)
          continue;
        ValueFlow Flow{groupOf(Operand.Type), groupOf(Each.Target)};
        if (Each.Need == Expression::Match::Exact)
          Flow.How =
              Operand.IsConstant ? Kind::DecidesIfFullWidth : Kind::Decides;
        if (Known.insert({Flow.From, Flow.To, unsigned(Flow.How)}).second)
          Result.Flows.push_back(Flow);
      }
  }

  /// A tolerance is followed through copies, but not through arithmetic.
  void markTinyValues() {
    Digraph Copies(Result.All.size());
    std::vector<GroupId> Tiny;
    for (const Expression &Each : Program.Expressions) {
      if (!Each.Target || Each.Nodes.size() != 1 ||
          Each.Need == Expression::Match::Braced)
        continue;
      const Node &Value = Each.Nodes.front();
      Copies.addEdge(groupOf(Value.Type), groupOf(Each.Target));
      if (Value.Size == Node::Magnitude::BelowFloatEpsilon)
        Tiny.push_back(groupOf(Each.Target));
    }
    BitVector HoldsTiny = Copies.reachableFrom(Tiny);
    for (GroupId Id : HoldsTiny.set_bits())
      Result.All[Id].Traits.MayBeTiny = true;
  }

  /// Only a file that the program both writes and reads is known to be its own.
  /// Converting at the call then keeps the layout and frees the device's data.
  void restrictBinaryFiles() {
    BitVector Read(Result.All.size()), Written(Result.All.size());
    for (const ByteAccess &Use : Program.ByteAccesses)
      if (Use.isFileTransfer())
        (Use.What == ByteAccess::Kind::Read ? Read : Written)
            .set(groupOf(Use.Data));
    for (const ByteAccess &Use : Program.ByteAccesses) {
      if (!Use.isFileTransfer())
        continue;
      GroupId Id = groupOf(Use.Data);
      const ProgramFile &File = Program.Contents[Use.Where.File];
      bool Converts = Read[Id] && Written[Id] && traitsOf(Use.Data).OnDevice &&
                      (!Use.Where || File.IsSelected) &&
                      !Result.SettledAreFinal;
      if (!Converts || File.ReadAsC)
        restrict(Origin::Data,
                 {.Kept = Use.Data,
                  .Where = Use.Where,
                  .Reason = "it is part of a binary file's layout",
                  .OnlyForClass = Converts});
    }
  }

  void restrictHugeConstants() {
    BitVector IsConstant(Result.All.size());
    for (const Expression &Each : Program.Expressions)
      for (const Node &Operand : Each.Nodes)
        if (Operand.Type && Operand.IsConstant)
          IsConstant.set(groupOf(Operand.Type));
    for (const Expression &Each : Program.Expressions) {
      const Node &Value = Each.Nodes.back();
      if (Each.Target && IsConstant[groupOf(Each.Target)] &&
          Value.Size == Node::Magnitude::OutsideFloat) {
        traitsOf(Each.Target).NeedsFullWidth = true;
        restrict(Origin::Data, {Each.Target, Value.Place,
                                "its value is outside float's range"});
      }
    }
  }

  /// On the host, all that is computed from a time stays double.
  void restrictTimes() {
    if (Result.Source != Precision::Double)
      return;
    BitVector Restricted(Result.All.size());
    auto Restrict = [&](GroupId Id) {
      Group &TheGroup = Result.All[Id];
      if (TheGroup.Traits.OnDevice || !markOnce(Restricted, Id))
        return false;
      TheGroup.Restrictions.push_back({.Subject = Id,
                                       .From = Origin::Clock,
                                       .Reason = "it holds a time on the host",
                                       .IsTime = true});
      return true;
    };
    std::vector<GroupId> Times;
    for (const Pin &Each : Program.Pins)
      if (Each.IsTime)
        Times.push_back(groupOf(Each.Kept));
    for (const Expression &Each : Program.Expressions)
      if (Each.Target && any_of(Each.Nodes, std::mem_fn(&Node::IsTime)) &&
          Restrict(groupOf(Each.Target)))
        Times.push_back(groupOf(Each.Target));

    Digraph Values(Result.All.size());
    for (const ValueFlow &Flow : Result.Flows)
      Values.addEdge(Flow.From, Flow.To);
    Values.spread(Times, [&](GroupId, GroupId To) { return Restrict(To); });
  }

  const LinkedProgram &Program;
  const std::optional<PrecisionHeader> &Earlier;
  /// Of slots.
  IntEqClasses Classes;
  /// Restrictions by slot, until the groups have their numbers.
  std::vector<std::pair<SlotId, Restriction>> Pending;
  Groups Result;
};

} // namespace

Groups findGroups(const LinkedProgram &Program) {
  return GroupFinder(Program).run();
}

bool explainsBetter(const Restriction &A, const Restriction &B) {
  return std::tuple(!A.Where, A.From, A.Sequence) <
         std::tuple(!B.Where, B.From, B.Sequence);
}

GroupId Groups::find(StringRef Name) const {
  auto Found =
      find_if(All, [&](const Group &Each) { return Each.Name == Name; });
  return Found == All.end() ? 0 : Found - All.begin();
}

StringRef Groups::whyNot(GroupId Id, NumberFormat Format) const {
  bool IsClass = Format == NumberFormat::DoubleSingle;
  if (Format == formatOf(Source))
    return "";
  if (IsClass && !WithDoubleSingle)
    return "the program was linked without double-single";
  bool IsFinal = SettledAreFinal && All[Id].Traits.IsSettled;
  const Restriction *Best = nullptr;
  for (const Restriction &Each : All[Id].Restrictions)
    if ((IsClass || !Each.OnlyForClass) &&
        (!IsFinal || Each.From == Origin::Clock) &&
        (!Best || explainsBetter(Each, *Best)))
      Best = &Each;
  return Best ? StringRef(Best->Reason) : "";
}

} // namespace floatclean::typeflow
