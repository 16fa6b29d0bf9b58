// Collects the nodes of one function's graph and cuts it into regions.

#ifndef FLOATCLEAN_LIB_ANALYSIS_FP64_GRAPHDRAFT_H
#define FLOATCLEAN_LIB_ANALYSIS_FP64_GRAPHDRAFT_H

#include "floatclean/Analysis/Fp64/OptimizerModel.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include <memory>

namespace floatclean::fp64 {

class GraphDraft {
public:
  GraphDraft(const DeviceFunction &Function, const OptimizerModel &Compiler)
      : Function(Function), Compiler(Compiler) {}

  /// Adds a value with no operands; it is a constant if `Number` is set.
  Value *addLeaf(Op Kind, const clang::Expr &Source,
                 std::optional<double> Number = std::nullopt);
  Value *addOperation(Op Kind, const clang::Expr &Source,
                      llvm::ArrayRef<Value *> Operands,
                      const MathFunction *Math = nullptr);
  void addSink(SinkKind To, const Value *Of, clang::QualType Type = {});
  /// A float sink that does not take a double at all.
  void addRefusingSink(const Value *Of, clang::QualType Type);
  /// Says what will receive `Source`, before that is walked.
  void expectSink(const clang::Expr &Source, Receiver Into);
  void addNarrowCall(const clang::CallExpr &Call) {
    Result->NarrowCalls.push_back(&Call);
  }
  void addHelperUse(const Value *At, const HelperUse &Use);
  /// Notes that `Use` reads or writes a captured variable.
  void addCapture(const clang::ValueDecl &Variable, const Value *Use) {
    Captures.emplace_back(&Variable, Use);
  }
  void addLibraryUse(const clang::Expr &Call, llvm::StringRef Name);
  /// Puts two values, locals or functions into one region.
  void connect(const void *A, const void *B) { Components.unionSets(A, B); }
  void connect(const Value *Node, const clang::VarDecl &Variable) {
    connect(Node, stateOf(Variable).Node);
  }

  /// Whether a default argument or member initialiser is being walked.
  bool IsInDefault = false;

  /// Starts to follow a local, or a parameter if `Statement` is null.
  void declare(const clang::VarDecl &Variable,
               const clang::DeclStmt *Statement);
  bool follows(const clang::VarDecl *Variable) const {
    return Variables.contains(Variable);
  }
  Value *read(const clang::VarDecl &Variable, const clang::Expr &Source);
  void write(const clang::VarDecl &Variable, Value *New, bool IsInitializer);

  /// Brackets code that may not run, or that may run many times.
  void enterBranch() { ++BranchDepth; }
  void leaveBranch() { --BranchDepth; }
  void enterLoop();
  void leaveLoop();

  std::unique_ptr<Graph> finish();

private:
  struct VariableState {
    Local *Node;
    /// These two are taken at its declaration.
    unsigned BranchDepth;
    size_t LoopDepth;
    Value *Holds = nullptr;
  };
  enum class AccessKind { Read, Write };
  /// What the body of a loop does first to each local that it uses.
  using FirstAccesses = llvm::DenseMap<const Local *, AccessKind>;

  VariableState &stateOf(const clang::VarDecl &Variable);
  /// The values that are computed from what an earlier trip of a loop left.
  llvm::DenseSet<const Value *> findAccumulated() const;

  const DeviceFunction &Function;
  const OptimizerModel &Compiler;
  std::unique_ptr<Graph> Result = std::make_unique<Graph>();
  /// The regions so far. The members are values, locals, and the function's
  /// declaration, which stands for its result.
  llvm::EquivalenceClasses<const void *> Components;
  std::vector<Sink> Sinks;
  llvm::DenseMap<const clang::Expr *, Receiver> Receivers;
  std::vector<std::pair<const Value *, HelperUse>> HelperUses;
  std::vector<std::pair<const clang::ValueDecl *, const Value *>> Captures;
  std::vector<const Value *> Defaults;
  /// What one trip of a loop leaves in a local for the next.
  std::vector<std::pair<const Local *, const Value *>> CarriedWrites;
  llvm::DenseMap<const clang::VarDecl *, VariableState> Variables;
  std::vector<FirstAccesses> Loops;
  unsigned BranchDepth = 0;
};

} // namespace floatclean::fp64

#endif
