// Walks the user's code once and records how floating-point types flow.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_FLOWREADER_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_FLOWREADER_H

#include "SlotTable.h"

namespace floatclean::typeflow {

/// Where a scalar goes.
struct Destination {
  Expression::Sink Into = Expression::Sink::Free;
  Expression::Match Need = Expression::Match::Implicit;
  SlotId Target = 0;
  std::string TypeName;
};

/// A call of a function, an operator or a constructor.
struct CallSite {
  const clang::Expr &Whole;
  /// Null for a call through a pointer.
  const clang::FunctionDecl *Callee = nullptr;
  llvm::ArrayRef<const clang::Expr *> Arguments;
  clang::SourceLocation NameLoc;
  /// The slot of all that the call's own choice of precision decides.
  SlotId Shared = 0;
  bool InBraces = false;
};

/// An argument that a function takes as bytes.
struct UntypedArgument {
  SlotId Own = 0;
  /// What it pointed to before any cast.
  clang::QualType Pointee;
  const clang::ParmVarDecl *Parameter = nullptr;
};

class FlowReader {
public:
  explicit FlowReader(SlotTable &Slots);

  // ReadDeclarations.cpp
  void declaration(const clang::Decl &Declared);

private:
  void function(const clang::FunctionDecl &Function);
  void signature(const clang::FunctionDecl &Function);
  void record(const clang::RecordDecl &Record);
  void variable(const clang::DeclaratorDecl &Object, const clang::Expr *Value);
  void templateDefaults(const clang::TemplateDecl &Template);
  void list(const clang::NamedDecl &Declared, SlotId Own);
  void checkMemoryBudget(const clang::VarDecl &Variable, SlotId Own);
  void statement(const clang::Stmt *Node);

  // ReadObjects.cpp
  /// Reads an expression and returns the slot of its type, if it has one.
  SlotId object(const clang::Expr &Node);
  void discard(const clang::Expr &Node);
  /// Initialises or assigns an object of type `Type`, whose slot is `Target`.
  void bind(const clang::Expr &Value, clang::QualType Type, SlotId Target,
            Expression::Match Need = Expression::Match::Implicit);
  SlotId mention(SlotId Named, const clang::Expr &Name);
  SlotId reference(const clang::DeclRefExpr &Name);
  SlotId member(SlotId Base, const clang::FieldDecl &Field,
                clang::SourceLocation Where);
  SlotId binary(const clang::BinaryOperator &Operation);
  SlotId initializers(const clang::Expr &List,
                      llvm::ArrayRef<clang::Expr *> Values, bool Deduces);
  SlotId allocation(const clang::CXXNewExpr &New);
  SlotId tag(const clang::Expr &Node);

  // ReadCasts.cpp
  SlotId cast(const clang::CastExpr &Cast);
  SlotId reinterpret(const clang::CastExpr &Cast, SlotId Written);
  /// Like `object`, and a cast to `char *` passes its operand's slot on.
  SlotId address(const clang::Expr &Pointer);

  // ReadValues.cpp
  /// Whether it is a number that no object holds.
  bool isComputed(const clang::Expr &Node);
  void flow(const clang::Expr &Value, const Destination &To);
  Destination destination(clang::QualType Type, SlotId Target,
                          Expression::Match Need);
  /// Records an operation that takes numbers and yields a truth value or an
  /// integer. Returns whether it is one.
  bool readPredicate(const clang::Expr &Node);
  /// Appends the nodes of `Value`, and returns its value if it is a constant.
  std::optional<double> operand(const clang::Expr &Value,
                                std::vector<Node> &Nodes);
  std::optional<double> combine(const clang::Expr &Value, Node Parent,
                                llvm::ArrayRef<const clang::Expr *> Operands,
                                std::vector<Node> &Nodes);
  std::optional<double> constant(const clang::Expr &Value, double Number,
                                 std::vector<Node> &Nodes);
  bool namedConstant(const clang::Expr &Value, std::vector<Node> &Nodes);
  void mathCall(const clang::CallExpr &Call, std::vector<Node> &Nodes);
  bool isMathCall(const clang::Expr &Node);
  Node nodeFor(const clang::Expr &Value, Node::Kind What);
  bool readsClock(const clang::Stmt *Node);

  // ReadCalls.cpp
  SlotId call(const clang::CallExpr &Call);
  SlotId construction(const clang::CXXConstructExpr &Construction);
  SlotId invoke(CallSite &Site);
  SlotId shared(CallSite &Site);
  /// The name of the function that `Site` calls, with its qualifier.
  Span calleeText(const clang::Expr &Site);
  /// Whether the callee's name has a counterpart at the other precision.
  bool readFamilyName(CallSite &Site);
  const clang::FunctionDecl *usableTwin(const CallSite &Site);
  void tieFunctor(CallSite &Site, clang::QualType Type);
  SlotId librarySlot(const CallSite &Site, llvm::StringRef Verb,
                     clang::QualType Type);

  // ReadMemory.cpp
  void readUntyped(CallSite &Site, llvm::ArrayRef<UntypedArgument> Arguments,
                   bool HasTypeTag);
  /// For a call that is told the type of the memory, as by `MPI_DOUBLE`.
  void readTagged(CallSite &Site, llvm::ArrayRef<clang::QualType> Elements);
  void readFileAccess(CallSite &Site, const UntypedArgument &Data);
  void readVariadic(CallSite &Site, const clang::Expr &Argument);
  /// Returns the index of the first argument that it has read.
  size_t readScanFormat(CallSite &Site);

  // ReadSizes.cpp
  /// What an integer says about memory.
  enum class Extent {
    /// The bytes that are allocated or copied.
    Whole,
    /// Bytes, unless it has nothing to do with the memory.
    Bytes,
    /// Bytes, which may belong to other data that comes first.
    Offset,
    /// It may count elements.
    Unknown
  };
  /// Notes that an integer may carry a number of bytes into `Declared`.
  void assignInteger(const clang::NamedDecl &Declared,
                     const clang::Expr &Value);
  void sizeSources(const clang::Expr &Size,
                   llvm::SmallVectorImpl<SlotId> &Found);
  SlotId sizeOf(const clang::NamedDecl &Declared);
  SlotId totalSize(llvm::ArrayRef<const clang::Expr *> Arguments, Extent Unit);
  /// Ties `Data` to whatever the `sizeof` in `Arguments` measures.
  void useSizes(SlotId Data, llvm::ArrayRef<const clang::Expr *> Arguments,
                clang::SourceLocation Where, Extent Unit,
                llvm::ArrayRef<clang::QualType> Elements = {});
  SlotId dynamicSharedMemory(const clang::FunctionDecl &User);
  void readLaunch(const clang::CUDAKernelCallExpr &Launch);

  SlotTable &Slots;
  TypeShapes &Shapes;
  Spelling &Text;
  const ReadingOptions &Options;
  const clang::FunctionDecl *CurrentFunction = nullptr;
  llvm::DenseSet<const clang::Decl *> Read;
  /// Integer variables and functions whose value comes from a clock.
  llvm::DenseSet<const clang::Decl *> Clocks;
  llvm::DenseMap<const clang::Decl *, SlotId> Sizes;
  /// What the memory that a call returns is cast to.
  llvm::DenseMap<const clang::Expr *, clang::QualType> ResultElements;
  /// Bytes at 8 to the number, by function for `__shared__` memory, and under
  /// null for `__constant__` memory.
  llvm::DenseMap<const clang::Decl *, int64_t> WidenedBytes;
};

/// Whether it is a `const` scalar whose value the compiler knows.
bool isNamedConstant(const clang::VarDecl &Variable);

/// `extern __shared__ int pool[]` is raw memory, whatever type it is given.
bool isDynamicSharedMemory(const clang::Expr &Pointer);

/// Whether a body does more with its `char *` parameters than test, copy or
/// free what they point to, as an old C allocator does.
bool readsBytes(const clang::Stmt &Node);
/// The symbol that a function defines if it does not.
std::string passesOnSymbol(llvm::StringRef Function);

} // namespace floatclean::typeflow

#endif
