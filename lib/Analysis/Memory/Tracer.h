// The abstract interpreter behind AccessTrace. It visits each node once, apart
// from unrolling and repeated inlining, which draw on fuel that grows with the
// size of the code.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_H

#include "VariableUses.h"
#include "floatclean/Analysis/Memory/AccessTrace.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"
#include <map>

namespace floatclean {

/// The device functions that can be traced, with their variables' uses.
class FunctionIndex {
public:
  explicit FunctionIndex(const DeviceCode &Code);

  /// Null for library code, templates as written, and functions with labels.
  const DeviceFunction *findTraceable(const clang::FunctionDecl *Function);
  const VariableUses &usesIn(const clang::FunctionDecl &Function);

private:
  llvm::DenseMap<const clang::FunctionDecl *, const DeviceFunction *> Functions;
  std::map<const clang::FunctionDecl *, VariableUses> Uses;
};

class Tracer {
public:
  enum class Purpose { Reporting, Rewriting };

  Tracer(clang::ASTContext &AST, FunctionIndex &Index, Purpose Goal,
         AccessTrace &Trace)
      : AST(AST), Index(Index), ForRewriting(Goal == Purpose::Rewriting),
        Trace(Trace) {}

  void run(const DeviceFunction &Root);

private:
  /// An integer is an address without an object. So is what is not tracked.
  using Value = Address;

  struct Binding {
    Value Held;
    /// Once that region has ended, the variable may or may not hold the value.
    unsigned Region = 0;
  };

  struct Activation {
    const CallFrame *Frame = nullptr;
    const VariableUses *Uses = nullptr;
    std::optional<Value> This, Result;
    unsigned Returns = 0;
    llvm::SmallPtrSet<const MemoryObject *, 4> AlignmentTested;
  };

  /// Which lanes can take each side. Both are empty if that is not known.
  struct Condition {
    LaneMask IfTrue = AllLanes, IfFalse = AllLanes;
    std::optional<bool> Always;
  };

  // Tracer.cpp: memory, variables and regions.
  static Value number(SymbolicValue Number) {
    return {.Offset = std::move(Number)};
  }
  int64_t sizeOf(clang::QualType Type) const;
  int64_t alignmentOf(clang::QualType Type) const;
  Value unknown(uint8_t Varies = ByThread | ByTime);
  Value asPointer(Value Pointer);
  Value opaquePointer(uint64_t Identity, clang::QualType Pointee,
                      MemorySpace Space, uint8_t Varies);
  Value temporary(std::optional<Value> Content);
  Value addressOf(const clang::VarDecl *Variable);
  Value argument(const clang::VarDecl *Parameter, bool FromHost);
  bool isTracked(const clang::VarDecl *Variable);
  void bind(const clang::VarDecl *Variable, Value Held);
  void initialize(const clang::VarDecl *Variable, Value Initial);
  Value read(const clang::VarDecl *Variable);
  void record(Access::Kind What, const clang::Expr *At, const Value &Target,
              clang::QualType Type);
  Value load(const clang::Expr *At, const Value &From, clang::QualType Type);
  void store(const clang::Expr *At, const Value &To, clang::QualType Type);
  void fence();
  /// Runs code that only `Taking` may reach. Returns whether its end is dead.
  bool inRegion(LaneMask Taking, llvm::function_ref<void()> Run);

  // TraceStatements.cpp
  void execute(const clang::Stmt *Statement);
  void dispatch(const clang::Stmt *Statement);
  void declare(const clang::VarDecl *Variable);
  void executeIf(const clang::IfStmt *If);
  void executeSwitch(const clang::SwitchStmt *Switch);
  void executeAssembly(const clang::AsmStmt *Assembly);
  void executeFor(const clang::ForStmt *For, bool MayUnroll);
  bool unroll(const clang::ForStmt *For);
  void executeLoop(const clang::Stmt *Loop, const clang::Expr *Test,
                   llvm::ArrayRef<const clang::Stmt *> Parts);
  void generalize(const clang::Stmt *Loop);
  void leave(unsigned &Counter);
  Condition test(const clang::Expr *Test);

  // TraceExpressions.cpp
  /// The value of a prvalue; the address of a glvalue.
  Value evaluate(const clang::Expr *Node);
  /// The value that the glvalue `Node` holds.
  Value fetch(const clang::Expr *Node);
  /// Unset if evaluating `Node` changes something. Records no access.
  std::optional<Value> peek(const clang::Expr *Node);
  Value evaluateCast(const clang::CastExpr *Cast);
  Value evaluateUnary(const clang::UnaryOperator *Unary);
  Value evaluateBinary(const clang::BinaryOperator *Binary);
  Value choose(const clang::ConditionalOperator *Choice, bool Fetch);
  /// Returns the target's address, or with `Fetch` the expression's value.
  Value assign(const clang::Expr *Assignment, bool Fetch);
  Value calculate(clang::BinaryOperatorKind Op, const Value &Left,
                  clang::QualType LeftType, const Value &Right,
                  clang::QualType RightType);
  Value fitTo(clang::QualType Type, Value Number);

  // TraceOperands.cpp
  std::optional<Value> constantOf(const clang::Expr *Node);
  std::optional<Value> builtinOf(const clang::Expr *Node);
  Value evaluateName(const clang::DeclRefExpr *Name);
  Value evaluateMember(const clang::MemberExpr *Member);
  Value evaluateSubscript(const clang::ArraySubscriptExpr *Subscript);
  Value advance(Value Pointer, clang::QualType Type,
                const SymbolicValue &Count);
  Value formedAt(const clang::Expr *Node, Value Pointer);

  // TraceCalls.cpp
  Value evaluateCall(const clang::CallExpr *Call);
  Value evaluateConstruction(const clang::CXXConstructExpr *Construction);
  std::optional<Value> evaluateIntrinsic(const clang::CallExpr *Call);
  const DeviceFunction *admitForInlining(const clang::FunctionDecl *Callee);
  Value inlineCall(const DeviceFunction &Callee, const clang::Expr *Call,
                   std::optional<Value> This,
                   llvm::ArrayRef<const clang::Expr *> Arguments);
  Value callUnseen(const clang::FunctionDecl *Callee, const clang::Expr *Call,
                   llvm::ArrayRef<const clang::Expr *> Arguments);
  Value runBody(const CallFrame &Frame, std::optional<Value> This);

  clang::ASTContext &AST;
  FunctionIndex &Index;
  const bool ForRewriting;
  AccessTrace &Trace;

  std::vector<Activation> Stack;
  llvm::DenseSet<const DeviceFunction *> Entered;
  /// How many more nodes may be visited again.
  size_t Fuel = 4096;

  llvm::DenseMap<const clang::VarDecl *, Binding> Bindings;
  llvm::DenseMap<const clang::VarDecl *, const MemoryObject *> Variables;
  std::map<uint64_t, const MemoryObject *> OpaqueObjects;
  llvm::DenseMap<const MemoryObject *, Value> Temporaries;
  uint64_t Unknowns = 0;

  // Two loads from one address give one value while these counts stand still.
  llvm::DenseMap<const MemoryObject *, unsigned> StoresTo;
  /// By whether a pointer is stored. No float is stored over an index.
  std::array<unsigned, 2> IndirectStores = {}, LocalStores = {};
  unsigned Epoch = 0;

  std::vector<bool> RegionIsOpen = {true};
  unsigned Region = 0, Segment = 0, Segments = 0;
  unsigned Fences = 0, Returns = 0, Jumps = 0;
  unsigned LoopDepth = 0;
  LaneMask Lanes = AllLanes;
  bool InBranch = false, Dead = false, Peeking = false;
};

} // namespace floatclean

#endif
