// The basic blocks of a function in any vendor's machine code, and the loops of
// its usual paths.

#ifndef FLOATCLEAN_VERIFY_LOOPS_H
#define FLOATCLEAN_VERIFY_LOOPS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>
#include <vector>

namespace floatclean::verify {

/// A later kind overrides an earlier one along a path.
enum class PathKind {
  Usual,
  /// Reached only with infinite, huge or denormal operands, or never.
  Rare,
  /// The rare path on which `sinf` and its kin reduce a huge argument in FP64.
  FloatTrigReduction
};

struct Block {
  unsigned Begin = 0;
  unsigned End = 0;
  /// A branch's targets come before the block that it falls through to.
  llvm::SmallVector<unsigned, 2> Successors;
  PathKind Path = PathKind::Usual;

  auto instructions() const { return llvm::seq(Begin, End); }
};

struct Loop {
  unsigned Header = 0;
  /// The last block that branches back to the header.
  unsigned Latch = 0;
  /// Ascending, with those of inner loops.
  std::vector<unsigned> Blocks;
  std::optional<unsigned> Parent;
};

struct LoopNest {
  /// An outer loop comes before its inner ones.
  std::vector<Loop> Loops;
  /// For each block, the innermost loop that holds it.
  std::vector<std::optional<unsigned>> LoopOf;
};

LoopNest findLoops(llvm::ArrayRef<Block> Blocks);

} // namespace floatclean::verify

#endif
