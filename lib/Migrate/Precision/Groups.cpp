#include "Accuracy.h"
#include "Digraph.h"
#include "GroupNames.h"
#include "SlotClasses.h"
#include "ValueFlows.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Origin = Restriction::Origin;

class GroupFinder {
public:
  explicit GroupFinder(const LinkedProgram &Program)
      : Program(Program), Earlier(Program.Options.Earlier) {
    Result.Source = Program.Options.Source;
    Result.WithDoubleSingle = Program.Options.WithDoubleSingle;
    Result.SettledAreFinal = Earlier && Earlier->Origin != Result.Source;
  }

  Groups run() && {
    SlotClasses Joined = joinSlots(Program);
    Result.Remarks = std::move(Joined.Remarks);
    for (auto [Index, Each] : enumerate(Program.Pins))
      restrict(Origin::Code, Index, Each);
    for (const Pin &Each : Joined.Pins)
      restrict(Origin::Size, Each);
    for (SlotId Id = 0; Id < Program.Slots.size(); ++Id)
      restrictByPlace(Id);

    numberGroups(Joined.Classes);
    for (const Link &Use : Joined.FreeInstances)
      Result.Instances.push_back({groupOf(Use.From), groupOf(Use.To)});
    for (const ByteAccess &Use : Joined.Untied)
      Result.UntiedSizes.push_back(
          {groupOf(Use.Data), groupOf(Use.Size), Use.Bytes});
    findTraits();
    findValueFlows(Program, Result);
    findSwitchedGroups();
    restrictBinaryFiles();
    for (auto &[Kept, Each] : Pending) {
      Each.Subject = groupOf(Kept);
      if (Each.Subject)
        Result.All[Each.Subject].Restrictions.push_back(std::move(Each));
    }
    restrictForAccuracy(Program, Result);
    nameGroups(Program, Result);
    return std::move(Result);
  }

private:
  GroupId groupOf(SlotId Id) const { return Result.GroupOfSlot[Id]; }
  GroupTraits &traitsOf(SlotId Id) { return Result.All[groupOf(Id)].Traits; }

  void restrict(Origin From, unsigned Sequence, const Pin &Why) {
    if (!Why.Kept || (Why.Why == Concern::NoClass && !Result.WithDoubleSingle))
      return;
    Pending.emplace_back(
        Why.Kept,
        Restriction{.From = From,
                    .Sequence = Sequence,
                    .Where = Why.Where,
                    .Why = Why.Why,
                    .Reason = Why.Reason,
                    .IsAtType = Program.Slots[Why.Kept].Where == Why.Where});
  }
  void restrict(Origin From, const Pin &Why) {
    restrict(From, Pending.size(), Why);
  }

  /// What the file or function around a spelled slot forbids.
  void restrictByPlace(SlotId Id) {
    const Slot &TheSlot = Program.Slots[Id];
    if (!TheSlot.Where)
      return;
    auto Forbid = [&](SlotId Kept, Concern Why, std::string Reason) {
      restrict(Origin::Declaration, Id,
               {Kept, TheSlot.Where, Why, std::move(Reason)});
    };
    bool IsSettled = Program.IsSettled[Id];
    if (IsSettled) {
      assert(Earlier && "only an earlier run settles a slot");
      auto Family = Earlier->Families.find(Program.text(TheSlot.Where).str());
      if (Family != Earlier->Families.end() &&
          Family->second.DoubleSingle.empty())
        Forbid(Id, Concern::NoClass,
               "'" + Family->second.Double + "' has no double-single form");
    }
    const ProgramFile &File = Program.Contents[TheSlot.Where.File];
    if (!File.IsSelected) {
      constexpr const char *Outside = "it is used outside the given paths";
      if (!IsSettled)
        Forbid(Id, Concern::OutsidePaths, Outside);
      if (TheSlot.What == Slot::Kind::AliasUse)
        Forbid(TheSlot.Related, Concern::OutsidePaths, Outside);
      return;
    }
    if (File.ReadAsC)
      Forbid(Id, Concern::NoClass,
             "C code uses it, and double_single is a C++ class");
    if (!IsSettled && Program.Scopes[TheSlot.Owner].HasTwin)
      Forbid(Id, Concern::Twin,
             "the overload or specialisation for the other precision exists");
  }

  /// A class that holds only sizes has no type, and becomes no group.
  void numberGroups(IntEqClasses &Classes) {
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
    for (const Declaration &Each : Program.Declarations) {
      GroupTraits &TheTraits = traitsOf(Each.Type);
      bool IsField = Each.Owner && !Program.Scopes[Each.Owner].IsFunction;
      TheTraits.IsMemory |= Each.IsArray || (IsField && TheTraits.OnDevice);
    }
    for (const KernelArray &Each : Program.KernelArrays)
      traitsOf(Each.Type).IsMemory = traitsOf(Each.Type).OnDevice = true;
    Result.All.front().Traits = {};
  }

  /// What is deduced from the project's own switch follows it too.
  void findSwitchedGroups() {
    std::vector<GroupId> Switched;
    for (auto [Id, Use] : enumerate(Program.SwitchUses))
      if (Use != SwitchUse::None && !Result.All[groupOf(Id)].Switch) {
        Result.All[groupOf(Id)].Switch = Id;
        Switched.push_back(groupOf(Id));
      }
    Digraph Deductions(Result.All.size());
    for (const ValueFlow &Flow : Result.Flows)
      if (Flow.How == ValueFlow::Kind::Decides)
        Deductions.addEdge(Flow.From, Flow.To);
    for (const Link &Use : Result.Instances)
      Deductions.addEdge(Use.To, Use.From);
    Deductions.spread(Switched, [&](GroupId From, GroupId To) {
      Group &Next = Result.All[To];
      if (Next.Switch || Next.Traits.IsWritten)
        return false;
      Next.Switch = Result.All[From].Switch;
      return true;
    });
  }

  /// A transfer that converts keeps the file's layout and frees the device's
  /// data. Data that stays on the host has nothing to gain from that.
  void restrictBinaryFiles() {
    std::set<ScopeId> Converting;
    for (const ByteAccess &Use : Program.ByteAccesses) {
      if (!Use.isFileTransfer())
        continue;
      const ProgramFile &File = Program.Contents[Use.Where.File];
      bool Converts = traitsOf(Use.Data).OnDevice &&
                      (!Use.Where || File.IsSelected) &&
                      !Result.SettledAreFinal;
      if (Converts)
        Converting.insert(Use.Owner);
      if (!Converts || File.ReadAsC)
        restrict(Origin::Data,
                 {Use.Data, Use.Where,
                  Converts ? Concern::NoClass : Concern::BinaryFile,
                  "it is part of a binary file's layout"});
    }
    // As in `count = fileSize / sizeof(double)`.
    std::vector<unsigned> Members(Result.All.size());
    for (auto [Id, Each] : enumerate(Program.Slots))
      Members[groupOf(Id)] += Each.What != Slot::Kind::Size;
    for (auto [Id, Each] : enumerate(Program.Slots))
      if (Converting.contains(Each.Owner) && Members[groupOf(Id)] == 1 &&
          !Program.IsSettled[Id] &&
          Program.textBefore(Each.Where).rtrim("( ").ends_with("sizeof"))
        restrict(Origin::Data, {SlotId(Id), Each.Where, Concern::BinaryFile,
                                "this sizeof may measure the file"});
  }

  const LinkedProgram &Program;
  const std::optional<PrecisionHeader> &Earlier;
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
    if ((IsClass || !Each.isOnlyForClass()) &&
        (!IsFinal || Each.From == Origin::Clock) &&
        (!Best || explainsBetter(Each, *Best)))
      Best = &Each;
  return Best ? StringRef(Best->Reason) : "";
}

} // namespace floatclean::typeflow
