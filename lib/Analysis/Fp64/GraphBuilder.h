// Walks one function's syntax tree, once, and records what it does in double.
// GraphBuilder.cpp has statements and operators, GraphVariables.cpp locals and
// captures, GraphCalls.cpp calls, and GraphTemplates.cpp library templates.

#ifndef FLOATCLEAN_LIB_ANALYSIS_FP64_GRAPHBUILDER_H
#define FLOATCLEAN_LIB_ANALYSIS_FP64_GRAPHBUILDER_H

#include "DoubleTyping.h"
#include "GraphDraft.h"
#include "floatclean/Syntax/Expressions.h"
#include "clang/AST/ExprCXX.h"

namespace floatclean::fp64 {

class GraphBuilder {
public:
  /// Gives the graph of a called function, or null if it cannot be had.
  using GraphLookup =
      llvm::function_ref<const Graph *(const clang::FunctionDecl &)>;

  GraphBuilder(const DeviceFunction &Function, const OptimizerModel &Compiler,
               GraphLookup GraphOf)
      : Function(Function), AST(Function.Decl->getASTContext()),
        GraphOf(GraphOf), Draft(Function, Compiler) {}

  std::unique_ptr<Graph> build();

private:
  /// Walks code whose value, if it has one, is dropped.
  void walkStatement(const clang::Stmt *Node);
  void walkSubstatements(const clang::Stmt &Node);
  void walkReturned(const clang::Expr &Returned);
  void walkInitializers(const clang::CXXConstructorDecl &Constructor);
  /// Walks a default argument or member initialiser, at its first use.
  void walkDefault(const clang::Decl &Owner, const clang::Expr &Default);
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
  Value *addConstantOrData(const clang::Expr &Node);

  void declareParameters();
  void walkDeclaration(const clang::VarDecl &Variable,
                       const clang::DeclStmt &In);
  void walkElements(const clang::VarDecl &Array, const clang::Expr &List);
  /// The local that `Node` names, or of which it names one number.
  const clang::VarDecl *followedVariable(const clang::Expr &Node) const;
  void walkSubscripts(const clang::Expr &Element);
  /// Walks a name that is no double. A local array escapes through it.
  void walkName(const clang::DeclRefExpr &Name);
  Value *assign(const clang::Expr &Target, Value *New);
  void walkCaptures(const clang::LambdaExpr &Lambda);
  /// `Use` reads or writes `Name`, which may be a captured variable.
  void noteCapture(const clang::Expr &Name, const Value *Use);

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

  /// For a library's template that a double argument makes compute in double,
  /// walks the call and returns its value; else null.
  Value *addPromotedCall(const clang::Expr &Call);
  /// Whether `Node` gives an object of doubles only through such a call, as
  /// `z * 0.1` does with a `thrust::complex<float>`.
  bool isPromotedObject(const clang::Expr &Node);
  bool isPromotedCall(const clang::Expr &Call);

  const DeviceFunction &Function;
  const clang::ASTContext &AST;
  GraphLookup GraphOf;
  GraphDraft Draft;
  DoubleTyping Typing;
  /// `const` locals whose value nvcc knows, though C++ may not.
  llvm::DenseMap<const clang::Decl *, double> NamedConstants;
  llvm::SmallPtrSet<const clang::Decl *, 4> WalkedDefaults;
  llvm::DenseMap<const clang::Expr *, bool> PromotedCalls;
  /// The first use of each constant that is written as a macro's argument.
  llvm::DenseMap<clang::SourceLocation, const Value *> MacroArguments;
};

/// Whether float arguments would make every double of `Callee`'s signature a
/// float.
bool deducesItsPrecision(const clang::Expr &Call,
                         const clang::FunctionDecl &Callee);

/// Where a value converted to `Type` ends.
SinkKind sinkKindOf(clang::QualType Type);

} // namespace floatclean::fp64

#endif
