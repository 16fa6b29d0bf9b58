// The types that the nodes of a computation have after the migration.
//
// Types first flow up from the variables (the constructor). Constants, casts
// and integers have no type of their own: they then take that of the operation
// above them, or of the destination (RewriteExpression.cpp).
//
//   x * sqrt(0.5 * n)      up:    x is FLOAT; 0.5, n and sqrt are open
//                          down:  x * sqrt(FLOAT(0.5) * n)

#ifndef FLOATCLEAN_LIB_MIGRATE_PRECISION_TYPEDEXPRESSION_H
#define FLOATCLEAN_LIB_MIGRATE_PRECISION_TYPEDEXPRESSION_H

#include "Rewriter.h"

namespace floatclean::typeflow {

/// Where two meet in an operation, it computes in the greater.
struct ValueType {
  enum class Kind { Open, Float, Named, Double };

  Kind What = Kind::Open;
  /// For a named type.
  TypeId Id = AsWritten;
  /// Unset for the parameter of a template whose uses have different named
  /// types, of which `Id` is the widest.
  bool IsConcrete = true;

  static ValueType named(TypeId Id) { return {Kind::Named, Id}; }
  static ValueType builtIn(Precision Width) {
    return {Width == Precision::Float ? Kind::Float : Kind::Double};
  }

  bool isOpen() const { return What == Kind::Open; }
  bool isFloat() const { return What == Kind::Float; }
  bool isNamed() const { return What == Kind::Named; }
  bool isDouble() const { return What == Kind::Double; }
  auto operator<=>(const ValueType &) const = default;
};

/// An edit that one use makes in a macro or a template changes all its uses.
/// This holds what they have agreed on so far. Its types only ever widen.
struct SharedEdits {
  struct Conversion {
    /// The widest type that a use wants the text to have.
    TypeId Widest = AsWritten;
    /// Some use needs a cast there.
    bool IsNeeded = false;
    bool operator==(const Conversion &) const = default;
  };

  /// The operands that some use has given a named type, by `spellingOfType`.
  std::map<Span, ValueType> Retyped;
  /// Between named types, in macros.
  std::map<Span, Conversion> Conversions;

  bool operator==(const SharedEdits &) const = default;
};

/// The text whose edit gives the node a named type, for all uses of that text.
Span spellingOfType(const Node &Operand);

class TypedExpression {
public:
  TypedExpression(Rewriter &Out, const SharedEdits &Shared,
                  const Expression &Tree);

  struct NodeState {
    ValueType Type;
    /// The widest named type among its operands; and among those of them that
    /// another use has retyped.
    ValueType NamedOperand, RetypedOperand;
    /// Another use of its text has given it a named type.
    bool IsRetyped = false;
    /// These hold if they do for the node or for any node below it.
    bool HasOwnType = false, ReadsSettled = false, HasCast = false;
    /// It may be below float's epsilon.
    bool MayBeTiny = false;
    /// A cast has been put around it.
    bool IsConverted = false;
  };

  const Expression &Tree;
  const llvm::ArrayRef<Node> Nodes;
  const Scope &Owner;
  /// The source precision, which is the type of all that is kept.
  const ValueType Kept;
  const Intent Asked;
  llvm::SmallVector<NodeState, 16> States;
  /// The type that the result is converted to; open if there is no such type.
  ValueType Destination;
  /// The first kept variable among the operands, or 0.
  SlotId FirstKept = 0;
  /// Where float is migrated and the project's own switch makes this double in
  /// another build, a use of that switch; else 0. Casts must then name the
  /// switch, and `0.1f` and `sqrtf` must stay, for that build to give what it
  /// gave.
  SlotId Switch = 0;

  size_t root() const { return Nodes.size() - 1; }
  /// The code must compute in the source precision, whatever it reads.
  bool isKeptCode() const { return keeps(Asked); }
  bool mayBeClass(ValueType Type) const;
  std::string nameOf(ValueType Type) const;
  /// The same for a cast that a migration adds.
  std::string nameInNewCast(ValueType Type) const;
  /// Whether it is a call such as `sqrtf` that stays for the sake of `Switch`.
  bool staysFloat(size_t Index) const;
  /// Whether integers alone are turned into an integer through double.
  bool computesOnlyIntegers() const;
  /// `Wanted`, unless the node is a math call that does not exist for it.
  ValueType possibleType(size_t Index, ValueType Wanted) const;

private:
  ValueType typeOfGroup(const Decision &Outcome);
  ValueType typeOfVariable(const Node &Variable);
  void inferType(size_t Index);
  void followOtherUses(size_t Index);
  void passToParent(size_t Index);

  Rewriter &Out;
  const SharedEdits &Shared;
  bool UsesMixedTemplate = false;
};

/// Adds what a person should know about a computation whose types are final.
/// `IsRepeat`: another job has read the same, so its FP64 is counted already.
void reviewExpression(Rewriter &Out, const TypedExpression &Typed,
                      bool IsRepeat);

} // namespace floatclean::typeflow

#endif
