// What an expression is, behind the nodes that Clang puts around it. The
// answers are the same in a template, where `x * 0.1` may be an unresolved call
// of `operator*`, and in its instantiations.

#ifndef FLOATCLEAN_SYNTAX_EXPRESSIONS_H
#define FLOATCLEAN_SYNTAX_EXPRESSIONS_H

#include "floatclean/Core/MathFunctions.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "floatclean/Syntax/MathWrappers.h"
#include "clang/AST/Expr.h"

namespace floatclean {

/// Looks through parentheses and the nodes that have no spelling and change
/// neither a number nor its type: loads, temporaries and full expressions.
const clang::Expr &skipWrappers(const clang::Expr &Expression);

struct BinaryParts {
  clang::BinaryOperatorKind Opcode;
  const clang::Expr *Left;
  const clang::Expr *Right;
};

/// A built-in operator, an unresolved one, or one between a half and a double.
std::optional<BinaryParts> asBinary(const clang::Expr &Expression);

/// For `a[i]`, built in or overloaded, `a` and `i`.
std::optional<std::pair<const clang::Expr *, const clang::Expr *>>
asSubscript(const clang::Expr &Node);

/// The operand of a unary minus, resolved or not; else null.
const clang::Expr *negatedOperand(const clang::Expr &Expression);

/// The math function that `Call` names; null if it calls anything else, such as
/// the user's own `exp`. `IsLibrary` tells whose a declaration is.
const MathFunction *mathFunctionOf(const clang::CallExpr &Call,
                                   llvm::function_ref<bool(const clang::Decl &)>
                                       IsLibrary = isLibraryCodeOrWrapper);

/// The variable, field or function that `Use` takes its value from: `a` for
/// `a[i][j]`, `x` for `p->x`, `f` for `f(1)`. Null for anything else.
const clang::NamedDecl *declarationOf(const clang::Expr &Use);

/// Whether the user named the template arguments of the callee.
bool hasExplicitTemplateArguments(const clang::Expr &Call);

bool isNumberLiteral(const clang::Expr &Expression);

/// Whether its text needs parentheses to be an operand of any operator.
bool needsParentheses(const clang::Expr &Operand);

/// Whether evaluating `Node` twice does the same as evaluating it once.
bool canRepeat(const clang::Stmt &Node);

/// Whether it is no cast of the user's, but one that the front end has put
/// around a double that is a float on OpenCL devices without FP64.
bool isCastForOtherDevices(const clang::Expr &Expression);

} // namespace floatclean

#endif
