// Walks one function's syntax tree, once, and records what it does in double.
// GraphBuilder.cpp has statements and operators; GraphCalls.cpp has calls.

#ifndef FLOATCLEAN_LIB_ANALYSIS_FP64_GRAPHBUILDER_H
#define FLOATCLEAN_LIB_ANALYSIS_FP64_GRAPHBUILDER_H

#include "GraphDraft.h"
#include "Syntax.h"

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
  void statement(const clang::Stmt *Node);
  void declaration(const clang::VarDecl &Variable, const clang::DeclStmt &In);
  /// Walks an expression whose user is not understood.
  void operand(const clang::Stmt *Node);
  void children(const clang::Stmt &Node);
  /// Walks an expression that is converted to `Target`.
  void flowInto(const clang::Expr &Source, clang::QualType Target);
  /// Walks an expression that is no double but may have double operands.
  void narrowExpression(const clang::Expr &Node);

  /// Walks an expression that is, or is used as, a double.
  Value *valueOf(const clang::Expr &Written);
  Value *doubleValueOf(const clang::Expr &Node);
  Value *widen(const clang::Expr &Narrow);
  Value *castValue(const clang::CastExpr &Cast);
  Value *binaryValue(const clang::Expr &Node, const BinaryParts &Parts);
  Value *assign(const clang::Expr &Target, Value *New);
  Value *leafValue(const clang::Expr &Node);
  const clang::VarDecl *followedVariable(const clang::Expr &Node) const;

  /// Walks a call or construction; returns its value if that is a double.
  Value *call(const clang::Expr &Call);
  Value *mathCall(const clang::CallExpr &Call, const MathFunction &Math);
  Value *helperCall(const clang::Expr &Call, const clang::FunctionDecl &Callee,
                    const Graph &Inside,
                    llvm::ArrayRef<const clang::Expr *> Arguments);
  void opaqueCall(const clang::Expr &Call, const clang::FunctionDecl *Callee,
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
Destination destinationOf(clang::QualType Type);

} // namespace floatclean::fp64

#endif
