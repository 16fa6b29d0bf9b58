// Works out what one thread of each kernel executes. It counts the instructions
// of the usual paths by kind, and weighs each loop by its trips:
//
//   for (int i = 0; i < 1000; ++i)      one loop; if it was unrolled by 4,
//     x = x * a + b;                    250 trips of 4 FP32 and its counter
//
// A callee counts at each call, but for recursion, which counts as nothing.

#ifndef FLOATCLEAN_VERIFY_FUNCTIONCODE_H
#define FLOATCLEAN_VERIFY_FUNCTIONCODE_H

#include "floatclean/Verify/CompiledJob.h"
#include "floatclean/Verify/Loops.h"
#include <functional>
#include <memory>

namespace floatclean::verify {

/// What decides when a loop ends.
struct LoopCounter {
  /// Whether it mostly ends at once, as one that retries an atomic does.
  bool EndsAtOnce = false;
  /// Whether it is halved or doubled.
  bool Shifts = false;
  /// 0 if no counter was found.
  int64_t Step = 0;
  std::optional<int64_t> Start, Limit;
};

/// How often each operation of each source line occurs.
using OperationCounts =
    std::map<std::pair<unsigned, llvm::StringRef>, unsigned>;

/// Unrolling repeats these kinds, and merges the integer code.
inline bool isRepeatedByUnrolling(OpKind Kind) {
  return Kind != OpKind::Int && Kind != OpKind::IntMultiply &&
         Kind != OpKind::Other;
}

struct Call {
  /// The function's index; unset if it is not in this code.
  std::optional<unsigned> Callee;
};

/// One function, as a back end reads it.
class FunctionCode {
public:
  virtual ~FunctionCode() = default;

  /// The first is the entry.
  std::vector<Block> Blocks;

  /// One instruction, without its callee.
  virtual void count(unsigned Instruction, Mix &Into) const = 0;
  /// Unset unless the instruction usually calls a function.
  virtual std::optional<Call> callAt(unsigned Instruction) const = 0;
  /// The result lasts as long as the listing.
  virtual const InlineChain &linesOf(unsigned Instruction) const = 0;
  /// Whether it divides integers of more than 32 bits, itself or by a call.
  virtual bool dividesWide(const Block &Part) const = 0;
  virtual InlineChain lastLineOf(const Block &Part) const = 0;
  virtual void countOperations(const Block &Part,
                               OperationCounts &Into) const = 0;
  virtual LoopCounter counterOf(const Loop &Which) const = 0;
};

/// One profile for each of `Kernels`, which are indices for `Read`. A loop
/// whose length is not in the code is taken to have `AssumedTrips` source
/// iterations, so that two builds compare fairly even if they were unrolled
/// differently. A nest of such loops has that many in all.
std::vector<Profile> profileFunctions(
    llvm::ArrayRef<unsigned> Kernels,
    const std::function<std::unique_ptr<FunctionCode>(unsigned)> &Read,
    unsigned AssumedTrips);

} // namespace floatclean::verify

#endif
