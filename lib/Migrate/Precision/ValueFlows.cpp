#include "ValueFlows.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Kind = ValueFlow::Kind;

class FlowFinder {
public:
  FlowFinder(const LinkedProgram &Program, Groups &Found)
      : Program(Program), Found(Found), GetsVariable(Found.All.size()) {}

  void run() {
    for (const Expression &Tree : Program.Expressions)
      if (Tree.Target)
        addFlows(Tree);
    for (const Expression &Tree : Program.Expressions)
      addMeetings(Tree);
  }

private:
  GroupId groupOf(SlotId Id) const { return Found.GroupOfSlot[Id]; }

  void add(const ValueFlow &Flow) {
    if (Known
            .insert({Flow.From, Flow.To,
                     (2 * unsigned(Flow.How)) + Flow.ReadsMemory})
            .second)
      Found.Flows.push_back(Flow);
  }

  void addFlows(const Expression &Tree) {
    bool ReadsMemory = any_of(Tree.Nodes, [&](const Node &Operand) {
      const GroupTraits &Traits = Found.All[groupOf(Operand.Type)].Traits;
      return Operand.Type && (Traits.IsMemory || !Traits.IsWritten) &&
             groupOf(Operand.Type) != groupOf(Tree.Target);
    });
    for (const Node &Operand : Tree.Nodes) {
      if (!Operand.Type)
        continue;
      ValueFlow Flow{groupOf(Operand.Type), groupOf(Tree.Target),
                     Kind::Converts, ReadsMemory};
      if (Tree.Need == Expression::Match::Exact)
        Flow.How =
            Operand.IsConstant ? Kind::DecidesIfFullWidth : Kind::Decides;
      add(Flow);
      if (!Operand.IsConstant)
        GetsVariable.set(Flow.To);
    }
  }

  /// For `real(0.1)`, `(real)n` and `FLOAT_EPSILON`.
  bool isTypedConstant(const Node &Operand) const {
    return Operand.Type &&
           (Operand.IsCast
                ? !GetsVariable[groupOf(Operand.Type)]
                : Program.Slots[Operand.Type].What == Slot::Kind::Name);
  }

  /// A typed constant meets the variables of the smallest operation around it
  /// that has any, or else the target.
  void addMeetings(const Expression &Tree) {
    ArrayRef<Node> Nodes = Tree.Nodes;
    if (none_of(Nodes, [&](const Node &Each) {
          return Each.IsCast || isTypedConstant(Each);
        }))
      return;
    // A few variables stand for a long expression.
    constexpr size_t MostPartners = 8;
    std::vector<SmallVector<GroupId, 2>> Waiting(Nodes.size()),
        Variables(Nodes.size());
    for (auto [Index, Current] : enumerate(Nodes)) {
      bool IsRoot = Index + 1 == Nodes.size();
      GroupId Own = groupOf(Current.Type);
      Found.All[Own].Traits.IsConversion |=
          Current.IsCast && (IsRoot || !isTypedConstant(Current));
      if (isTypedConstant(Current)) {
        // Other uses of a macro meet other things.
        if (!Current.InMacro)
          Waiting[Index].push_back(Own);
      } else if (Current.Type && !Current.IsConstant) {
        Variables[Index].push_back(Own);
      }
      if (IsRoot && Variables[Index].empty() && Tree.Target)
        Variables[Index].push_back(groupOf(Tree.Target));
      for (GroupId Partner : Variables[Index])
        for (GroupId Constant : Waiting[Index])
          add({Constant, Partner, Kind::Meets});
      if (IsRoot)
        return;
      if (Variables[Index].empty())
        append_range(Waiting[Current.Parent], Waiting[Index]);
      append_range(Variables[Current.Parent],
                   ArrayRef(Variables[Index]).take_back(MostPartners));
    }
  }

  const LinkedProgram &Program;
  Groups &Found;
  /// For each group, whether more than constants and integers flow into it.
  BitVector GetsVariable;
  DenseSet<std::tuple<GroupId, GroupId, unsigned>> Known;
};

} // namespace

void findValueFlows(const LinkedProgram &Program, Groups &Found) {
  FlowFinder(Program, Found).run();
}

bool isCopy(const Expression &Tree) {
  return Tree.Update == Operator::None &&
         all_of(Tree.Nodes, [](const Node &Each) {
           return Each.Does == Operator::KeepSize ||
                  (Each.What != Node::Kind::Operation &&
                   Each.What != Node::Kind::MathCall);
         });
}

} // namespace floatclean::typeflow
