#include "SlotClasses.h"
#include "Digraph.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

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
    BareWidth = ReachedBy(BareWidthSymbol);
    OtherNumber = ReachedBy(NumberSizeSymbol);
    Struct = ReachedBy(StructSizeSymbol);
    Measured.clear();
    for (const View &Each : Program.Views)
      if (Each.How == View::Kind::Measure)
        Measured.push_back(Each.Memory);
    Layout = Forward.reachableFrom(Measured);
  }

  /// For each size in bytes, what it is computed from: the `sizeof` of a slot,
  /// which changes with the slot, or a literal, another number's size or a
  /// struct's, which need not.
  BitVector Sizeof, Literal, BareWidth, OtherNumber, Struct;
  /// Those of `Struct` whose struct holds the source precision.
  BitVector Layout;
};

class Joiner {
public:
  explicit Joiner(const LinkedProgram &Program)
      : Program(Program), Reaches(Program), Backward(Program.Slots.size()) {
    Classes.grow(Program.Slots.size());
    for (const Link &Flow : Program.SizeFlows)
      Backward.addEdge(Flow.To, Flow.From);
  }

  SlotClasses run() && {
    for (const Link &Tie : Program.Ties)
      Classes.join(Tie.From, Tie.To);
    joinBySize();
    for (const Instance &Each : Program.Instances)
      Result.FreeInstances.push_back({Each.Generic, Each.Use});
    joinInstances();
    joinViews();
    joinInstances();
    while (retieSizes())
      joinInstances();
    pinWhatOutsideCodeReaches();
    return std::move(Result);
  }

private:
  void pin(SlotId Kept, Span Where, Concern Why, const Twine &Reason) {
    Result.Pins.push_back({Kept, Where, Why, Reason.str()});
  }

  /// Ties memory to each `sizeof` that reaches its size, through any variables.
  void joinBySize() {
    std::vector<SlotId> ByNumber, ByStruct;
    BitVector IsGeneric = findGeneric();
    std::map<Span, SlotId> SizedBy;
    DenseMap<SlotId, StringRef> Measures;
    for (const View &Each : Program.Views)
      if (Each.How == View::Kind::Measure)
        Measures[Each.Memory] = Each.Type;
    for (const ByteAccess &Use : Program.ByteAccesses) {
      if (Program.Options.UntiesSizes && (isSizedByCallers(Use, IsGeneric) ||
                                          isSizedByOwnStruct(Use, Measures)))
        continue;
      if (Program.Options.UntiesSizes && isScalable(Use)) {
        // One argument can be scaled for only one type.
        Classes.join(Use.Data,
                     SizedBy.try_emplace(Use.Bytes, Use.Data).first->second);
        Result.Untied.push_back(Use);
        ByNumber.push_back(Use.Size);
      } else if (Use.isSized() && joinSizedAccess(Use)) {
        ByNumber.push_back(Use.Size);
      } else if (Use.What == ByteAccess::Kind::Sized && Use.Data &&
                 Reaches.Layout[Use.Size]) {
        Classes.join(Use.Data, Use.Size);
        ByStruct.push_back(Use.Size);
      } else if (Use.isFileTransfer() && !Reaches.Sizeof[Use.Size] &&
                 !Reaches.Layout[Use.Size]) {
        pin(Use.Data, Use.Where, Concern::BinaryFile,
            "no sizeof gives the bytes of this file transfer");
      }
    }

    auto JoinSources = [&](std::vector<SlotId> Sizes, const BitVector &Wanted) {
      BitVector Visited(Program.Slots.size());
      Backward.spread(std::move(Sizes), [&](SlotId From, SlotId To) {
        if (!Wanted[To])
          return false;
        Classes.join(From, To);
        return markOnce(Visited, To);
      });
    };
    JoinSources(ByNumber, Reaches.Sizeof);
    JoinSources(ByStruct, Reaches.Layout);
  }

  /// The slots in the classes of templates and `void *` parameters.
  BitVector findGeneric() const {
    BitVector IsGeneric(Program.Slots.size());
    for (const Instance &Each : Program.Instances)
      IsGeneric.set(Classes.findLeader(Each.Generic));
    for (SlotId Id = 0; Id < Program.Slots.size(); ++Id)
      IsGeneric[Id] = IsGeneric[Classes.findLeader(Id)];
    return IsGeneric;
  }

  /// For the `malloc` in `void *take(size_t bytes)`. Each call of `take` ties
  /// its own memory to its own size.
  bool isSizedByCallers(const ByteAccess &Use,
                        const BitVector &IsGeneric) const {
    if (Use.What != ByteAccess::Kind::Sized || !Use.IsRaw || !Use.Data ||
        !IsGeneric[Use.Data] || !Reaches.Sizeof[Use.Size])
      return false;
    bool HasOwnSource = false;
    DenseSet<SlotId> Visited;
    Backward.spread({Use.Size}, [&](SlotId, SlotId To) {
      const Slot &Source = Program.Slots[To];
      if (!Reaches.Sizeof[To] || isParameterSize(Source.Symbol))
        return false;
      HasOwnSource |= Source.What != Slot::Kind::Size || !Source.Symbol.empty();
      return !HasOwnSource && Visited.insert(To).second;
    });
    return !HasOwnSource;
  }

  /// For an array of structs whose size comes from that struct's `sizeof`
  /// alone. It follows each field, whatever the types of the others. `Measures`
  /// gives the struct of each such `sizeof`.
  bool isSizedByOwnStruct(const ByteAccess &Use,
                          const DenseMap<SlotId, StringRef> &Measures) const {
    if (Use.What != ByteAccess::Kind::Sized || Use.Type.empty() ||
        !Reaches.Layout[Use.Size] || Reaches.Sizeof[Use.Size] ||
        Reaches.OtherNumber[Use.Size])
      return false;
    bool IsOwn = true;
    DenseSet<SlotId> Visited;
    Backward.spread({Use.Size}, [&](SlotId, SlotId To) {
      IsOwn &= !Measures.contains(To) || Measures.at(To) == Use.Type;
      return IsOwn && Reaches.Layout[To] && Visited.insert(To).second;
    });
    return IsOwn;
  }

  bool isScalable(const ByteAccess &Use) const {
    return Use.What == ByteAccess::Kind::Sized && Use.Data && Use.Bytes &&
           Program.Contents[Use.Bytes.File].IsSelected &&
           !Program.isInMacro(Use.Bytes) && Reaches.Sizeof[Use.Size] &&
           !Reaches.OtherNumber[Use.Size] && !Reaches.Struct[Use.Size];
  }

  /// Joins the untied memory that has no one type to scale to after all.
  /// Returns whether there was any.
  bool retieSizes() {
    if (Result.Untied.empty())
      return false;
    BitVector Varies(Program.Slots.size());
    for (const Link &Use : Result.FreeInstances)
      Varies.set(Classes.findLeader(Use.From));
    for (auto [Id, Use] : enumerate(Program.SwitchUses))
      if (Use != SwitchUse::None)
        Varies.set(Classes.findLeader(Id));
    for (const View &Each : Program.Views)
      if (!Each.Type.empty())
        Varies.set(Classes.findLeader(Each.Memory));
    size_t Before = Result.Untied.size();
    erase_if(Result.Untied, [&](const ByteAccess &Use) {
      if (!Varies[Classes.findLeader(Use.Data)] &&
          !Varies[Classes.findLeader(Use.Size)])
        return false;
      Varies.set(Classes.join(Use.Data, Use.Size));
      return true;
    });
    return Result.Untied.size() < Before;
  }

  /// Returns whether the size now belongs to a group.
  bool joinSizedAccess(const ByteAccess &Use) {
    std::string Sizeof =
        "sizeof(" + keywordOf(Program.Options.Source).str() + ")";
    bool IsOther = Use.What == ByteAccess::Kind::SizedOther;
    // One variable may hold the sizes of several types in turn.
    if (IsOther && (Reaches.Struct[Use.Size] ||
                    (Reaches.OtherNumber[Use.Size] && !Use.Data)))
      return false;
    if (Reaches.Sizeof[Use.Size]) {
      if (Use.Data)
        Classes.join(Use.Data, Use.Size);
      if (IsOther)
        pin(Use.Size, Use.Where, Concern::Size,
            Sizeof + " also measures data of another type");
      return true;
    }
    if (!Use.Data || Reaches.Struct[Use.Size])
      return false;
    if (Reaches.Literal[Use.Size] || Reaches.OtherNumber[Use.Size] ||
        (!Use.MayCountElements && Reaches.BareWidth[Use.Size]))
      pin(Use.Data, Use.Where, Concern::Size,
          "its size in bytes is not written with " +
              (IsOther ? "the struct's sizeof" : Sizeof));
    else if (Use.NeedsSizeof)
      Result.Remarks.push_back({Use.Data, Use.Where, Concern::UncheckedSize,
                                "no sizeof is seen to reach this size in "
                                "bytes; check that it follows the new type"});
    return false;
  }

  /// The leaders of the classes in which some text or reason decides the type.
  BitVector findTyped() const {
    BitVector IsTyped(Program.Slots.size());
    for (auto [Id, Each] : enumerate(Program.Slots))
      if (Each.Where)
        IsTyped.set(Classes.findLeader(Id));
    for (const Pin &Each : concat<const Pin>(Program.Pins, Result.Pins))
      IsTyped.set(Classes.findLeader(Each.Kept));
    for (const ByteAccess &Use : Program.ByteAccesses)
      if (!Use.isSized())
        IsTyped.set(Classes.findLeader(Use.Data));
    return IsTyped;
  }

  void joinInstances() {
    // Each round follows one more level of calls.
    do {
      BitVector IsFixed = findTyped();
      for (auto [Id, Each] : enumerate(Program.Slots))
        if (Each.IsStored)
          IsFixed.set(Classes.findLeader(Id));
      for (const View &Each : Program.Views)
        if (Each.How == View::Kind::Cast)
          IsFixed.set(Classes.findLeader(Each.Memory));
      Result.FreeInstances = joinFixedInstances(std::move(Result.FreeInstances),
                                                std::move(IsFixed), Classes);
    } while (joinArguments());
  }

  /// Joins the arguments of a call whose parameters are joined. Returns whether
  /// that changed anything.
  bool joinArguments() {
    bool Changed = false;
    DenseMap<std::pair<SlotId, SlotId>, SlotId> FirstArgument;
    for (const Instance &Each : Program.Instances) {
      if (!Each.Call)
        continue;
      SlotId First =
          FirstArgument
              .try_emplace({Each.Call, Classes.findLeader(Each.Generic)},
                           Each.Use)
              .first->second;
      Changed |= Classes.findLeader(First) != Classes.findLeader(Each.Use);
      Classes.join(First, Each.Use);
    }
    return Changed;
  }

  void joinViews() {
    std::map<SlotId, std::vector<const View *>> ByMemory;
    for (const View &Each : Program.Views)
      ByMemory[Classes.findLeader(Each.Memory)].push_back(&Each);
    BitVector IsTyped = findTyped();
    for (const auto &[Memory, Views] : ByMemory) {
      // Memory that only ever holds one struct leaves its fields independent.
      bool HasOneType = all_of(Views, [&](const View *Each) {
        return Each->Type == Views.front()->Type;
      });
      bool IsMisread = checkViews(Memory, Views);
      bool HoldsNumbers = any_of(Views, [](const View *Each) {
        return Each->Holds == View::Content::Numbers;
      });
      if (IsTyped[Memory] || IsMisread || (HoldsNumbers && !HasOneType))
        for (const View *Each : Views)
          for (SlotId Field : Each->Fields)
            Classes.join(Memory, Field);
    }
  }

  /// Code that gets a struct as bytes can follow the pointers in it.
  void pinWhatOutsideCodeReaches() {
    DenseMap<SlotId, const Pin *> Outside;
    for (const Pin &Each : Program.Pins)
      if (Each.Why == Concern::OutsideCode)
        Outside.try_emplace(Classes.findLeader(Each.Kept), &Each);
    for (const View &Each : Program.Views)
      if (const Pin *Cause = Outside.lookup(Classes.findLeader(Each.Memory)))
        for (SlotId Part : Each.Reachable)
          pin(Part, Cause->Where, Cause->Why, Cause->Reason);
  }

  /// Pins memory that holds one type and is read or measured as another.
  /// Returns whether it did.
  bool checkViews(SlotId Memory, ArrayRef<const View *> Views) {
    StringSet<> Origins, Used;
    // Indexed by whether the type is all numbers.
    bool HasOrigin[2] = {};
    const View *FirstCast[2] = {};
    auto IsNumbers = [](const View *Each) {
      return Each->Holds == View::Content::Numbers;
    };
    for (const View *Each : Views) {
      if (Each->How == View::Kind::Origin) {
        Origins.insert(Each->Type);
        HasOrigin[IsNumbers(Each)] = true;
      } else if (Each->How == View::Kind::Cast && !FirstCast[IsNumbers(Each)]) {
        FirstCast[IsNumbers(Each)] = Each;
      }
      if (Each->How != View::Kind::Measure)
        Used.insert(Each->Type);
    }
    size_t Before = Result.Pins.size();
    for (const View *Each : Views)
      if (Each->How == View::Kind::Cast && !Origins.contains(Each->Type) &&
          HasOrigin[!IsNumbers(Each)] && !HasOrigin[IsNumbers(Each)])
        pin(Memory, Each->Where, Concern::Punning,
            "its bytes are read as another type (type punning)");
      else if (Each->How == View::Kind::Measure && !IsNumbers(Each) &&
               !Used.empty() && !Used.contains(Each->Type))
        pin(Memory, Each->Where, Concern::Size,
            "the size of '" + Each->Type +
                "' measures memory that holds other types");
    if (FirstCast[false] && FirstCast[true] && Origins.empty())
      Result.Remarks.push_back({Memory, FirstCast[false]->Where,
                                Concern::UncheckedSize,
                                "this memory is carved into several types; "
                                "check that each part stays aligned"});
    return Result.Pins.size() > Before;
  }

  const LinkedProgram &Program;
  const SizeSources Reaches;
  /// From each size to what it is computed from.
  Digraph Backward;
  SlotClasses Result;
  IntEqClasses &Classes = Result.Classes;
};

} // namespace

SlotClasses joinSlots(const LinkedProgram &Program) {
  return Joiner(Program).run();
}

} // namespace floatclean::typeflow
