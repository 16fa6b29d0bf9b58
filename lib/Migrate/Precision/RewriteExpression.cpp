// Types flow up from the variables of a computation; then down from each
// operation to the constants, casts and integers that adapt to it.

#include "Rewriter.h"
#include "SharedText.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Kind = Node::Kind;
using Match = Expression::Match;
using Sink = Expression::Sink;

/// A node's type after the migration. Where two meet, the greater wins.
enum class Type { Open, Float, New, Double };

Type typeOf(Precision Width) {
  return Width == Precision::Float ? Type::Float : Type::Double;
}

/// The text by which other uses know that the node has the new type.
Span spellingOfType(const Node &Operand) {
  if (Operand.What == Kind::Constant ||
      (Operand.What == Kind::Variable && Operand.InMacro))
    return Operand.Text;
  return Operand.What == Kind::Cast || Operand.What == Kind::Limit
             ? Operand.Token
             : Span();
}

bool isShared(const Node &Operand) {
  return Operand.InMacro || Operand.InTemplate;
}

class TreeRewriter {
public:
  TreeRewriter(Rewriter &Out, const Expression &Tree)
      : Out(Out), Tree(Tree), Nodes(Tree.Nodes), States(Nodes.size()),
        Owner(Out.Whole.Scopes[Tree.Owner]), Kept(typeOf(Out.Source)),
        Wanted(Out.Decided.isFrozen(Nodes.back().Place.File)
                   ? Wish::Keep
                   : Out.Wishes.ofCode(Tree.Owner, Nodes.back().Place)) {}

  void run() {
    for (size_t I = 0; I < Nodes.size(); ++I)
      inferType(I);
    settleRoot();
    for (size_t I = Nodes.size() - 1; I-- > 0;)
      settleOperand(I);
    for (size_t I = 0; I < Nodes.size(); ++I)
      explain(I);
  }

private:
  struct State {
    Type Own = Type::Open;
    /// It reads what an earlier run changed.
    bool Settled = false;
    bool Tiny = false;
    bool HasCast = false;
    bool Converted = false;
    /// It, or one of its operands, has the new type for another use's sake.
    bool Retyped = false, HasRetyped = false;
  };

  bool isForced() const { return Wanted >= Wish::PreferKeep; }
  bool isClass() const { return Out.Header.DoubleSingle; }

  Type typeOfVariable(const Node &Operand) {
    const Group &Own = Out.Decided.of(Operand.Type);
    UsesMixedTemplate |= Own.Mixed;
    if (Own.Changes)
      return Type::New;
    if (Operand.IsConstant && !Own.Insists && Kept == Type::Double)
      return Type::Open;
    Cause = Cause ? Cause : &Own;
    return Kept;
  }

  /// On entry, `Own` is the join of the operands' types.
  void inferType(size_t I) {
    const Node &Current = Nodes[I];
    State &Mine = States[I];
    switch (Current.What) {
    case Kind::Variable:
      Mine.Own = typeOfVariable(Current);
      Mine.Settled = Out.Decided.followsEarlierRun(Current.Type);
      Mine.Tiny = Out.Decided.of(Current.Type).Tiny;
      break;
    case Kind::Fixed:
      Mine.Own = typeOf(Current.Original);
      break;
    case Kind::Constant:
      Mine.Tiny = Current.Size != Node::Magnitude::Ordinary;
      if (Current.Size == Node::Magnitude::OutsideFloat)
        Mine.Own = typeOf(Current.Original);
      break;
    case Kind::Converted:
      if (Current.IsTime && Kept == Type::Double)
        Mine.Own = Type::Double;
      break;
    case Kind::Limit:
      break;
    case Kind::Cast:
      Mine.HasCast |= static_cast<bool>(Current.Token);
      if (isForced() ||
          (Current.Token && Mine.Settled && Mine.Own == Type::New))
        Mine.Own = Kept;
      else if (Mine.Own != Type::New && Kept == Type::Float)
        Mine.Own = Type::Open;
      break;
    case Kind::Operation:
    case Kind::Choice:
    case Kind::MathCall:
      if (isForced())
        Mine.Own = Mine.Own == Type::Double ? Type::Double : Kept;
      Mine.Tiny &= Current.IsProduct || I + 1 == Nodes.size();
      break;
    }
    Mine.Retyped = Out.Retyped.contains(spellingOfType(Current));
    // Widening a variable inside a macro would widen the changed uses too.
    if (Current.What == Kind::Variable)
      Mine.Retyped &= Mine.Own == Type::New && isForced();
    if (Mine.Retyped || (Mine.HasRetyped && (isClass() || isForced()) &&
                         Current.What != Kind::Cast))
      Mine.Own = Type::New;
    if (I + 1 == Nodes.size())
      return;
    State &Parent = States[Current.Parent];
    Parent.HasRetyped |=
        Mine.Retyped || (Mine.HasRetyped && Mine.Own == Type::New &&
                         isInMacro(Out.Whole, Current.Text));
    Parent.Own = std::max(Parent.Own, Mine.Own);
    Parent.Settled |= Mine.Settled;
    Parent.Tiny |= Mine.Tiny;
    Parent.HasCast |= Mine.HasCast;
  }

  std::string nameOf(Type Result) const {
    if (Result != Type::New)
      return Result == Type::Float ? "float" : "double";
    return UsesMixedTemplate && !Owner.TypeParameter.empty()
               ? Owner.TypeParameter
               : Out.Header.Name;
  }

  /// A C-style cast, since `T(x)` can read as a declaration.
  void convert(size_t I, StringRef TypeName, bool AsConstant = false) {
    const Node &Operand = Nodes[I];
    // The cast would also convert the values of the other instantiations.
    if (Operand.Varies && !AsConstant &&
        (I + 1 == Nodes.size() || Nodes[Operand.Parent].Varies))
      return;
    States[I].Converted = true;
    if (!Operand.Text)
      return Out.review(Operand.Place, "a macro hides a number that should be "
                                       "converted to " +
                                           TypeName);
    if (AsConstant && !Out.Whole.Contents[Operand.Text.File].ReadAsC)
      Out.wrap(Operand.Text, (TypeName + "(").str(), ")");
    else if (Operand.IsPrimary)
      Out.wrap(Operand.Text, ("(" + TypeName + ")").str(), "");
    else
      Out.wrap(Operand.Text, ("(" + TypeName + ")(").str(), ")");
  }

  /// Gives a node the new type. With `MustMatch` unset, an implicit conversion
  /// is about to do so anyway.
  void adopt(size_t I, bool MustMatch) {
    const Node &Current = Nodes[I];
    if (Span Spelled = spellingOfType(Current); Spelled && isShared(Current) &&
                                                (MustMatch || Current.Token) &&
                                                !isForced())
      Out.Retyped.insert(Spelled);
    switch (Current.What) {
    case Kind::Constant:
      if (Current.Token)
        Out.replace(Current.Token, "");
      if (MustMatch)
        convert(I, nameOf(Type::New), true);
      break;
    case Kind::Variable:
      // nvcc finds no way to copy a volatile class for `?:` or a template.
      if (MustMatch && (!Out.Decided.changes(Current.Type) ||
                        (Current.IsVolatile && isClass() &&
                         (I + 1 == Nodes.size() ||
                          Nodes[Current.Parent].What != Kind::Operation))))
        convert(I, nameOf(Type::New));
      break;
    case Kind::Cast:
      if (Current.Token)
        Out.replace(Current.Token, nameOf(Type::New));
      break;
    case Kind::Limit:
    case Kind::MathCall:
      Out.rename(Current.Token);
      break;
    default:
      break;
    }
  }

  /// The type that a computation takes when nothing in it has one.
  Type typeForOpenRoot(Type Destination) const {
    if (Tree.Into == Sink::Slot || Destination == Type::Double)
      return Destination;
    bool IsBare = Nodes.size() == 1 && Tree.Need != Match::Exact;
    if (Wanted != Wish::Change || IsBare)
      return Type::Open;
    // On the host, counts and sizes that pass through double need all its bits.
    bool YieldsNumber = Tree.Into == Sink::Free || Tree.Into == Sink::Floating;
    return Owner.OnDevice || (YieldsNumber && States.back().HasCast)
               ? Type::New
               : Type::Open;
  }

  void settleRoot() {
    size_t Root = Nodes.size() - 1;
    Type Destination = Type::Open;
    if (Tree.Into == Sink::Slot) {
      Destination = Out.Decided.changes(Tree.Target) ? Type::New : Kept;
      UsesMixedTemplate |= Out.Decided.of(Tree.Target).Mixed;
    } else if (Tree.Into == Sink::Floating) {
      Destination = Tree.TypeName == "float" ? Type::Float : Type::Double;
    }
    Type &Own = States[Root].Own;
    if (Own == Type::Open)
      Own = typeForOpenRoot(Destination);
    bool Exact = Tree.Need == Match::Exact;

    if (Own == Type::New) {
      adopt(Root, Exact || (Tree.Need == Match::Braced && Nodes[Root].Type));
      if (Nodes[Root].What == Kind::Converted && isClass() && Exact)
        convert(Root, nameOf(Type::New));
    }
    if (Tree.Need == Match::Cast || Own == Destination || Own == Type::Open)
      return;
    if (Destination == Type::New) {
      if (Exact || (Own == Type::Double &&
                    (Kept == Type::Double || Tree.Need == Match::Braced)))
        convert(Root, nameOf(Type::New), Nodes[Root].What == Kind::Constant);
    } else if (Own == Type::New) {
      bool Narrows = Tree.Need == Match::Braced && Destination == Type::Float;
      std::string Name = Tree.Into == Sink::Slot ? nameOf(Kept) : Tree.TypeName;
      if (!Name.empty() && (isClass() || Exact || Narrows))
        convertResult(Name);
    }
  }

  /// Converts from the new type.
  void convertResult(StringRef TypeName) {
    size_t Root = Nodes.size() - 1;
    std::string Wrapper = Out.Header.expand("@_IMPLICIT");
    if (Out.Whole.text({Tree.Text.File, 0, Tree.Text.Offset})
            .ends_with(Wrapper))
      return;
    bool IsImplicit = isClass() && Tree.Need != Match::Exact;
    if (!Tree.Text || !isShared(Nodes[Root]) ||
        !(IsImplicit || States[Root].Retyped))
      return convert(Root, TypeName);
    std::string Before = ("(" + TypeName + ")(").str();
    // Another use of the text may assign to another type.
    if (IsImplicit && Tree.Into != Sink::Free &&
        (Nodes[Root].InTemplate || isInMacro(Out.Whole, Tree.Text)))
      Before = Wrapper + "(";
    Out.wrap(Tree.Text, Before, ")", /*Outer=*/true);
  }

  void settleOperand(size_t I) {
    const Node &Parent = Nodes[Nodes[I].Parent];
    Type Outer = States[Nodes[I].Parent].Own;
    Type &Own = States[I].Own;
    bool UnderCast = Parent.What == Kind::Cast && Parent.Token;
    bool MustMatch = Parent.What == Kind::MathCall ||
                     (Parent.What == Kind::Choice && isClass());
    if (Own == Type::Open) {
      Own = Outer;
      if (Own == Type::New && Nodes[I].What == Kind::Converted && MustMatch)
        convert(I, nameOf(Type::New), Nodes[I].IsConstant);
    }
    if (Own == Type::New)
      adopt(I, !UnderCast);
    if (Own == Outer || UnderCast)
      return;
    // The language widens an operand, but knows nothing of a class.
    if (MustMatch || Parent.What == Kind::Cast ||
        (Own == Type::New && (isClass() || isForced())))
      if (Own == Type::New || Outer == Type::New)
        convert(I, nameOf(Outer));
  }

  void explain(size_t I) {
    const Node &Current = Nodes[I];
    const State &Mine = States[I];
    bool Matters = Wanted == Wish::Change;
    if (Current.Size == Node::Magnitude::OutsideFloat && Matters &&
        Current.Original == Out.Source)
      Out.review(Current.Place, "this constant is outside float's range");
    if (I + 1 == Nodes.size() && Tree.Into == Sink::Comparison && Mine.Tiny &&
        Mine.Own == Type::New && Kept == Type::Double)
      Out.review(Current.Place, "this tolerance is below float's epsilon, so "
                                "float arithmetic may never reach it");
    if (Kept != Type::Double || Wanted == Wish::None)
      return;
    if (Mine.Retyped && Current.InMacro && (isForced() || Cause))
      Out.review(Current.Place,
                 "this code stays double, but a macro that it shares with "
                 "changed code now computes in " +
                     Out.Header.Name,
                 spellingOfType(Current));
    if (Current.What == Kind::Cast && Current.Token && !Mine.Settled &&
        Mine.Own != Type::New && !Owner.OnDevice && Matters)
      Out.review(Current.Place,
                 Mine.Own == Type::Open
                     ? "stays double: the host computes an integer through it"
                     : "stays double: what it is used with is kept");

    bool Computes = Current.What == Kind::Operation ||
                    Current.What == Kind::MathCall ||
                    Current.What == Kind::Cast;
    bool IsRoot = I + 1 == Nodes.size();
    const Group *Why = Cause;
    if (!Why && Tree.Target && !Out.Decided.changes(Tree.Target))
      Why = &Out.Decided.of(Tree.Target);
    bool Crosses =
        IsRoot && !Current.IsConstant &&
        (Mine.Own == Type::Double
             ? Why == Cause && (Mine.Converted || Tree.Into != Sink::Slot ||
                                Tree.Need == Match::Exact)
             : Why ||
                   (Tree.Into == Sink::Floating && Tree.TypeName == "double"));
    if (!Owner.OnDevice || !(Crosses || (Computes && Mine.Own == Type::Double)))
      return;
    if (Why)
      Out.review(Current.Place, "FP64 remains here: " + Why->whyKept().Reason,
                 Why->whyKept().Where);
    else
      Out.review(Current.Place,
                 Matters
                     ? "FP64 remains here: it meets a double that cannot change"
                     : "FP64 remains here: this code is kept");
  }

  Rewriter &Out;
  const Expression &Tree;
  ArrayRef<Node> Nodes;
  std::vector<State> States;
  const Scope &Owner;
  const Type Kept;
  const Wish Wanted;
  /// The first kept variable among the operands.
  const Group *Cause = nullptr;
  bool UsesMixedTemplate = false;
};

} // namespace

void rewriteExpressions(Rewriter &Out) {
  PrecisionHeader Unused = Out.Header;
  Rewriter Trial(Out.Whole, Out.Decided, Out.Wishes, Unused, Out.Source);
  do {
    Out.Retyped = Trial.Retyped;
    for (const Expression &Tree : Out.Whole.Expressions)
      if (any_of(Tree.Nodes, isShared))
        TreeRewriter(Trial, Tree).run();
  } while (Trial.Retyped != Out.Retyped);
  for (const Expression &Tree : Out.Whole.Expressions)
    TreeRewriter(Out, Tree).run();
}

} // namespace floatclean::typeflow
