// The loads and stores that a device function makes, in order, with what is
// known about each address. All memory checks read these traces, from
// `MemoryTraces`. For this kernel:
//
//   __global__ void k(const float *in, float *out) {
//     int i = 2 * threadIdx.x;
//     if (threadIdx.x < 4)
//       out[threadIdx.x] = in[i] + in[i + 1];
//   }
//
// the trace is, with offsets in bytes:
//
//   Load   in  + 8 * threadIdx.x + 0   4 bytes   segment 1   lanes 0 to 3
//   Load   in  + 8 * threadIdx.x + 4   4 bytes   segment 1   lanes 0 to 3
//   Store  out + 4 * threadIdx.x + 0   4 bytes   segment 1   lanes 0 to 3
//
// and the two loads are one neighbourhood.
//
// Helpers are inlined and short innermost loops unrolled; any other loop is
// traced once, for an arbitrary iteration. Functions with a `goto` label and
// templates that nothing instantiates have no trace. A variable that a branch,
// a pointer or a lambda may have changed is unknown afterwards.
// lib/Analysis/Memory/Tracer/Tracer.h describes how a trace is made.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_ACCESSTRACE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_ACCESSTRACE_H

#include "floatclean/Analysis/Memory/OtherBuilds.h"
#include "floatclean/Analysis/Memory/SymbolicValue.h"
#include "floatclean/Core/Target.h"
#include "floatclean/Syntax/DeviceCode.h"
#include "floatclean/Syntax/Spaces.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"
#include <deque>

namespace floatclean {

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

/// The traced function, or one call that was inlined into it. A default
/// argument or an implicit constructor counts as a call, with its caller's
/// `Function`.
struct CallFrame {
  const DeviceFunction *Function = nullptr;
  /// Both are null for the traced function.
  const CallFrame *Caller = nullptr;
  const clang::Expr *Call = nullptr;
};

/// An expression in one call of its function.
struct ExprInFrame {
  const clang::Expr *Expr = nullptr;
  const CallFrame *Frame = nullptr;

  /// The call that leads here. It is empty in the traced function.
  ExprInFrame call() const { return {Frame->Call, Frame->Caller}; }
};

struct Address {
  const MemoryObject *Object = nullptr;
  /// In bytes.
  SymbolicValue Offset;
  /// The last subscript or dereference that led here, if there was one.
  ExprInFrame FormedAt;
  /// The outermost struct that this is a fixed part of, and where that starts,
  /// to be compared with `Offset.Constant`.
  const clang::RecordDecl *Record = nullptr;
  int64_t RecordStart = 0;
  /// Whether the way from `Record` to here passes through an array.
  bool InMemberArray = false;
  /// In bytes: how far nvcc can tell that `Object` or `Record` is aligned.
  int64_t VisibleAlignment = 1;
  /// The part of `Offset.Constant` that was added in unsigned arithmetic that
  /// may wrap. To a compiler, two addresses that differ in it are not adjacent.
  int64_t WrappingPart = 0;
  /// The lanes whose subscripts stay inside the declared arrays.
  LaneMask InBounds = AllLanes;
};

struct MemoryAccess {
  enum class Kind {
    Load,
    Store,
    /// What no access may be moved across: a barrier, a jump or a call with
    /// unknown effects. It has none of the fields below.
    Fence
  };
  Kind What = Kind::Load;
  /// The expression that is read or written.
  ExprInFrame At;
  Address Addr;
  clang::QualType Type;
  /// In bytes.
  int64_t Size = 0;
  /// Accesses of one segment run together or not at all, with no fence between
  /// them.
  unsigned Segment = 0;
  /// The lanes of the first warp that get here, if no bounds check stops them.
  /// It has no bit beyond the end of the warp.
  LaneMask Lanes = 0;
  /// The code has tested this pointer's alignment, so its author chose the
  /// width.
  bool FollowsAlignmentTest = false;
  /// How many loops that are not unrolled it is in.
  unsigned LoopDepth = 0;
  /// Whether it is in a branch inside the innermost of them.
  bool InBranch = false;

  /// The constant part of the offset, which places it among its neighbours.
  int64_t start() const { return Addr.Offset.Constant; }
  int64_t end() const { return start() + Size; }
  bool isStore() const { return What == Kind::Store; }
  bool isFence() const { return What == Kind::Fence; }
  /// Whether it is in global memory, at another address in each thread.
  bool isGlobalPerThread() const;
  /// The array or pointer, as the source names it at this access.
  std::string baseName() const;
};

/// Whether `[Start, End)`, at the object and symbol of `Range`, may share a
/// byte with `Other`.
bool mayOverlap(const Address &Range, int64_t Start, int64_t End,
                const MemoryAccess &Other);
bool mayOverlap(const MemoryAccess &A, const MemoryAccess &B);

/// Loads and stores of one segment whose addresses differ by constants.
using Neighbourhood = std::vector<const MemoryAccess *>;

/// Its parts point to one another, so it cannot be copied.
struct AccessTrace {
  AccessTrace() = default;
  AccessTrace(const AccessTrace &) = delete;
  AccessTrace &operator=(const AccessTrace &) = delete;

  /// In the order in which they run, so pointers to them sort in that order.
  std::vector<MemoryAccess> Accesses;
  /// Empty in a trace for rewriting.
  std::vector<Neighbourhood> Neighbourhoods;
  /// A 64-bit quotient or remainder of an index by a run-time size.
  struct Division {
    ExprInFrame At;
    /// Whether it is in a loop that does not change the size.
    bool RepeatsDivisor;
  };
  std::vector<Division> Divisions;
  bool HasShuffles = false;
  /// Only in a trace for rewriting: the first of `Accesses` that each statement
  /// of the traced function makes, and one past its last.
  llvm::DenseMap<const clang::Stmt *, std::pair<size_t, size_t>> Statements;
  /// Only in a trace for rewriting: the calls of the traced function inside
  /// which an assertion may fail. That is no fence, but they must stay.
  llvm::DenseSet<const clang::Expr *> AssertingCalls;
  /// The ends of the subscripts and dereferences that reach a local array.
  /// Unlike nodes, locations are the same in all instantiations of a template.
  llvm::DenseSet<clang::SourceLocation> LocalAccesses;
  std::deque<MemoryObject> Objects;
  /// The first is that of the traced function.
  std::deque<CallFrame> Frames;
};

/// The traces of every kernel, and of the device functions that none reaches.
/// They hold the accesses that may be to global or shared memory, and no
/// fences.
struct MemoryTraces {
  MemoryTraces(const DeviceCode &Code, const Target &TheTarget);

  const Target TheTarget;
  std::deque<AccessTrace> Traces;
};

/// A trace that holds for every caller, every iteration and every value of a
/// macro or template parameter. It has local accesses and fences too, and is
/// empty if `Function` cannot be traced.
std::unique_ptr<AccessTrace> traceForRewriting(const DeviceCode &Code,
                                               const Target &TheTarget,
                                               const DeviceFunction &Function,
                                               OtherBuilds &Builds);

} // namespace floatclean

#endif
