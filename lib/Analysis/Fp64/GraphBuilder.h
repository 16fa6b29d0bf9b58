// Walks one function's syntax tree, once, and records what it does in double.
// GraphBuilder.cpp has statements and operators; GraphCalls.cpp has calls.

#ifndef FLOATCLEAN_LIB_ANALYSIS_FP64_GRAPHBUILDER_H
#define FLOATCLEAN_LIB_ANALYSIS_FP64_GRAPHBUILDER_H

#include "DoubleTyping.h"
#include "GraphDraft.h"
#include "floatclean/Syntax/Expressions.h"

namespace floatclean::fp64 {

class GraphBuilder {
public:
  /// Gives the graph of a called function, or null if it cannot be had.
  using GraphLookup =
      llvm::function_ref<const Graph *(const clang::FunctionDecl &)>;

  GraphBuilder(const DeviceFunction &Function, const NvccModel &Nvcc,
               GraphLookup GraphOf)
      : Function(Function), AST(Function.Decl->getASTContext()),
        GraphOf(GraphOf), Draft(Function, Nvcc) {}

  std::unique_ptr<Graph> build();

private:
  /// Walks code whose value, if it has one, is dropped.
  void walkStatement(const clang::Stmt *Node);
  void walkSubstatements(const clang::Stmt &Node);
  void walkReturned(const clang::Expr &Returned);
  void walkDeclaration(const clang::VarDecl &Variable,
                       const clang::DeclStmt &In);
  /// Walks an expression whose user is not understood. If it is a double, it is
  /// taken to be wanted as one.
  void walkOperand(const clang::Stmt *Node);
  void walkChildren(const clang::Stmt &Node);
  /// Walks an expression that is converted to `Target`.
  void walkConverted(const clang::Expr &Source, clang::QualType Target);
  /// Walks an expression that is no double but may have double operands.
  void walkNarrow(const clang::Expr &Node);

  /// Walks an expression that is, or is used as, a double, and returns its
  /// node.
  Value *addValue(const clang::Expr &Written);
  Value *addDouble(const clang::Expr &Node);
  Value *addWidened(const clang::Expr &Narrow);
  Value *addCast(const clang::CastExpr &Cast);
  Value *addBinary(const clang::Expr &Node, const BinaryParts &Parts);
  Value *assign(const clang::Expr &Target, Value *New);
  Value *addConstantOrData(const clang::Expr &Node);
  const clang::VarDecl *followedVariable(const clang::Expr &Node) const;

  /// Walks a call or construction; returns its value if that is a double.
  Value *walkCall(const clang::Expr &Call);
  /// Returns the value of a call of the user's function, if that is a double.
  Value *walkArguments(const clang::Expr &Call,
                       const clang::FunctionDecl *Callee,
                       llvm::ArrayRef<const clang::Expr *> Arguments);
  Value *addMathCall(const clang::CallExpr &Call, const MathFunction &Math);
  Value *addHelperCall(const clang::Expr &Call,
                       const clang::FunctionDecl &Callee, const Graph &Inside,
                       llvm::ArrayRef<const clang::Expr *> Arguments);
  /// For a callee that has no graph: library code, a pointer, or a recursion.
  void walkOpaqueCall(const clang::Expr &Call,
                      const clang::FunctionDecl *Callee,
                      llvm::ArrayRef<const clang::Expr *> Arguments);

  const DeviceFunction &Function;
  const clang::ASTContext &AST;
  GraphLookup GraphOf;
  GraphDraft Draft;
  DoubleTyping Typing;
  /// `const` locals whose value nvcc knows, though C++ may not.
  llvm::DenseMap<const clang::Decl *, double> NamedConstants;
  /// The first use of each constant that is written as a macro's argument.
  llvm::DenseMap<clang::SourceLocation, const Value *> MacroArguments;
};

/// Where a value converted to `Type` ends.
SinkKind sinkKindOf(clang::QualType Type);

} // namespace floatclean::fp64

#endif
