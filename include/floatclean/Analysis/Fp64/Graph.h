// The computation that one device function does in double: values, the locals
// that hold them, and the sinks where they end. Each connected component of
// this graph is a region. With a float `x`,
//
//   double t = x * 0.1;      Widened(x), Constant(0.1), Multiply -> sink: Local
//   y = t + 1;               Local(t), Widened(1), Add           -> sink: Float
//
// is one region with two sinks. Regions.h says what is made of them.

#ifndef FLOATCLEAN_ANALYSIS_FP64_GRAPH_H
#define FLOATCLEAN_ANALYSIS_FP64_GRAPH_H

#include "floatclean/Core/MathFunctions.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/SetVector.h"
#include <deque>

namespace floatclean::fp64 {

struct Region;

/// The kinds from `Add` on compute something, and those from `MathCall` on are
/// calls.
enum class Op {
  /// A literal, or anything else that is a double at compile time.
  Constant,
  /// Float, half or integer data converted to double.
  Widened,
  /// A double read from memory or from a kernel's parameter.
  DoubleData,
  /// A read of a local. Its operand, if any, is what the local holds there.
  Local,
  /// A cast to double that the user wrote.
  Cast,
  Add,
  Subtract,
  Multiply,
  Divide,
  Negate,
  /// `?:`, or a local after an assignment that may not have run.
  Select,
  /// `<`, `<=`, `>` and `>=`.
  Order,
  /// `==` and `!=`.
  Equality,
  MathCall,
  /// A call of a template that would deduce float from floats. A library's may
  /// take and give objects, such as a `complex<double>`.
  GenericCall,
  /// A call of the user's function that returns double.
  HelperCall,
};

/// The graph's name for an arithmetic, comparing or compound operator.
std::optional<Op> operationOf(clang::BinaryOperatorKind Opcode);

/// A double variable, an array of them, or a parameter of a function that is no
/// kernel.
struct Local {
  const clang::VarDecl *Decl = nullptr;
  /// The statement that declares it; null for a parameter.
  const clang::DeclStmt *Statement = nullptr;
  bool IsAssigned = false;

  bool isParameter() const { return Statement == nullptr; }
  bool isArray() const {
    return !Decl->getType().getNonReferenceType()->isScalarType();
  }
  bool isDeduced() const { return Decl->getType()->getContainedAutoType(); }
};

/// A number in double: one operand or one operation.
struct Value {
  Op Kind;
  /// For a widened value, the narrow expression.
  const clang::Expr *Source;
  llvm::SmallVector<const Value *, 2> Operands;
  /// The number, where the optimiser can work it out.
  std::optional<double> Known;
  /// Whether it is made of constants alone. It is then `Known`.
  bool IsConstant = false;
  /// Whether it is an operand of a larger constant.
  bool IsInsideConstant = false;
  /// For `Op::MathCall`.
  const MathFunction *Math = nullptr;
  /// For `Op::Local`.
  const Local *Variable = nullptr;

  /// Whether this is a whole constant that the user wrote as a double.
  bool isDoubleConstant() const {
    return IsConstant && !IsInsideConstant && Kind != Op::Widened;
  }
  /// Whether it is read, and neither computed nor a double constant.
  bool isData() const {
    return Kind == Op::Widened || Kind == Op::DoubleData || Kind == Op::Local;
  }
  /// Whether it brings double in, so that a fix may edit it.
  bool isSite() const {
    return isDoubleConstant() || (Kind == Op::MathCall && !IsConstant);
  }
  /// Whether this is an integer, a `bool` or an enumerator, converted.
  bool isWidenedInteger() const {
    return Kind == Op::Widened &&
           Source->getType()->isIntegralOrEnumerationType();
  }
  /// Whether this computes something at run time.
  bool isOperation() const { return Kind >= Op::Add && !IsConstant; }
  /// Applies an operator or math function to the operands' numbers.
  std::optional<double> evaluate(llvm::ArrayRef<double> Numbers) const;
};

enum class SinkKind {
  Float,
  Half,
  Integer,
  Boolean,
  /// A local of the same region.
  Local,
  /// Memory, or anything else that is declared double and not followed.
  Double,
  /// The function's result.
  Return,
  /// A parameter of one of the user's functions.
  Helper,
  /// `printf` and its kin.
  Variadic,
};

/// The target of an assignment; or a variable, a parameter, or a function for
/// its result.
using Receiver =
    llvm::PointerUnion<const clang::Expr *, const clang::DeclaratorDecl *>;

/// Where the value of one whole double expression goes.
struct Sink {
  SinkKind To;
  const Value *Of;
  /// The type of what receives it, where that is known.
  clang::QualType Type;
  /// What receives it, where that is known.
  Receiver Into;
  /// As in `Traits`.
  bool StopsBuild = false;

  bool endsAsFloat() const {
    return To == SinkKind::Float || To == SinkKind::Half;
  }
  bool endsAsInteger() const {
    return To == SinkKind::Integer || To == SinkKind::Boolean;
  }
};

/// What decides whether a region is deliberate. A helper's traits carry over
/// to the regions that call it.
struct Traits {
  /// A double sink, a cast, an accumulator or `printf`.
  bool WantsDouble = false;
  bool HasFloatInput = false;
  bool HasIntegerInput = false;
  /// Reads a double parameter, field or variable.
  bool HasDoubleScalar = false;
  /// Reads an element of a double array.
  bool HasDoubleArray = false;
  bool EndsAsFloat = false;
  bool EndsAsInteger = false;
  /// Has an operation whose result the optimiser cannot work out.
  bool Computes = false;
  /// Has a local that one trip of a loop leaves for the next.
  bool IsCarried = false;
  /// Ends where OpenCL takes no double, as in `fmax(x, 0.0)`. A helper's does
  /// not carry over.
  bool StopsBuild = false;
};

/// A call through which a region goes on in one of the user's functions.
struct HelperUse {
  const clang::Expr *Call;
  const Region *Inside;
  /// The declaration that makes it double: a parameter, or the function for
  /// its result. Null if a template deduced double from the arguments, and if
  /// `Call` is a lambda that captures a double.
  const clang::NamedDecl *DeclaredDouble;
};

struct Region {
  const DeviceFunction *Function = nullptr;
  /// Operands come before their users.
  std::vector<const Value *> Values;
  std::vector<Sink> Sinks;
  std::vector<const Local *> Locals;
  std::vector<HelperUse> Helpers;
  Traits Facts;
  /// Whether it is written in a default argument or member initialiser.
  bool IsInDefault = false;

  bool flowsTo(SinkKind Wanted) const;
};

/// A call of library code with FP64 inside, as `sinf` has. The graph has no
/// values for that, but `verify` must know that it is not the user's.
struct LibraryUse {
  const clang::Expr *Call;
  /// Empty if it works on the user's doubles, as in `complex<double>`.
  std::string Name;
};

struct Graph {
  std::deque<Value> Values;
  std::deque<Local> Locals;
  std::deque<Region> Regions;
  std::vector<LibraryUse> LibraryUses;
  /// The calls that name a math function and take no double. In another
  /// instantiation they may.
  std::vector<const clang::CallExpr *> NarrowCalls;
  /// The region of each double parameter, and of the function for its result.
  llvm::DenseMap<const clang::NamedDecl *, const Region *> SignatureRegions;
  /// For a lambda, each captured double with each region that uses it.
  llvm::SetVector<std::pair<const clang::ValueDecl *, const Region *>> Captures;
};

} // namespace floatclean::fp64

#endif
