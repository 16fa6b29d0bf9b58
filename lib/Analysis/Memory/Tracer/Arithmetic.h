// C++'s operators and casts, on operands that are already evaluated.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_ARITHMETIC_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_ARITHMETIC_H

#include "CallStack.h"

namespace floatclean::tracer {

struct TypedValue {
  const TracedValue &Value;
  clang::QualType Type;
};

class Arithmetic {
public:
  Arithmetic(const clang::ASTContext &AST, Purpose Goal,
             UnknownSource &Unknowns, CallStack &Stack)
      : AST(AST), Goal(Goal), Unknowns(Unknowns), Stack(Stack) {}

  /// Any operator but an assignment, `&&`, `||` and the comma. The result is
  /// not yet narrowed to its type.
  TracedValue applyBinary(clang::BinaryOperatorKind Op, TypedValue Left,
                          TypedValue Right);
  /// Any operator but `*`, `++` and `--`.
  TracedValue applyUnary(clang::UnaryOperatorKind Op, TypedValue Operand);
  /// Any cast but the reading of an lvalue.
  TracedValue applyCast(const clang::CastExpr &Cast, TracedValue Operand);

  /// `Pointer + Count`, which counts in elements.
  TracedValue advance(TypedValue Pointer, const SymbolicValue &Count,
                      clang::QualType CountType);
  /// Wraps an integer into the range of `Type`, and leaves other values alone.
  TracedValue narrow(TracedValue Value, clang::QualType Type) const;

private:
  const clang::ASTContext &AST;
  const Purpose Goal;
  UnknownSource &Unknowns;
  CallStack &Stack;
};

} // namespace floatclean::tracer

#endif
