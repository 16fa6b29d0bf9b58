#include "Accuracy.h"
#include "Digraph.h"
#include "WholeNumbers.h"
#include "llvm/Support/FormatVariadic.h"
#include <cfloat>

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Origin = Restriction::Origin;

class AccuracyChecker {
public:
  AccuracyChecker(const LinkedProgram &Program, Groups &Result)
      : Program(Program), Result(Result) {}

  void run() {
    markTinyValues();
    restrictHugeConstants();
    if (Result.Source != Precision::Double)
      return;
    Magnitudes Sizes(Program, Result);
    restrictWholeNumbers(Program, Sizes, Result);
    for (const Expression &Tree : Program.Expressions)
      listProductOutOfRange(Tree, Sizes.of(Tree));
    restrictSums();
    restrictTimes();
  }

private:
  GroupId groupOf(SlotId Id) const { return Result.GroupOfSlot[Id]; }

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

  void restrictHugeConstants() {
    BitVector IsConstant(Result.All.size());
    for (const Expression &Each : Program.Expressions)
      for (const Node &Operand : Each.Nodes)
        if (Operand.Type && Operand.IsConstant)
          IsConstant.set(groupOf(Operand.Type));
    for (const Expression &Each : Program.Expressions) {
      const Node &Value = Each.Nodes.back();
      GroupId Id = groupOf(Each.Target);
      if (!Id || !IsConstant[Id] || Value.Size != Node::Magnitude::OutsideFloat)
        continue;
      Result.All[Id].Traits.NeedsFullWidth = true;
      Result.All[Id].Restrictions.push_back(
          {.Subject = Id,
           .From = Origin::Data,
           .Where = Value.Place,
           .Why = Concern::Range,
           .Reason = "its value is outside float's range"});
    }
  }

  void listProductOutOfRange(const Expression &Tree,
                             ArrayRef<Magnitude> Sizes) {
    for (auto [Current, Size] : zip(Tree.Nodes, Sizes)) {
      if (Size.High <= FLT_MAX && Size.Low >= FLT_MIN)
        continue;
      // A constant is listed where it is written.
      if (!is_contained({Operator::Multiply, Operator::Divide, Operator::Power},
                        Current.Does))
        return;
      std::string Text =
          formatv("the constants that reach this product make it about {0:e0}, "
                  "which is outside float's range",
                  Size.High > FLT_MAX ? Size.High : Size.Low);
      for (const Node &Operand : Tree.Nodes)
        if (Operand.Type)
          Result.Remarks.push_back(
              {Operand.Type, Current.Place, Concern::LeavesRange, Text});
      return;
    }
  }

  void restrictSums() {
    BitVector IsKernelData(Result.All.size());
    for (const KernelArray &Each : Program.KernelArrays)
      IsKernelData.set(groupOf(Each.Type));
    for (const Declaration &Each : Program.Declarations)
      if (Each.Owner && !Program.Scopes[Each.Owner].IsFunction)
        IsKernelData.set(groupOf(Each.Type));

    for (const Sum &Each : Program.Sums) {
      GroupId Id = groupOf(Each.Total);
      Restriction Keep{
          .Subject = Id, .From = Origin::Accuracy, .Where = Each.Where};
      Result.Remarks.push_back(
          {Each.Total, Each.Where, Concern::LongSum,
           "this sum loses digits in float as its terms grow in number"});
      if (Each.What == Sum::Kind::Element)
        continue;
      if (!Result.All[Id].Traits.OnDevice) {
        Keep.Why = Concern::HostSum;
        Keep.Reason = "it is a sum on the host, which gains nothing from float";
        Result.All[Id].Restrictions.push_back(std::move(Keep));
      } else if (Each.What == Sum::Kind::Cell ||
                 (Each.What == Sum::Kind::Scalar && !IsKernelData[Id])) {
        Keep.Why = Concern::KeptSum;
        Keep.Reason = "--keep-sums keeps it";
        Result.Sums.push_back(std::move(Keep));
      }
    }
  }

  /// On the host, all that is computed from a time stays double.
  void restrictTimes() {
    BitVector Restricted(Result.All.size());
    auto Restrict = [&](GroupId Id) {
      Group &TheGroup = Result.All[Id];
      // An earlier run's cast marks where a time goes into changed data.
      bool IsBorder = TheGroup.Traits.IsSettled && TheGroup.Traits.IsConversion;
      if (TheGroup.Traits.OnDevice || IsBorder || !markOnce(Restricted, Id))
        return false;
      TheGroup.Restrictions.push_back(
          {.Subject = Id,
           .From = Origin::Clock,
           .Why = Concern::Time,
           .Reason = "it holds a time on the host"});
      return true;
    };
    std::vector<GroupId> Times;
    for (const Pin &Each : Program.Pins)
      if (Each.Why == Concern::Time)
        Times.push_back(groupOf(Each.Kept));
    for (const Expression &Each : Program.Expressions)
      if (Each.Target && any_of(Each.Nodes, std::mem_fn(&Node::IsTime)) &&
          Restrict(groupOf(Each.Target)))
        Times.push_back(groupOf(Each.Target));

    Digraph Values(Result.All.size());
    for (const ValueFlow &Flow : Result.Flows)
      if (Flow.How != ValueFlow::Kind::Meets)
        Values.addEdge(Flow.From, Flow.To);
    Values.spread(Times, [&](GroupId, GroupId To) { return Restrict(To); });
  }

  const LinkedProgram &Program;
  Groups &Result;
};

} // namespace

void restrictForAccuracy(const LinkedProgram &Program, Groups &Found) {
  AccuracyChecker(Program, Found).run();
}

} // namespace floatclean::typeflow
