#include "TypedExpression.h"
#include "floatclean/Core/MathFunctions.h"

using namespace llvm;

namespace floatclean::typeflow {

using Kind = Node::Kind;

Span spellingOfType(const Node &Operand) {
  if (Operand.What == Kind::Constant ||
      (Operand.What == Kind::Variable && Operand.InMacro))
    return Operand.Text;
  if (Operand.What == Kind::Cast || Operand.What == Kind::Limit)
    return Operand.Token;
  return {};
}

static Intent intentFor(const Rewriter &Out, const Expression &Tree) {
  assert(!Tree.Nodes.empty() && "a computation has a result");
  Span Where = Tree.Nodes.back().Place;
  return Out.isFrozen(Where.File)
             ? Intent::Keep
             : Out.Solved.Code.intentAt(Out.Program, Tree.Owner, Where);
}

TypedExpression::TypedExpression(Rewriter &Out, const SharedEdits &Shared,
                                 const Expression &Tree)
    : Tree(Tree), Nodes(Tree.Nodes), Owner(Out.Program.Scopes[Tree.Owner]),
      Kept(ValueType::builtIn(Out.Source)), Asked(intentFor(Out, Tree)),
      States(Nodes.size()), Out(Out), Shared(Shared) {
  auto NoteSwitch = [&](SlotId Id) {
    if (!Switch && Kept.isFloat() && !Out.Found.SettledAreFinal)
      Switch = Out.Found.All[Out.Found.GroupOfSlot[Id]].Switch;
  };
  for (const Node &Operand : Nodes)
    NoteSwitch(Operand.Type);
  NoteSwitch(Tree.Target);
  for (size_t I = 0; I < Nodes.size(); ++I) {
    inferType(I);
    followOtherUses(I);
    States[I].Type = possibleType(I, States[I].Type);
    if (I != root())
      passToParent(I);
  }
  if (Tree.Into == Expression::Sink::Slot)
    Destination = typeOfGroup(Out.decisionFor(Tree.Target));
  else if (Tree.Into == Expression::Sink::Floating)
    Destination = ValueType::builtIn(
        Tree.TypeName == "float" ? Precision::Float : Precision::Double);
}

bool TypedExpression::mayBeClass(ValueType Type) const {
  if (!Type.isNamed())
    return false;
  return Type.IsConcrete ? Out.Solved.type(Type.Id).mayBeClass()
                         : Out.anyTypeMayBeClass();
}

std::string TypedExpression::nameOf(ValueType Type) const {
  if (!Type.isNamed())
    return Type.isFloat() ? "float" : "double";
  // With a single named type, the parameter stands for it in all the tree.
  bool IsParameter =
      Out.hasSeveralTypes() ? !Type.IsConcrete : UsesMixedTemplate;
  return IsParameter && !Owner.TypeParameter.empty()
             ? Owner.TypeParameter
             : Out.Solved.type(Type.Id).Name;
}

std::string TypedExpression::nameInNewCast(ValueType Type) const {
  return Switch && !UsesMixedTemplate && (Type.isNamed() || Type == Kept)
             ? Out.spellType(Switch, Type.Id)
             : nameOf(Type);
}

bool TypedExpression::staysFloat(size_t Index) const {
  if (!Switch || Nodes[Index].What != Kind::MathCall)
    return false;
  StringRef Name = Out.Program.text(Nodes[Index].Token);
  Name = Name.substr(Name.rfind(':') + 1);
  const MathFunction *Math = findMathFunction(Name);
  return Math && Name != Math->Name;
}

bool TypedExpression::computesOnlyIntegers() const {
  return Kept.isDouble() && Tree.yieldsInteger() &&
         none_of(Nodes, [](const Node &Each) {
           return Each.Type || (Each.What == Kind::Converted &&
                                Each.Does != Operator::Round);
         });
}

ValueType TypedExpression::possibleType(size_t Index, ValueType Wanted) const {
  if (staysFloat(Index) && !Wanted.isDouble())
    return Kept;
  return Nodes[Index].IsBuiltInOnly && mayBeClass(Wanted) ? Kept : Wanted;
}

ValueType TypedExpression::typeOfGroup(const Decision &Outcome) {
  UsesMixedTemplate |= Outcome.IsMixed;
  if (!Outcome.changes())
    return Kept;
  ValueType Type = ValueType::named(Outcome.Type);
  Type.IsConcrete =
      !Outcome.IsMixed || !Out.hasSeveralTypes() || Owner.TypeParameter.empty();
  return Type;
}

ValueType TypedExpression::typeOfVariable(const Node &Variable) {
  const Decision &Outcome = Out.decisionFor(Variable.Type);
  ValueType Type = typeOfGroup(Outcome);
  if (Type.isNamed())
    return Type;
  // A kept constant is converted at compile time, as a literal is.
  if (Variable.IsConstant && !Outcome.Traits.NeedsFullWidth && Kept.isDouble())
    return {};
  if (!FirstKept)
    FirstKept = Variable.Type;
  return Type;
}

/// On entry, the node's type is the greatest of its operands' types.
void TypedExpression::inferType(size_t Index) {
  const Node &Current = Nodes[Index];
  NodeState &Mine = States[Index];
  switch (Current.What) {
  case Kind::Variable: {
    const GroupTraits &Traits = Out.decisionFor(Current.Type).Traits;
    Mine.Type = typeOfVariable(Current);
    // After an earlier run, an `auto` variable may already have that run's
    // type.
    Mine.ReadsSettled =
        Traits.IsSettled || (Out.Program.Options.Earlier && !Traits.IsWritten);
    Mine.MayBeTiny = Traits.MayBeTiny;
    break;
  }
  case Kind::Fixed:
    Mine.Type = ValueType::builtIn(Current.Original);
    break;
  case Kind::Constant:
    Mine.MayBeTiny = Current.Size != Node::Magnitude::Ordinary;
    if (Current.Size == Node::Magnitude::OutsideFloat)
      Mine.Type = ValueType::builtIn(Current.Original);
    break;
  case Kind::Converted:
    if (Current.IsTime && Kept.isDouble())
      Mine.Type = Kept;
    break;
  case Kind::Limit:
    break;
  case Kind::Cast:
    Mine.HasCast |= static_cast<bool>(Current.Token);
    // An earlier run wrote a cast from its type on purpose.
    if (isKeptCode() ||
        (Current.Token && Mine.ReadsSettled && Mine.Type.isNamed()))
      Mine.Type = Kept;
    else if (!Mine.Type.isNamed() && Kept.isFloat())
      Mine.Type = {};
    return;
  case Kind::Operation:
  case Kind::Choice:
  case Kind::MathCall:
    if (isKeptCode() && !Mine.Type.isDouble())
      Mine.Type = Kept;
    Mine.MayBeTiny &= Current.Does == Operator::Multiply ||
                      Current.Does == Operator::KeepSize || Index == root();
    return;
  }
  Mine.HasOwnType = !Mine.Type.isOpen();
}

/// Accounts for the edits that other uses make in the node's text.
void TypedExpression::followOtherUses(size_t Index) {
  const Node &Current = Nodes[Index];
  NodeState &Mine = States[Index];
  auto Other = Shared.Retyped.find(spellingOfType(Current));
  Mine.IsRetyped = Other != Shared.Retyped.end();
  if (Current.What == Kind::Variable && Mine.Type.isNamed()) {
    // Kept code must not widen it in a macro: the changed uses would follow.
    Mine.IsRetyped &= isKeptCode();
    return;
  }
  // A kept constant has one cast, which all named types must share.
  if (Current.What == Kind::Variable)
    Mine.IsRetyped &= Mine.Type.isOpen() && Out.hasSeveralTypes();

  // Nor can a retyped operand be converted back, so its operation follows it.
  bool FollowsOperand = Mine.RetypedOperand.isNamed() &&
                        Current.What != Kind::Cast &&
                        (mayBeClass(Mine.RetypedOperand) || isKeptCode());
  if (Mine.IsRetyped)
    Mine.Type = std::max(Other->second, Mine.NamedOperand);
  else if (FollowsOperand)
    Mine.Type = Mine.NamedOperand;
}

void TypedExpression::passToParent(size_t Index) {
  const Node &Current = Nodes[Index];
  const NodeState &Mine = States[Index];
  NodeState &Parent = States[Current.Parent];
  ValueType Passed = Mine.Type;
  if (Passed.isNamed()) {
    if (auto Cast = Shared.Conversions.find(Current.Text);
        Cast != Shared.Conversions.end() && Cast->second.IsNeeded)
      Passed = std::max(Passed, ValueType::named(Cast->second.Widest));
    Parent.NamedOperand = std::max(Parent.NamedOperand, Passed);
    if (Mine.IsRetyped ||
        (Mine.RetypedOperand.isNamed() && Out.Program.isInMacro(Current.Text)))
      Parent.RetypedOperand = std::max(Parent.RetypedOperand, Passed);
  }
  Parent.Type = std::max(Parent.Type, Passed);
  Parent.HasOwnType |= Mine.HasOwnType;
  Parent.ReadsSettled |= Mine.ReadsSettled;
  Parent.HasCast |= Mine.HasCast;
  Parent.MayBeTiny |= Mine.MayBeTiny;
}

} // namespace floatclean::typeflow
