// What the user is told about computations: numbers that float cannot hold,
// and where FP64 remains.

#include "TypedExpression.h"
#include "floatclean/Analysis/TypeFlow/NearlyWhole.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Kind = Node::Kind;
using Sink = Expression::Sink;

/// Roughly how many FP64 instructions nvcc makes of an operation.
unsigned costOf(Operator Does, bool IsCall) {
  if (Does == Operator::KeepSize)
    return 0;
  if (Does == Operator::Divide)
    return 20;
  return IsCall && Does != Operator::Round ? 25 : 1;
}

unsigned costOf(const Node &Operation) {
  bool IsCall = Operation.What == Kind::MathCall;
  return IsCall || Operation.What == Kind::Operation
             ? costOf(Operation.Does, IsCall)
             : 0;
}

/// A generator's modulus may be a prime just below a power of two. A quotient
/// by `RAND_MAX` reaches 1 in double too.
bool isRangeOfGenerator(double Scale, StringRef Spelling) {
  return any_of(std::array{0x1p31, 0x1p32, 0x1p48, 0x1p53, 0x1p63, 0x1p64},
                [&](double Power) {
                  return Scale == Power ||
                         (std::fabs((Scale / Power) - 1) < 1e-6 &&
                          !Spelling.contains("_MAX"));
                });
}

class ExpressionReviewer {
public:
  ExpressionReviewer(Rewriter &Out, const TypedExpression &Typed, bool IsRepeat)
      : Out(Out), Typed(Typed), Tree(Typed.Tree), IsRepeat(IsRepeat),
        WasToChange(Typed.Asked == Intent::Change), Culprit(Typed.FirstKept) {
    if (!Culprit && Tree.Target && !Out.changes(Tree.Target))
      Culprit = Tree.Target;
    for (const Node &Operand : Typed.Nodes)
      if (!Subject)
        Subject = Out.Found.GroupOfSlot[Operand.Type];
  }

  void review(size_t Index) {
    reviewRange(Index);
    if (!Typed.Kept.isDouble())
      return;
    reviewRounding(Index);
    reviewNearlyWhole(Index);
    if (Typed.Owner.OnDevice)
      reviewRemainingFp64(Index);
    if (Typed.Asked == Intent::None)
      return;
    reviewSharedMacro(Index);
    if (!Typed.Owner.OnDevice)
      reviewHostCast(Index);
  }

private:
  void reviewRange(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    const TypedExpression::NodeState &Mine = Typed.States[Index];
    if (Current.Size == Node::Magnitude::OutsideFloat && WasToChange &&
        Current.Original == Out.Source)
      Out.addReview({Concern::LeavesRange,
                     "this constant is outside float's range", Current.Place,
                     Subject});
    if (Index == Typed.root() && Tree.Into == Sink::Comparison &&
        Mine.MayBeTiny && Mine.Type.isNamed() && Typed.Kept.isDouble())
      Out.addReview({Concern::Tolerance,
                     "this tolerance is below float's epsilon, so float "
                     "arithmetic may never reach it",
                     Current.Place});
  }

  /// Lists operands whose rounding decides a branch or an index.
  void reviewRounding(size_t Index) {
    if (Index == Typed.root())
      return;
    const Node &Current = Typed.Nodes[Index];
    const Node &Parent = Typed.Nodes[Current.Parent];
    ValueType Outer = Typed.States[Current.Parent].Type;
    if (Parent.Does == Operator::Equals && Outer.isDouble() &&
        Typed.States[Index].Type.isNamed())
      Out.addReview({Concern::Behaviour,
                     "a number that may be rounded is compared for equality "
                     "with a double",
                     Parent.Place, Out.Found.GroupOfSlot[Current.Type]});
    double Scale =
        Parent.Does == Operator::Divide ? Current.Value : 1 / Current.Value;
    if (Outer.isNamed() && Current.IsConstant &&
        is_contained({Operator::Divide, Operator::Multiply}, Parent.Does) &&
        isRangeOfGenerator(Scale, Out.Program.text(Current.Text)))
      Out.addReview({Concern::Behaviour,
                     "a fraction of a large integer may round up to 1 in float",
                     Parent.Place, Out.Found.GroupOfSlot[Tree.Target]});
  }

  void reviewNearlyWhole(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    bool IsRoot = Index == Typed.root();
    if (!Current.IsConstant || !isNearlyWhole(Current.Value) ||
        (!IsRoot && Typed.Nodes[Current.Parent].IsConstant))
      return;
    ValueType Outer =
        IsRoot ? Typed.Destination : Typed.States[Current.Parent].Type;
    if (Outer.isNamed())
      Out.addReview(
          {Concern::Behaviour,
           formatv("this constant is exactly {0} in float",
                   std::lround(Current.Value)),
           Current.Place,
           Tree.Target ? Out.Found.GroupOfSlot[Tree.Target] : Subject});
  }

  void reviewSharedMacro(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    const TypedExpression::NodeState &Mine = Typed.States[Index];
    if (Mine.IsRetyped && Current.InMacro &&
        (Typed.isKeptCode() || Typed.FirstKept)) {
      std::string Reason = "this code stays double, but a macro that it shares "
                           "with changed code now computes in " +
                           Out.Solved.type(Mine.Type.Id).Name;
      Out.addReview(Current.Place, Reason,
                    {Concern::SharedMacro, Reason, spellingOfType(Current)});
    }
  }

  void reviewHostCast(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    const TypedExpression::NodeState &Mine = Typed.States[Index];
    if (Current.What == Kind::Cast && Current.Token && !Mine.ReadsSettled &&
        !Mine.Type.isNamed() && WasToChange) {
      std::string Reason = Mine.Type.isOpen()
                               ? "the host computes an integer through it"
                               : "what it is used with is kept";
      Out.addReview(
          Current.Place, "stays double: " + Reason,
          {Mine.Type.isOpen() ? Concern::WholeNumber : Concern::Neighbour,
           Reason});
    }
  }

  /// Whether the result is converted to or from double at run time.
  bool convertsResultInFp64() const {
    const TypedExpression::NodeState &Result = Typed.States[Typed.root()];
    if (Typed.Nodes.back().IsConstant)
      return false;
    if (!Result.Type.isDouble())
      return Culprit ||
             (Tree.Into == Sink::Floating && Tree.TypeName == "double");
    // A double from outside that goes into a kept variable is only copied.
    if (Culprit != Typed.FirstKept)
      return false;
    return Result.IsConverted || Tree.Into != Sink::Slot ||
           Tree.Need == Expression::Match::Exact ||
           (Tree.Need == Expression::Match::Cast &&
            Typed.Destination.isNamed());
  }

  Cause causeOfFp64() const {
    if (Culprit)
      return Out.causeOf(Culprit);
    if (!WasToChange)
      return {Concern::Request, "this code is kept"};
    if (Typed.computesOnlyIntegers())
      return {Concern::WholeNumber, "an integer is computed through it"};
    if (any_of(Typed.Nodes, [](const Node &Each) {
          return Each.Size == Node::Magnitude::OutsideFloat;
        }))
      return {Concern::Range, "it meets a constant outside float's range"};
    return {Concern::Neighbour, "it meets a double that cannot change"};
  }

  void reviewRemainingFp64(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    const TypedExpression::NodeState &Mine = Typed.States[Index];
    bool IsRoot = Index == Typed.root();
    // The operation of `x += ...` is no node.
    unsigned Update = IsRoot && Tree.Update != Operator::None
                          ? costOf(Tree.Update, /*IsCall=*/false)
                          : 0;
    if (!IsRepeat && Out.Program.Contents[Current.Place.File].IsSelected)
      Out.Causes.addOriginalFp64(costOf(Current) + Update);

    bool Computes = is_contained({Kind::Operation, Kind::MathCall, Kind::Cast},
                                 Current.What) &&
                    Mine.Type.isDouble();
    bool Converts = IsRoot && convertsResultInFp64();
    bool Updates = Update && Typed.Destination.isDouble();
    if (!Computes && !Converts && !Updates)
      return;
    unsigned Left =
        (Computes ? costOf(Current) : 0) + Converts + (Updates ? Update : 0);
    Cause Root = causeOfFp64();
    // Another type's numbers are as wide as its own macro makes them.
    if (Root.Why == Concern::OtherType)
      return;
    std::string Reason = "FP64 remains here: " + Root.Reason;
    if (Typed.Asked != Intent::None)
      Out.addReview(Current.Place, Reason, Root, IsRepeat ? 0 : Left);
    else if (!IsRepeat && Out.Program.Contents[Current.Place.File].IsSelected)
      Out.Causes.add(
          {Concern::Request, "--only does not select it", Current.Place}, Left);
  }

  Rewriter &Out;
  const TypedExpression &Typed;
  const Expression &Tree;
  const bool IsRepeat, WasToChange;
  /// The first kept operand, or else a kept destination, or 0.
  SlotId Culprit;
  /// The group of the first operand that has one.
  GroupId Subject = 0;
};

} // namespace

void reviewExpression(Rewriter &Out, const TypedExpression &Typed,
                      bool IsRepeat) {
  ExpressionReviewer Reviewer(Out, Typed, IsRepeat);
  for (size_t I = 0; I < Typed.Nodes.size(); ++I)
    Reviewer.review(I);
}

} // namespace floatclean::typeflow
