// Reads types, operators and calls alike in templates and their instances.

#ifndef FLOATCLEAN_LIB_ANALYSIS_FP64_SYNTAX_H
#define FLOATCLEAN_LIB_ANALYSIS_FP64_SYNTAX_H

#include "floatclean/Analysis/Fp64/Graph.h"

namespace floatclean::fp64 {

/// Device code computes `long double` as double.
bool isDouble(clang::QualType Type);
/// A floating type of 16 bits or fewer, built in or a class such as `__half`.
bool isHalf(clang::QualType Type);
/// Whether a value of this type is, holds or points to doubles.
bool involvesDouble(clang::QualType Type);
bool isExactInFloat(double Number);

/// The number that `Expression` is at compile time.
std::optional<double> constantOf(const clang::Expr &Expression,
                                 const clang::ASTContext &AST);

/// Looks through parentheses and the nodes that have no spelling and convert
/// nothing.
const clang::Expr *skipWrappers(const clang::Expr *Expression);

struct BinaryParts {
  clang::BinaryOperatorKind Opcode;
  const clang::Expr *Left;
  const clang::Expr *Right;
};

/// A built-in operator, an unresolved one, or one between a half and a double.
std::optional<BinaryParts> asBinary(const clang::Expr &Expression);

/// The operand of a unary minus, resolved or not.
const clang::Expr *negatedOperand(const clang::Expr &Expression);

/// The library math function that `Call` names.
const MathFunction *mathFunctionOf(const clang::CallExpr &Call);

/// The variable, field or function that `Use` takes its value from.
const clang::NamedDecl *declarationOf(const clang::Expr &Use);

/// Whether the user named the template arguments of the callee.
bool hasExplicitTemplateArguments(const clang::Expr &Call);

/// Whether evaluating `Node` twice does the same as evaluating it once.
bool canRepeat(const clang::Stmt &Node);

/// Decides which expressions are doubles. In a template that includes
/// `x * 0.1`, whatever `x` turns out to be.
class DoubleTyping {
public:
  bool isDoubleValued(const clang::Expr &Expression);

private:
  bool becomesDouble(const clang::Expr &Dependent);

  llvm::DenseMap<const clang::Expr *, bool> Verdicts;
};

} // namespace floatclean::fp64

#endif
