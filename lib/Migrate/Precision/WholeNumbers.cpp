#include "WholeNumbers.h"
#include "Digraph.h"
#include "ValueFlows.h"
#include <cmath>

using namespace llvm;

namespace floatclean::typeflow {
namespace {

/// A round number, such as 3e8, is a quantity and no modulus.
bool isLargeModulus(double Number) {
  return Number >= 0x1p23 && Number <= 0x1p64 && Number == std::floor(Number) &&
         std::fmod(Number, 1000) != 0;
}

class WholeNumberFinder {
public:
  WholeNumberFinder(const LinkedProgram &Program, const Magnitudes &Sizes,
                    Groups &Found)
      : Program(Program), Sizes(Sizes), Found(Found), Count(Found.All.size()),
        Copies(Count), CopiesBack(Count), Inputs(Count), Outputs(Count),
        IsKept(Count), GetsInteger(Count), Doubles(Count), Origins(Count) {
    for (const Expression &Tree : Program.Expressions)
      addEdges(Tree);
  }

  void run() {
    keepModularArithmetic();
    keepIntegersInTransit();
    keepHostIntegers();
  }

private:
  GroupId groupOf(SlotId Id) const { return Found.GroupOfSlot[Id]; }
  const GroupTraits &traitsOf(GroupId Id) const { return Found.All[Id].Traits; }

  void addEdges(const Expression &Tree) {
    GroupId Target = groupOf(Tree.Target);
    if (!Target)
      return;
    const Node &Root = Tree.Nodes.back();
    if (Root.Does == Operator::Round && Tree.Update == Operator::None)
      GetsInteger.set(Target);
    bool Multiplies = Tree.Update == Operator::Multiply;
    bool IsCopy = isCopy(Tree);
    for (const Node &Operand : Tree.Nodes) {
      GroupId Source = groupOf(Operand.Type);
      if (!Source)
        continue;
      Multiplies |= Source == Target && Root.Does == Operator::Multiply;
      if (IsCopy) {
        Copies.addEdge(Source, Target);
        CopiesBack.addEdge(Target, Source);
      }
      if (!traitsOf(Source).IsMemory)
        Inputs.addEdge(Target, Source);
      if (!traitsOf(Target).IsMemory)
        Outputs.addEdge(Source, Target);
    }
    if (Multiplies && Tree.Nodes.size() <= 3 &&
        any_of(Tree.Nodes, [](const Node &Each) { return Each.Value == 2; }))
      Doubles.set(Target);
  }

  bool keep(GroupId Id, Span Where, StringRef Reason) {
    if (!Id || !markOnce(IsKept, Id))
      return false;
    Origins[Id] = Where;
    Found.All[Id].Restrictions.push_back({.Subject = Id,
                                          .From = Restriction::Origin::Accuracy,
                                          .Where = Where,
                                          .Why = Concern::WholeNumber,
                                          .Reason = Reason.str()});
    return true;
  }

  /// For `fmod(a * x, m)` and for `y - m * k`, where `k` is a whole number.
  bool isModular(const Expression &Tree) const {
    SmallVector<Magnitude, 16> Size = Sizes.of(Tree);
    auto Operands = operandsIn(Tree);
    auto IsMultiple = [&](unsigned Modulus, unsigned Factor) {
      const Node &Whole = Tree.Nodes[Factor];
      bool IsHeld = GetsInteger[groupOf(Whole.Type)];
      // A power of two may also be made by doubling in a loop.
      return (Size[Modulus].IsKnown && isLargeModulus(Size[Modulus].High) &&
              (IsHeld || Whole.Does == Operator::Round)) ||
             (IsHeld && Doubles[groupOf(Tree.Nodes[Modulus].Type)]);
    };
    for (auto [Index, Current] : enumerate(Tree.Nodes)) {
      if (Operands[Index].size() != 2)
        continue;
      unsigned Left = Operands[Index][0], Right = Operands[Index][1];
      if (Current.Does == Operator::Remainder && Size[Right].IsKnown &&
          (isLargeModulus(Size[Right].High) ||
           isLargeModulus(Size[Left].High * Size[Right].High)))
        return true;
      // Adding 2^52 or 1.5 * 2^52 rounds a double to a whole number.
      if (is_contained({Operator::Add, Operator::Subtract}, Current.Does) &&
          any_of(Operands[Index], [&](unsigned Term) {
            return Size[Term].IsKnown &&
                   is_contained({0x1p52, 0x1.8p52}, Size[Term].High);
          }))
        return true;
      bool IsSubtracted =
          (Index + 1 == Tree.Nodes.size()
               ? Tree.Update
               : Tree.Nodes[Current.Parent].Does) == Operator::Subtract;
      if (Current.Does == Operator::Multiply && IsSubtracted &&
          (IsMultiple(Left, Right) || IsMultiple(Right, Left)))
        return true;
    }
    return false;
  }

  void keepModularArithmetic() {
    constexpr StringRef Reason =
        "it is part of exact arithmetic on whole numbers above 2^24";
    std::vector<GroupId> Exact;
    for (const Expression &Tree : Program.Expressions) {
      if (!isModular(Tree))
        continue;
      Span Where = Tree.Nodes.back().Place;
      for (const Node &Operand : Tree.Nodes)
        if (keep(groupOf(Operand.Type), Where, Reason))
          Exact.push_back(groupOf(Operand.Type));
      // The result is whole unless it is scaled, as in `fmod(...) / m`.
      Operator Last = Tree.Nodes.back().Does;
      if ((Tree.Update != Operator::None ||
           (Last != Operator::Divide && Last != Operator::Multiply)) &&
          keep(groupOf(Tree.Target), Where, Reason))
        Exact.push_back(groupOf(Tree.Target));
    }
    auto Inherit = [&](GroupId From, GroupId To) {
      bool IsNew = keep(To, Origins[From], Reason);
      if (IsNew)
        Exact.push_back(To);
      return IsNew;
    };
    for (size_t Done = 0; Done < Exact.size();) {
      std::vector<GroupId> Latest(Exact.begin() + Done, Exact.end());
      Done = Exact.size();
      for (const Digraph *Edges : {&Copies, &CopiesBack, &Inputs})
        Edges->spread(Latest, Inherit);
    }

    // A fraction made from them may become an integer again.
    std::vector<GroupId> Rounded;
    for (const Expression &Tree : Program.Expressions)
      for (const Node &Operand : Tree.Nodes)
        if (Operand.Type && Tree.yieldsInteger())
          Rounded.push_back(groupOf(Operand.Type));
    BitVector LeadsToInteger = Inputs.reachableFrom(Rounded);
    Outputs.spread(Exact, [&](GroupId From, GroupId To) {
      return LeadsToInteger[To] && keep(To, Origins[From], Reason);
    });
  }

  /// For `(long)x` and `lround(x)`, and for `(int)(x + 0.5)`.
  static bool restoresInteger(const Expression &Tree) {
    return Tree.yieldsInteger() &&
           count_if(Tree.Nodes, std::mem_fn(&Node::Type)) == 1 &&
           none_of(Tree.Nodes, [](const Node &Each) {
             return Each.Does == Operator::Multiply ||
                    Each.Does == Operator::Divide ||
                    Each.Does == Operator::Other;
           });
  }

  void keepIntegersInTransit() {
    std::vector<GroupId> Read;
    for (const Expression &Tree : Program.Expressions)
      if (restoresInteger(Tree))
        for (const Node &Operand : Tree.Nodes)
          Read.push_back(groupOf(Operand.Type));
    BitVector IsReadBack = CopiesBack.reachableFrom(Read);
    constexpr StringRef Reason = "an integer is stored in it and read back";
    BitVector Seen(Count);
    for (const Expression &Tree : Program.Expressions) {
      const Node &Value = Tree.Nodes.front();
      GroupId Target = groupOf(Tree.Target);
      if (!Target || !Value.IsStoredInteger || !isCopy(Tree) ||
          !IsReadBack[Target] || !markOnce(Seen, Target))
        continue;
      keep(Target, Value.Place, Reason);
      Copies.spread({Target}, [&](GroupId, GroupId To) {
        if (!IsReadBack[To] || !markOnce(Seen, To))
          return false;
        keep(To, Value.Place, Reason);
        return true;
      });
    }
  }

  void keepHostIntegers() {
    for (const Expression &Tree : Program.Expressions) {
      if (!Tree.yieldsInteger() || Program.Scopes[Tree.Owner].OnDevice)
        continue;
      Span Where = Tree.Nodes.back().Place;
      bool Divides = any_of(Tree.Nodes, [](const Node &Each) {
        return Each.Does == Operator::Divide;
      });
      for (const Node &Operand : Tree.Nodes) {
        const GroupTraits &Traits = traitsOf(groupOf(Operand.Type));
        if (!Traits.IsWritten)
          continue;
        if (!Traits.IsMemory && (!Traits.OnDevice || Operand.IsConstant))
          keep(groupOf(Operand.Type), Where,
               "the host computes an integer through it");
        else if (Divides)
          Found.Remarks.push_back({Operand.Type, Where, Concern::Behaviour,
                                   "this integer comes from a quotient of "
                                   "rounded numbers, and may be off by one"});
      }
    }
  }

  const LinkedProgram &Program;
  const Magnitudes &Sizes;
  Groups &Found;
  const size_t Count;
  Digraph Copies, CopiesBack;
  /// To the scalars that a group is computed from, and that are computed from
  /// it.
  Digraph Inputs, Outputs;
  BitVector IsKept;
  /// Some assignment gives it a whole number; some assignment doubles it.
  BitVector GetsInteger, Doubles;
  /// For each kept group, the place that shows why.
  std::vector<Span> Origins;
};

} // namespace

void restrictWholeNumbers(const LinkedProgram &Program, const Magnitudes &Sizes,
                          Groups &Found) {
  WholeNumberFinder(Program, Sizes, Found).run();
}

} // namespace floatclean::typeflow
