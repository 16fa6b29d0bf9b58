// Finds the narrow accesses of one thread that lie side by side in global
// memory, and says where a group of accesses stands in the source.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_ADJACENTRUNS_H
#define FLOATCLEAN_ANALYSIS_MEMORY_ADJACENTRUNS_H

#include "floatclean/Analysis/Memory/AccessTrace.h"
#include "floatclean/Core/Finding.h"
#include "llvm/ADT/MapVector.h"

namespace floatclean {

constexpr int64_t WidestAccess = 16;

/// Accesses that fill at least one wide access, which nvcc does not make.
struct AdjacentRun {
  enum class Alignment {
    Proved,
    /// The offset is a multiple of the width; the pointer may be anything.
    NeedsBase,
    /// It also depends on a pitch or an offset that the launch chooses.
    NeedsArguments
  };

  /// In the order in which they run. With stores, the loads of the same
  /// elements are among them.
  std::vector<const Access *> Members;
  /// The bytes that they cover, to be compared with `Access::start`.
  int64_t Start = 0, End = 0;
  /// 8 or 16 bytes.
  int64_t Width = 0;
  Alignment Aligned = Alignment::NeedsBase;
  bool Writes = false;
  /// An access between them that may overlap, so that they cannot be joined.
  const Access *Obstacle = nullptr;

  int64_t elements() const { return (End - Start) / Members.front()->Size; }
};

/// Each place in the source has one run, however often it is reached.
llvm::MapVector<const DeviceFunction *, std::vector<AdjacentRun>>
findRunsByFunction(const MemoryTraces &Memory);

/// The struct that an access reads or writes, whole or in part.
struct StructView {
  const clang::RecordDecl *Record = nullptr;
  int64_t Start = 0, Size = 0, Alignment = 0;

  /// The alignment that would make its accesses wider, or 0 if there is none.
  int64_t wantedAlignment() const;
};

std::optional<StructView> structOf(const Access &Part);

/// The first expression that stands for `Accesses` in the innermost function
/// that holds them all.
Site siteOf(llvm::ArrayRef<const Access *> Accesses);

/// Stands at `siteOf(Accesses)`, with their other lines as related places.
Finding placeFinding(llvm::ArrayRef<const Access *> Accesses,
                     const clang::ASTContext &AST);

/// Gathers accesses into one finding for each function and `Subject`.
class AccessGroups {
public:
  struct Group {
    /// The first call of the function that had such accesses.
    const CallFrame *Frame = nullptr;
    std::vector<const Access *> Accesses;
  };

  void add(const void *Subject, llvm::ArrayRef<const Access *> Accesses);
  auto groups() const { return llvm::make_second_range(Groups); }

private:
  llvm::MapVector<std::pair<const DeviceFunction *, const void *>, Group>
      Groups;
};

} // namespace floatclean

#endif
