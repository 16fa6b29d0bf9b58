// The basic blocks of a function, and which of them are slow paths. These are
// known by the tests and the calls that the math library is compiled to:
//
//   FSETP.GE.AND P0, PT, |R0|, 105615, PT
//   @!P0 BRA `(.L_x_1)               usually taken
//   ...                              so this is sinf's slow path
//
// The user's own tests for infinity and NaN look the same, and count as rare.

#ifndef FLOATCLEAN_LIB_VERIFY_NVIDIA_CONTROLFLOW_H
#define FLOATCLEAN_LIB_VERIFY_NVIDIA_CONTROLFLOW_H

#include "Listing.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"

namespace floatclean::verify::nvidia {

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

/// In the order of the code, so the first is the entry.
std::vector<Block> findBlocks(const Function &F);

/// Whether it calls a subroutine that only unusual operands need.
bool callsSlowPath(const Instruction &I);

} // namespace floatclean::verify::nvidia

#endif
