#include "ThreadBuiltins.h"

#include "llvm/ADT/StableHashing.h"

namespace floatclean::tracer {

SymbolicValue valueOf(ThreadBuiltin Builtin, unsigned WarpSize) {
  using enum ThreadBuiltin::Kind;
  auto [What, Axis] = Builtin;
  auto Other = [&](ThreadBuiltin::Kind Part) {
    return tracer::valueOf({Part, Builtin.Axis}, WarpSize);
  };
  if (What == GlobalIndex)
    return Other(BlockIndex) * Other(BlockSize) + Other(ThreadIndex);
  if (What == GlobalSize)
    return Other(GridSize) * Other(BlockSize);
  uint64_t Identity = mixIdentities(llvm::stable_hash_name("thread built-in"),
                                    mixIdentities(uint64_t(What), Axis));
  if (What == BlockSize || What == GridSize) {
    SymbolicValue Size =
        SymbolicValue::unknown(Identity, Multiple::ofArgument(), Invariant);
    Size.IsNonNegative = true;
    return Size;
  }
  SymbolicValue Index = SymbolicValue::unknown(
      Identity, Multiple::none(), What == ThreadIndex ? ByThread : ByBlock);
  // The sample is of the first warp of the first block, laid out along x.
  bool IsLane = What == ThreadIndex && Axis == 0;
  Index.Warp =
      IsLane ? WarpSample::laneNumbers(WarpSize) : WarpSample::constant(0);
  Index.CrossStep = IsLane ? 0 : 1;
  Index.IsNonNegative = true;
  return Index;
}

} // namespace floatclean::tracer
