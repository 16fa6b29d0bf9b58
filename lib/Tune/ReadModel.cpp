#include "ReadModel.h"

using namespace llvm;

namespace floatclean::tune {
namespace {

using namespace typeflow;
using Kind = Node::Kind;

/// A few groups stand for the operands of a long expression.
constexpr size_t MostOperands = 16;

GroupList joined(const GroupList &Left, const GroupList &Right) {
  GroupList Both;
  std::ranges::set_union(Left, Right, std::back_inserter(Both));
  Both.resize(std::min(Both.size(), MostOperands));
  return Both;
}

class ModelReader {
public:
  ModelReader(const Subject &Code, const Gpu *Card)
      : Code(Code), OnDevice(Card ? pricesOn(*Card) : pricesOnHost()),
        OnHost(pricesOnHost()), IsLarge(Code.Found.All.size()),
        IsAssigned(IsLarge) {
    for (const KernelArray &Each : Code.Program.KernelArrays)
      IsLarge[groupOf(Each.Type)] = true;
    for (const Expression &Tree : Code.Program.Expressions)
      if (!all_of(Tree.Nodes, std::mem_fn(&Node::IsConstant)))
        IsAssigned[groupOf(Tree.Target)] = true;
  }

  void read(const Expression &Tree, double Runs) {
    Price = Code.Program.Scopes[Tree.Owner].OnDevice ? &OnDevice : &OnHost;
    Count = Runs;
    std::vector<GroupList> Types = typesOf(Tree);
    for (auto [Index, Each] : enumerate(Tree.Nodes)) {
      bool IsRoot = Index + 1 == Tree.Nodes.size();
      Operator Above = IsRoot ? Tree.Update : Tree.Nodes[Each.Parent].Does;
      if (Each.What == Kind::Variable)
        access(Each.Type, Types[Index]);
      else if (Each.What == Kind::Operation || Each.What == Kind::MathCall)
        compute(Each.Does, Each.What == Kind::MathCall, Above, Types[Index]);
      if (!IsRoot)
        convert(Each, Types[Index], Types[Each.Parent]);
    }
    if (!Tree.Target)
      return;
    GroupList Target = deciders(Tree.Target);
    access(Tree.Target, Target);
    convert(Tree.Nodes.back(), Types.back(), Target);
    if (Tree.Update != Operator::None)
      compute(Tree.Update, /*IsCall=*/false, Operator::None, Target);
  }

  Model finish() && {
    std::vector<Term> Terms;
    Terms.reserve(Sums.size());
    for (auto &[Lists, Seconds] : Sums)
      Terms.push_back({Lists.first, Lists.second, Seconds});
    return {Code.Found.All.size(), std::move(Terms)};
  }

private:
  GroupId groupOf(SlotId Id) const { return Code.Found.GroupOfSlot[Id]; }

  /// Group 0 stands for a double that cannot change.
  GroupList deciders(SlotId Id) const {
    GroupList Sources = Code.sourcesOf(Id);
    sort(Sources);
    return Sources.empty() ? GroupList{0} : joined(Sources, {});
  }

  /// For each node, the groups of which the widest gives it its type.
  std::vector<GroupList> typesOf(const Expression &Tree) const {
    std::vector<GroupList> Types(Tree.Nodes.size());
    for (auto [Index, Each] : enumerate(Tree.Nodes)) {
      if (Each.What == Kind::Variable || Each.What == Kind::Fixed)
        Types[Index] = deciders(Each.Type);
      if (Index + 1 < Types.size())
        Types[Each.Parent] = joined(Types[Each.Parent], Types[Index]);
    }
    // Constants and integers take the type of what they go into.
    if (Types.back().empty())
      Types.back() = deciders(Tree.Target);
    for (size_t Index = Types.size() - 1; Index-- > 0;)
      if (Types[Index].empty())
        Types[Index] = Types[Tree.Nodes[Index].Parent];
    return Types;
  }

  void add(const GroupList &From, const GroupList &To, const CostTable &Each,
           double Share = 1) {
    for (auto [Row, Costs] : zip(Sums[{From, To}], Each))
      for (auto [Sum, Cost] : zip(Row, Costs))
        Sum += Count * Share * Cost;
  }

  void access(SlotId Id, const GroupList &Type) {
    bool IsMemory = Code.Found.All[groupOf(Id)].Traits.IsMemory;
    add(Type, Type,
        IsLarge[groupOf(Id)] ? Price->ArrayAccess
        : IsMemory           ? Price->NearAccess
                             : Price->Overhead);
  }

  void compute(Operator Does, bool IsCall, Operator Above,
               const GroupList &Type) {
    if (Does == Operator::KeepSize)
      return;
    const CostTable *Cost = &Price->Add;
    if (Does == Operator::Divide)
      Cost = &Price->Divide;
    else if (IsCall && Does != Operator::Round)
      Cost = &Price->MathCall;
    else if (Does == Operator::Multiply)
      Cost = Above == Operator::Add || Above == Operator::Subtract
                 ? &Price->FusedMultiply
                 : &Price->Multiply;
    add(Type, Type, *Cost);
  }

  void convert(const Node &Value, const GroupList &From, const GroupList &To) {
    if (From == To)
      return;
    // The compiler converts a constant itself, and a scalar once for several
    // uses.
    double Share = 1;
    if (Value.IsConstant || (Value.IsCast && !IsAssigned[groupOf(Value.Type)]))
      Share = 0.01;
    else if (Value.What == Kind::Variable &&
             !Code.Found.All[groupOf(Value.Type)].Traits.IsMemory)
      Share = 0.5;
    add(From, To, Price->Convert, Share);
  }

  const Subject &Code;
  const Prices OnDevice, OnHost;
  /// For each group: whether it is a kernel's array; whether it gets more than
  /// constants.
  std::vector<bool> IsLarge, IsAssigned;
  std::map<std::pair<GroupList, GroupList>, CostTable> Sums;
  /// Of the expression that is being read.
  const Prices *Price = nullptr;
  double Count = 0;
};

} // namespace

Model readModel(const Subject &Code, ArrayRef<double> Counts, const Gpu *Card) {
  ModelReader Reader(Code, Card);
  // Each job that reads a text lists its expressions, and they share a counter.
  std::set<std::tuple<Span, Span, Span>> Seen;
  for (auto [Index, Tree] : enumerate(Code.Program.Expressions))
    if (double Runs = Counts.empty() ? 1 : Counts[Index];
        Runs > 0 && Code.isTuned(Tree) &&
        Seen.emplace(Tree.Nodes.back().Place, Tree.Nodes.back().Text, Tree.Text)
            .second)
      Reader.read(Tree, Runs);
  return std::move(Reader).finish();
}

} // namespace floatclean::tune
