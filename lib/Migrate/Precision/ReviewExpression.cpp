// What the user is told about computations: numbers that float cannot hold,
// and where FP64 remains.

#include "TypedExpression.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Kind = Node::Kind;
using Sink = Expression::Sink;

class ExpressionReviewer {
public:
  ExpressionReviewer(Rewriter &Out, const TypedExpression &Typed)
      : Out(Out), Typed(Typed), Tree(Typed.Tree),
        WasToChange(Typed.Asked == Intent::Change), Culprit(Typed.FirstKept) {
    if (!Culprit && Tree.Target && !Out.changes(Tree.Target))
      Culprit = &Out.decisionFor(Tree.Target);
  }

  void review(size_t Index) {
    reviewRange(Index);
    if (!Typed.Kept.isDouble() || Typed.Asked == Intent::None)
      return;
    reviewSharedMacro(Index);
    if (Typed.Owner.OnDevice)
      reviewRemainingFp64(Index);
    else
      reviewHostCast(Index);
  }

private:
  void reviewRange(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    const TypedExpression::NodeState &Mine = Typed.States[Index];
    if (Current.Size == Node::Magnitude::OutsideFloat && WasToChange &&
        Current.Original == Out.Source)
      Out.addReview(Current.Place, "this constant is outside float's range");
    if (Index == Typed.root() && Tree.Into == Sink::Comparison &&
        Mine.MayBeTiny && Mine.Type.isNamed() && Typed.Kept.isDouble())
      Out.addReview(Current.Place, "this tolerance is below float's epsilon, "
                                   "so float arithmetic may never reach it");
  }

  void reviewSharedMacro(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    const TypedExpression::NodeState &Mine = Typed.States[Index];
    if (Mine.IsRetyped && Current.InMacro &&
        (Typed.isKeptCode() || Typed.FirstKept))
      Out.addReview(Current.Place,
                    "this code stays double, but a macro that it shares with "
                    "changed code now computes in " +
                        Out.Solved.type(Mine.Type.Id).Name,
                    spellingOfType(Current));
  }

  void reviewHostCast(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    const TypedExpression::NodeState &Mine = Typed.States[Index];
    if (Current.What == Kind::Cast && Current.Token && !Mine.ReadsSettled &&
        !Mine.Type.isNamed() && WasToChange)
      Out.addReview(
          Current.Place,
          Mine.Type.isOpen()
              ? "stays double: the host computes an integer through it"
              : "stays double: what it is used with is kept");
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

  void reviewRemainingFp64(size_t Index) {
    const Node &Current = Typed.Nodes[Index];
    bool Computes = is_contained({Kind::Operation, Kind::MathCall, Kind::Cast},
                                 Current.What);
    if (!(Computes && Typed.States[Index].Type.isDouble()) &&
        !(Index == Typed.root() && convertsResultInFp64()))
      return;
    if (Culprit)
      Out.addReview(Current.Place, "FP64 remains here: " + Culprit->WhyKept,
                    Culprit->Cause);
    else if (WasToChange)
      Out.addReview(Current.Place,
                    "FP64 remains here: it meets a double that cannot change");
    else
      Out.addReview(Current.Place, "FP64 remains here: this code is kept");
  }

  Rewriter &Out;
  const TypedExpression &Typed;
  const Expression &Tree;
  const bool WasToChange;
  /// The first kept operand, or else a kept destination, or null.
  const Decision *Culprit;
};

} // namespace

void reviewExpression(Rewriter &Out, const TypedExpression &Typed) {
  ExpressionReviewer Reviewer(Out, Typed);
  for (size_t I = 0; I < Typed.Nodes.size(); ++I)
    Reviewer.review(I);
}

} // namespace floatclean::typeflow
