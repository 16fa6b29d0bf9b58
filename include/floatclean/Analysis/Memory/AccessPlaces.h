// Where in the source a finding about some accesses stands.
//
// Helpers are inlined, so the accesses of one finding may be in several
// functions. It stands in the innermost call that holds them all: for
// `get(p, i) + get(p, i + 1)` at the first call, not inside `get`.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_ACCESSPLACES_H
#define FLOATCLEAN_ANALYSIS_MEMORY_ACCESSPLACES_H

#include "floatclean/Analysis/Memory/AccessTrace.h"
#include "floatclean/Core/Finding.h"
#include "llvm/ADT/MapVector.h"

namespace floatclean {

/// The expression that stands for the first of `Accesses` in the innermost call
/// that holds them all. They must be of one trace.
ExprInFrame leadingExpression(llvm::ArrayRef<const MemoryAccess *> Accesses);

/// A finding without a message at `leadingExpression(Accesses)`, with their
/// other lines as related places.
Finding placeFinding(llvm::ArrayRef<const MemoryAccess *> Accesses,
                     const clang::ASTContext &AST);

/// Adds `Node` to the related places, unless its line is there or they are
/// many.
void addRelatedLine(Finding &Found, const clang::Expr &Node,
                    llvm::StringRef Message, const clang::ASTContext &AST);

/// A warning only where joining `Elements` narrow accesses was measured to pay;
/// docs/results/vector-accesses.md has the figures.
inline Severity levelOfJoining(int64_t Elements, bool HasStore) {
  return Elements > 2 && HasStore ? Severity::Warning : Severity::Note;
}

/// Gathers accesses so that a function gets one finding, however often it is
/// inlined.
class AccessGroups {
public:
  struct Group {
    /// The first call of the function that had such accesses. Those of later
    /// calls are left out.
    const CallFrame *Frame = nullptr;
    std::vector<const MemoryAccess *> Accesses;
  };

  /// A function gets a group of its own for each `Subject`.
  void add(llvm::ArrayRef<const MemoryAccess *> Accesses,
           const clang::Decl *Subject = nullptr);
  auto groups() const { return llvm::make_second_range(Groups); }

private:
  llvm::MapVector<std::pair<const DeviceFunction *, const clang::Decl *>, Group>
      Groups;
};

} // namespace floatclean

#endif
