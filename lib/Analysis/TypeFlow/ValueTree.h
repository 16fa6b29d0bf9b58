// Turns a scalar computation into the `Node`s of an `Expression`, operands
// first:
//
//   sqrt(x) * (1.0 / 3) + n
//
// gives Variable `x`, MathCall, Constant `1.0 / 3`, Operation `*`, Converted
// `n`, Operation `+`. Each node keeps its text, so that a migration can add a
// cast or drop a suffix when the tree is gone.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_VALUETREE_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_VALUETREE_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// Whether it is a floating number that no object holds: a literal, or the
/// result of arithmetic, `?:`, a cast or a math call.
bool isComputed(ReadState &State, const clang::Expr &Value);

/// `Operator::Other` unless it is arithmetic.
Operator operatorOf(clang::BinaryOperatorKind Opcode);

/// Whether it casts one number to another, explicitly or not.
bool isNumericCast(const clang::Expr &Value);

/// Whether it calls a math function on plain numbers. Such a call is an
/// operation in a tree; any other is left to `readCall`.
bool isMathCall(ReadState &State, const clang::Expr &Value);

/// Never empty; the root comes last. Also reads the objects at the leaves.
std::vector<Node> buildValueTree(ReadState &State, const clang::Expr &Value);

/// Likewise for a comparison or a math call, whose result need not be floating.
std::vector<Node> buildPredicateTree(ReadState &State,
                                     const clang::Expr &Value);

} // namespace floatclean::typeflow

#endif
