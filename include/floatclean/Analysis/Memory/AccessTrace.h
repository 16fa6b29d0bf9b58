// The loads and stores that a device function makes, in order, with what is
// known about each address. Helpers are inlined and short loops unrolled.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_ACCESSTRACE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_ACCESSTRACE_H

#include "floatclean/Analysis/Memory/SymbolicValue.h"
#include "floatclean/Core/Target.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace floatclean {

enum class MemorySpace { Unknown, Global, Shared, Constant, Local };

/// What an address is an offset from.
struct MemoryObject {
  enum class Kind {
    Variable,
    /// What a parameter of the traced function points to.
    Argument,
    /// What a pointer of unknown origin points to, which may be any other.
    Opaque
  };
  Kind Origin = Kind::Opaque;
  MemorySpace Space = MemorySpace::Unknown;
  /// The variable or parameter, if there is one.
  const clang::ValueDecl *Decl = nullptr;
  /// In bytes, as its type or its attributes promise.
  int64_t Alignment = 1;
  bool IsRestrict = false;
};

/// The traced function, or one call that was inlined into it.
struct CallFrame {
  const DeviceFunction *Function = nullptr;
  const CallFrame *Caller = nullptr;
  const clang::Expr *Call = nullptr;
};

/// One evaluation of an expression.
struct Site {
  const clang::Expr *Expr = nullptr;
  const CallFrame *Frame = nullptr;
};

struct Address {
  const MemoryObject *Object = nullptr;
  /// In bytes.
  SymbolicValue Offset;
  /// The last subscript or dereference that led here.
  Site Formed;
  /// The outermost struct that this is a fixed part of, and where that starts,
  /// to be compared with `Offset.Constant`.
  const clang::RecordDecl *Record = nullptr;
  int64_t RecordStart = 0;
  /// Whether the way from `Record` to here passes through an array.
  bool InMemberArray = false;
  /// In bytes: how far nvcc can tell that `Object` or `Record` is aligned.
  int64_t VisibleAlignment = 1;
  /// The lanes whose subscripts stay inside the declared arrays.
  LaneMask InBounds = AllLanes;
};

struct Access {
  enum class Kind {
    Load,
    Store,
    /// What no access may be moved across. It has no address.
    Fence
  };
  Kind What = Kind::Load;
  Site At;
  Address Target;
  clang::QualType Type;
  int64_t Size = 0;
  /// Accesses of one segment run together or not at all, with no fence between
  /// them.
  unsigned Segment = 0;
  /// The lanes of the first warp that get here, if no bounds check stops them.
  LaneMask Lanes = AllLanes;
  /// The code has tested this pointer's alignment, so its author chose the
  /// width.
  bool FollowsAlignmentTest = false;
  /// How many loops that are not unrolled it is in.
  unsigned LoopDepth = 0;
  /// Whether it is in a branch inside the innermost of them.
  bool InBranch = false;

  int64_t start() const { return Target.Offset.Constant; }
  bool isStore() const { return What == Kind::Store; }
  /// Whether it is in global memory, at another address in each thread.
  bool isGlobalPerThread() const;
  /// The array or pointer, as the source names it at this access.
  std::string baseName() const;
};

/// Whether `[Start, End)`, at the object and symbol of `Range`, may share a
/// byte with `Other`.
bool mayOverlap(const Address &Range, int64_t Start, int64_t End,
                const Access &Other);

/// Loads and stores of one segment whose addresses differ by constants.
using Neighbourhood = std::vector<const Access *>;

struct AccessTrace {
  std::vector<Access> Accesses;
  std::vector<Neighbourhood> Neighbourhoods;
  /// Of a trace for rewriting: which of `Accesses` each statement makes.
  llvm::DenseMap<const clang::Stmt *, std::pair<size_t, size_t>> Statements;
  /// The subscripts and dereferences that reach a local array.
  llvm::DenseSet<clang::SourceLocation> LocalAccesses;
  std::deque<MemoryObject> Objects;
  std::deque<CallFrame> Frames;
};

/// The traces of every kernel, and of the device functions that none reaches.
/// They hold the accesses that may be to global or shared memory.
struct MemoryTraces {
  MemoryTraces(const DeviceCode &Code, const Target &TheTarget);

  std::deque<AccessTrace> Traces;
};

/// A trace that holds for every caller, every iteration and every value of a
/// macro or template parameter. It has local accesses and fences too.
std::unique_ptr<AccessTrace> traceForRewriting(const DeviceCode &Code,
                                               const DeviceFunction &Function);

} // namespace floatclean

#endif
