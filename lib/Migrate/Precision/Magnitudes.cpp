#include "Magnitudes.h"
#include <cmath>

using namespace llvm;

namespace floatclean::typeflow {
namespace {

Magnitude either(const Magnitude &A, const Magnitude &B) {
  if (!A.IsKnown || !B.IsKnown)
    return A.IsKnown ? A : B;
  return {std::min(A.Low, B.Low), std::max(A.High, B.High), true};
}

Magnitude combine(const Node &Operation, const Magnitude &A, const Magnitude &B,
                  double Exponent) {
  bool IsKnown = A.IsKnown && B.IsKnown;
  switch (Operation.Does) {
  case Operator::Add:
  case Operator::Subtract:
    return {std::max(A.Low, B.Low), std::max(A.High, B.High), IsKnown};
  case Operator::Multiply:
    return {A.Low * B.Low, A.High * B.High, IsKnown};
  case Operator::Divide:
    return {A.Low / B.High, A.High / B.Low, IsKnown};
  case Operator::KeepSize:
    return A;
  case Operator::Power: {
    auto [Low, High] =
        std::minmax({std::pow(A.Low, Exponent), std::pow(A.High, Exponent)});
    return {Low, High, IsKnown && Exponent != 0};
  }
  default:
    return Operation.What == Node::Kind::Cast ||
                   Operation.What == Node::Kind::Choice
               ? either(A, B)
               : Magnitude();
  }
}

} // namespace

SmallVector<SmallVector<unsigned, 2>, 16> operandsIn(const Expression &Tree) {
  SmallVector<SmallVector<unsigned, 2>, 16> Operands(Tree.Nodes.size());
  for (auto [Index, Each] : enumerate(drop_end(Tree.Nodes)))
    Operands[Each.Parent].push_back(Index);
  return Operands;
}

Magnitudes::Magnitudes(const LinkedProgram &Program, const Groups &Found)
    : Found(Found), OfGroups(Found.All.size()) {
  // Each round follows a constant through at least one more assignment.
  constexpr int Rounds = 4;
  for (int Round = 0; Round < Rounds; ++Round)
    for (const Expression &Tree : Program.Expressions) {
      GroupId Target = Found.GroupOfSlot[Tree.Target];
      // `x = x * 1e10` would grow with each round.
      if (Target && Tree.Update == Operator::None &&
          none_of(Tree.Nodes, [&](const Node &Each) {
            return Found.GroupOfSlot[Each.Type] == Target;
          }))
        if (Magnitude Result = of(Tree).back(); Result.IsKnown)
          OfGroups[Target] = either(OfGroups[Target], Result);
    }
}

SmallVector<Magnitude, 16> Magnitudes::of(const Expression &Tree) const {
  SmallVector<Magnitude, 16> Sizes;
  for (auto [Current, Operands] : zip(Tree.Nodes, operandsIn(Tree)))
    if (!Operands.empty())
      Sizes.push_back(combine(Current, Sizes[Operands.front()],
                              Sizes[Operands.back()],
                              Tree.Nodes[Operands.back()].Value));
    else if (double Size = std::fabs(Current.Value); std::isnormal(Size))
      Sizes.push_back({Size, Size, true});
    else
      Sizes.push_back(OfGroups[Found.GroupOfSlot[Current.Type]]);
  return Sizes;
}

} // namespace floatclean::typeflow
