#include "ReadValues.h"
#include "ReadObjects.h"
#include "ValueTree.h"
#include "floatclean/Analysis/TypeFlow/NearlyWhole.h"
#include "floatclean/Syntax/Expressions.h"
#include <cmath>

using namespace clang;

namespace floatclean::typeflow {
namespace {

using Match = Expression::Match;
using Sink = Expression::Sink;

/// Whether the tree is a constant that no migration would touch, and whose size
/// is of no interest.
bool isPlainNumber(const Node &Root) {
  return Root.IsConstant && !Root.Token && !Root.Type &&
         Root.What != Node::Kind::Fixed &&
         Root.Size == Node::Magnitude::Ordinary &&
         std::fabs(Root.Value) < 1e4 && !isNearlyWhole(Root.Value);
}

} // namespace

ValueTarget targetOf(const ReadState &State, QualType Type, SlotId Target,
                     Match Need) {
  if (Target)
    return {Sink::Slot, Need, Target};
  Type = Type.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  if (const auto *Complex = Type->getAs<ComplexType>())
    Type = Complex->getElementType();
  return {Type->isFloatingType() ? Sink::Floating : Sink::Integer, Need, 0,
          Type.getAsString(State.Slots.AST.getPrintingPolicy())};
}

void readValue(ReadState &State, const Expr &Value, const ValueTarget &To) {
  const Expr &Inner = skipWrappers(Value);
  if (const auto *List = dyn_cast<InitListExpr>(&Inner)) {
    if (List->getNumInits() == 1)
      readValue(State, *List->getInit(0),
                {To.Into, Match::Braced, To.Target, To.TypeName});
    return;
  }
  // These are read where they are written.
  if (isa<CXXDefaultArgExpr, CXXDefaultInitExpr, ImplicitValueInitExpr>(Inner))
    return;
  // The target stands for an implicit conversion to its type.
  bool IsConverted = isa<ImplicitCastExpr>(Inner) && isNumericCast(Inner);
  const Expr &Root = IsConverted ? *cast<CastExpr>(Inner).getSubExpr() : Value;
  if (Root.isTypeDependent() ||
      (!To.Target && !State.Shapes.isArithmetic(Root.getType()))) {
    readDiscarded(State, Root);
    return;
  }

  Expression New{.Owner = State.Slots.getScope(State.Slots.Context),
                 .Into = To.Into,
                 .Need = To.Need,
                 .Target = To.Target,
                 .TypeName = To.TypeName,
                 .Text = State.Text.range(Root.getSourceRange()),
                 .Update = To.Update};
  New.Nodes = buildValueTree(State, Root);
  // A table can hold very many numbers that need nothing.
  if (!isPlainNumber(New.Nodes.back()) || To.Need == Match::Exact)
    State.Slots.Result.Expressions.push_back(std::move(New));
}

bool readIfPredicate(ReadState &State, const Expr &Value) {
  ScopeId Owner = State.Slots.getScope(State.Slots.Context);
  const auto *Operation = dyn_cast<BinaryOperator>(&Value);
  bool Compares = Operation && Operation->isComparisonOp() &&
                  State.Shapes.isArithmetic(Operation->getLHS()->getType());
  if (!Compares && !isMathCall(State, Value))
    return false;
  Expression New{.Nodes = buildPredicateTree(State, Value),
                 .Owner = Owner,
                 .Into = Compares ? Sink::Comparison : Sink::Integer};
  State.Slots.Result.Expressions.push_back(std::move(New));
  return true;
}

} // namespace floatclean::typeflow
