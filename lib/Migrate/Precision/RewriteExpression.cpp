// Passes types down a computation, from its destination to its constants, and
// writes the casts that C++ needs to compute in those types.

#include "TypedExpression.h"
#include "floatclean/Syntax/CastText.h"

using namespace llvm;

namespace floatclean::typeflow {
namespace {

using Kind = Node::Kind;
using Match = Expression::Match;
using Sink = Expression::Sink;

/// Casts of one span, from the inside out.
enum CastLayer : unsigned { OwnType, Border };

bool isShared(const Node &Operand) {
  return Operand.InMacro || Operand.InTemplate;
}

class ExpressionRewriter {
public:
  ExpressionRewriter(Rewriter &Out, SharedEdits &Shared, TypedExpression &Typed)
      : Out(Out), Shared(Shared), Typed(Typed), Tree(Typed.Tree),
        Nodes(Typed.Nodes), Root(Typed.root()) {}

  void run() {
    settleRoot();
    for (size_t I = Root; I-- > 0;)
      settleOperand(I);
    for (auto [Current, State] : zip(Nodes, Typed.States))
      if (Current.What == Kind::MathCall && State.Type == Typed.Kept)
        Out.restoreName(Current.Token);
  }

private:
  ValueType &typeOf(size_t Index) { return Typed.States[Index].Type; }

  void writeCast(Span Where, StringRef TypeName, CastStyle Style,
                 CastLayer Layer) {
    // The text is cut off after the operand, so that `spellCast` does not reuse
    // parentheses around it: earlier migrations wrote `x * (FLOAT(M_PI /
    // 180))`, and the same input must keep giving the same text.
    CastText Cast =
        spellCast(TypeName, Out.Program.text({Where.File, 0, Where.end()}),
                  Where.Offset, Where.Length, Style);
    Out.wrap({Where.File, Cast.Offset, Cast.Length}, std::move(Cast.Before),
             std::move(Cast.After), Layer);
  }

  /// Only a constant gets a functional cast, since `T(x)` can declare `x`.
  void convert(size_t Index, StringRef TypeName, bool AsConstant = false,
               CastLayer Layer = OwnType) {
    const Node &Operand = Nodes[Index];
    // The cast would also convert the values of the other instantiations.
    if (Operand.Varies && !AsConstant &&
        (Index == Root || Nodes[Operand.Parent].Varies))
      return;
    Typed.States[Index].IsConverted = true;
    if (!Operand.Text)
      return Out.addReview(
          {Concern::Behaviour,
           "a macro hides a number that should be converted to " +
               TypeName.str(),
           Operand.Place});
    CastStyle Style =
        Operand.IsPrimary ? CastStyle::CWithoutParentheses : CastStyle::C;
    if (AsConstant && !Out.Program.Contents[Operand.Text.File].ReadAsC)
      Style = CastStyle::Functional;
    writeCast(Operand.Text, TypeName, Style, Layer);
  }

  /// Notes what this use wants of some text in a macro, and returns what all
  /// uses have agreed on.
  SharedEdits::Conversion agreeOn(Span Text, ValueType Wanted, bool IsNeeded) {
    SharedEdits::Conversion &All = Shared.Conversions[Text];
    All.Widest = std::max(All.Widest, Wanted.Id);
    All.IsNeeded |= IsNeeded;
    return All;
  }

  /// Between two named types there is always a cast, since what the language
  /// would do depends on their settings.
  void convertAtBorder(size_t Index, ValueType To) {
    const Node &Operand = Nodes[Index];
    bool IsNeeded = typeOf(Index) != To;
    if (Out.hasSeveralTypes() && Operand.InMacro && Operand.Text) {
      SharedEdits::Conversion All = agreeOn(Operand.Text, To, IsNeeded);
      To = ValueType::named(All.Widest);
      IsNeeded = All.IsNeeded;
    }
    if (IsNeeded)
      convert(Index, Typed.nameInNewCast(To), /*AsConstant=*/false, Border);
  }

  /// Completes the type of a node from that of what it goes into.
  void takeTypeFrom(size_t Index, ValueType Outer) {
    ValueType &NodeType = typeOf(Index);
    // A constant in a macro may have its type from another use of the macro.
    // If this use needs a wider type, the wider one wins.
    bool Widens = NodeType.isNamed() && Outer.isNamed() && Outer > NodeType &&
                  !Typed.States[Index].HasOwnType;
    if (NodeType.isOpen() || Widens)
      NodeType = Typed.possibleType(Index, Outer);
  }

  /// Tells the other uses of the node's text that it now has a named type.
  void noteRetyped(size_t Index) {
    ValueType NodeType = typeOf(Index);
    // A macro may be used outside the template, too.
    NodeType.IsConcrete |= Nodes[Index].InMacro;
    if (Span Spelled = spellingOfType(Nodes[Index]))
      Shared.Retyped[Spelled] = std::max(Shared.Retyped[Spelled], NodeType);
  }

  /// Edits a node so that it has its named type. With `MustMatch` unset, an
  /// implicit conversion is about to give it that type anyway.
  void spellNamedType(size_t Index, bool MustMatch) {
    const Node &Current = Nodes[Index];
    ValueType NodeType = typeOf(Index);
    if (isShared(Current) && (MustMatch || Current.Token) &&
        !Typed.isKeptCode())
      noteRetyped(Index);
    switch (Current.What) {
    case Kind::Constant:
      if (Current.Token && Typed.Switch)
        break;
      if (Current.Token)
        Out.replace(Current.Token, "");
      if (MustMatch)
        convert(Index, Typed.nameInNewCast(NodeType), /*AsConstant=*/true);
      break;
    case Kind::Variable:
      if (MustMatch && (!Out.changes(Current.Type) || mustCopyVolatile(Index)))
        convert(Index, Typed.nameInNewCast(NodeType));
      break;
    case Kind::Cast:
      if (Current.Token)
        Out.replace(Current.Token, Typed.nameOf(NodeType));
      break;
    case Kind::Limit:
    case Kind::MathCall:
      if (Current.InMacro && Current.Token)
        NodeType.Id =
            agreeOn(Current.Token, NodeType, /*IsNeeded=*/false).Widest;
      Out.rename(Current.Token, NodeType.Id);
      break;
    default:
      break;
    }
  }

  /// nvcc finds no way to copy a volatile class for `?:` or a template.
  bool mustCopyVolatile(size_t Index) {
    return Nodes[Index].IsVolatile && Typed.mayBeClass(typeOf(Index)) &&
           (Index == Root ||
            Nodes[Nodes[Index].Parent].What != Kind::Operation);
  }

  /// The type that a computation takes when nothing in it has one.
  ValueType typeForOpenRoot() const {
    if (Tree.Into == Sink::Slot || Typed.Destination.isDouble())
      return Typed.Destination;
    bool IsBare = Nodes.size() == 1 && Tree.Need != Match::Exact;
    if (Typed.Asked != Intent::Change || IsBare)
      return {};
    // Counts and sizes that pass through double need all its bits.
    if (Typed.Owner.OnDevice && Typed.computesOnlyIntegers())
      return Typed.Kept;
    bool YieldsNumber = Tree.Into == Sink::Free || Tree.Into == Sink::Floating;
    if (Typed.Owner.OnDevice || (YieldsNumber && Typed.States[Root].HasCast))
      return ValueType::named(Out.Solved.Types.size());
    return {};
  }

  void settleRoot() {
    takeTypeFrom(Root, typeForOpenRoot());
    ValueType NodeType = typeOf(Root), Destination = Typed.Destination;
    bool Exact = Tree.Need == Match::Exact, Braced = Tree.Need == Match::Braced;
    if (NodeType.isNamed()) {
      spellNamedType(Root, Exact || (Braced && Nodes[Root].Type));
      if (Nodes[Root].What == Kind::Converted && Typed.mayBeClass(NodeType) &&
          Exact)
        convert(Root, Typed.nameInNewCast(NodeType));
    }
    if (Tree.Need == Match::Cast || NodeType.isOpen())
      return;
    if (NodeType.isNamed() && Destination.isNamed()) {
      convertResultAtBorder();
    } else if (Destination.isNamed()) {
      if (!convertsByItself() &&
          (Exact || (NodeType.isDouble() && (Typed.Kept.isDouble() || Braced))))
        convert(Root, Typed.nameInNewCast(Destination),
                /*AsConstant=*/Nodes[Root].What == Kind::Constant);
    } else if (NodeType.isNamed()) {
      std::string Name = Tree.Into == Sink::Slot
                             ? Typed.nameInNewCast(Destination)
                             : Tree.TypeName;
      if (!Name.empty() && !convertsByItself() &&
          (Typed.mayBeClass(NodeType) || Exact ||
           (Braced && Destination.isFloat())))
        convertResultToBuiltIn(Name);
    }
  }

  /// Whether a cast of the result could be left out. Without one, `x += y`
  /// would compute in the wider type.
  bool convertsByItself() const {
    return Out.Style.OmitsImplicitCasts &&
           (Tree.Need == Match::Implicit || Tree.Update != Operator::None) &&
           !Typed.mayBeClass(Typed.States[Root].Type) &&
           (!Typed.mayBeClass(Typed.Destination) ||
            Typed.States[Root].Type.isNamed()) &&
           (Tree.Update == Operator::None || Typed.isKeptCode() ||
            Typed.States[Root].Type < Typed.Destination);
  }

  /// Whether the other operand of an operation widens this one.
  bool isWidenedByPartner(size_t Index) const {
    const Node &Current = Nodes[Index];
    ValueType Outer = Typed.States[Current.Parent].Type;
    if (!Out.Style.OmitsImplicitCasts || isShared(Current) ||
        Nodes[Current.Parent].What != Kind::Operation ||
        Typed.mayBeClass(Typed.States[Index].Type))
      return false;
    // The right operand ends just before the operation.
    size_t Partner = Current.Parent - 1;
    if (Partner == Index)
      do {
        if (Partner-- == 0)
          return false;
      } while (Nodes[Partner].Parent < Current.Parent);
    if (Nodes[Partner].Parent != Current.Parent)
      return false;
    const TypedExpression::NodeState &Other = Typed.States[Partner];
    return Other.IsConverted ||
           (Other.Type == Outer && Nodes[Partner].What != Kind::Converted &&
            Nodes[Partner].Original == Precision::Double) ||
           (Outer.isDouble() && Other.Type.isOpen() &&
            Nodes[Partner].What == Kind::Constant &&
            Nodes[Partner].Original == Precision::Double);
  }

  /// Whether another use of the whole text may assign it to another type.
  bool mayHaveOtherDestinations() const {
    return Tree.Text && isShared(Nodes[Root]) &&
           (Nodes[Root].InTemplate || Out.Program.isInMacro(Tree.Text));
  }

  /// The macro that lets a class convert to whatever it is assigned to.
  std::string implicitWrapper() {
    return Out.headerOf(typeOf(Root).Id).expand("@_IMPLICIT");
  }

  /// Each type that the text can have gets a layer of its own, since its
  /// wrapper does something only while that type is set to a class.
  void wrapImplicitly() {
    Out.wrap(Tree.Text, implicitWrapper() + "(", ")",
             Border + typeOf(Root).Id - 1);
  }

  void convertResultAtBorder() {
    if (convertsByItself() && !isShared(Nodes[Root]))
      return;
    if (Tree.Need == Match::Exact || !mayHaveOtherDestinations())
      convertAtBorder(Root, Typed.Destination);
    else if (typeOf(Root) != Typed.Destination &&
             Out.Solved.type(typeOf(Root).Id).mayBeClass())
      wrapImplicitly();
  }

  void convertResultToBuiltIn(StringRef TypeName) {
    // An earlier run has done it.
    if (Out.Program.textBefore(Tree.Text).ends_with(implicitWrapper()))
      return;
    bool IsImplicit =
        Typed.mayBeClass(typeOf(Root)) && Tree.Need != Match::Exact;
    if (!Tree.Text || !isShared(Nodes[Root]) ||
        !(IsImplicit || Typed.States[Root].IsRetyped))
      convert(Root, TypeName);
    else if (IsImplicit && Tree.Into != Sink::Free &&
             mayHaveOtherDestinations() &&
             Out.Solved.type(typeOf(Root).Id).mayBeClass())
      wrapImplicitly();
    else
      writeCast(Tree.Text, TypeName, CastStyle::C, Border);
  }

  void settleOperand(size_t Index) {
    const Node &Current = Nodes[Index];
    const Node &Parent = Nodes[Current.Parent];
    ValueType Outer = typeOf(Current.Parent);
    bool UnderWrittenCast = Parent.What == Kind::Cast && Parent.Token;
    bool MustMatch = Parent.What == Kind::MathCall ||
                     (Parent.What == Kind::Choice && Typed.mayBeClass(Outer));
    takeTypeFrom(Index, Outer);
    ValueType NodeType = typeOf(Index);
    if (NodeType.isNamed()) {
      if (Current.What == Kind::Converted && MustMatch)
        convert(Index, Typed.nameInNewCast(NodeType), Current.IsConstant);
      spellNamedType(Index, /*MustMatch=*/!UnderWrittenCast);
    }
    if (UnderWrittenCast || (!NodeType.isNamed() && !Outer.isNamed()) ||
        (NodeType.isNamed() && isWidenedByPartner(Index)))
      return;
    if (NodeType.isNamed() && Outer.isNamed())
      return convertAtBorder(Index, Outer);
    if (Typed.staysFloat(Current.Parent) && !Typed.mayBeClass(NodeType))
      return;
    // The language widens an operand, but knows nothing of a class.
    if (MustMatch || Parent.What == Kind::Cast || Typed.mayBeClass(NodeType) ||
        (NodeType.isNamed() && Typed.isKeptCode()))
      convert(Index, Typed.nameInNewCast(Outer));
  }

  Rewriter &Out;
  SharedEdits &Shared;
  TypedExpression &Typed;
  const Expression &Tree;
  ArrayRef<Node> Nodes;
  size_t Root;
};

/// All uses of a macro or template must edit its text alike. This rewrites
/// those uses and throws the edits away, until they agree on each shared
/// operand.
SharedEdits agreeOnSharedText(const Rewriter &Out) {
  std::vector<const Expression *> Trees;
  for (const Expression &Tree : Out.Program.Expressions)
    if (any_of(Tree.Nodes, isShared))
      Trees.push_back(&Tree);
  Rewriter Discarded(Out.Program, Out.Found, Out.Solved, Out.Style);
  SharedEdits Before, Agreed;
  do {
    Before = Agreed;
    for (const Expression *Tree : Trees) {
      TypedExpression Typed(Discarded, Agreed, *Tree);
      ExpressionRewriter(Discarded, Agreed, Typed).run();
    }
  } while (Agreed != Before);
  return Agreed;
}

} // namespace

void rewriteExpressions(Rewriter &Out) {
  SharedEdits Shared = agreeOnSharedText(Out);
  std::set<std::tuple<ScopeId, Span, Span>> Seen;
  for (const Expression &Tree : Out.Program.Expressions) {
    TypedExpression Typed(Out, Shared, Tree);
    ExpressionRewriter(Out, Shared, Typed).run();
    reviewExpression(
        Out, Typed,
        !Seen.emplace(Tree.Owner, Tree.Nodes.back().Place, Tree.Text).second);
  }
}

} // namespace floatclean::typeflow
