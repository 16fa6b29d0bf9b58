#include "floatclean/Verify/Loops.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace floatclean::verify {

namespace {

/// A depth-first search of the usual paths.
struct DepthFirstSearch {
  /// When each block was entered and left; 0 if it never was.
  std::vector<unsigned> Entered, Left;
  std::vector<llvm::SmallVector<unsigned, 2>> Predecessors;
  std::map<unsigned, std::vector<unsigned>> LatchesByHeader;

  explicit DepthFirstSearch(llvm::ArrayRef<Block> Blocks)
      : Entered(Blocks.size()), Left(Blocks.size()),
        Predecessors(Blocks.size()) {
    unsigned Clock = 0;
    // Each entry is a block and how many of its successors are done.
    std::vector<std::pair<unsigned, unsigned>> Stack{{0, 0}};
    Entered[0] = ++Clock;
    while (!Stack.empty()) {
      auto [From, Done] = Stack.back();
      if (Done == Blocks[From].Successors.size()) {
        Left[From] = ++Clock;
        Stack.pop_back();
        continue;
      }
      ++Stack.back().second;
      unsigned To = Blocks[From].Successors[Done];
      if (Blocks[To].Path != PathKind::Usual)
        continue;
      Predecessors[To].push_back(From);
      if (!Entered[To]) {
        Entered[To] = ++Clock;
        Stack.emplace_back(To, 0);
      } else if (!Left[To]) {
        LatchesByHeader[To].push_back(From);
      }
    }
  }

  /// The blocks below `Header` in the search that lead to one of `Worklist`,
  /// which starts as its latches.
  std::vector<unsigned> findBody(unsigned Header,
                                 std::vector<unsigned> Worklist) const {
    llvm::DenseSet<unsigned> Seen{Header};
    while (!Worklist.empty()) {
      unsigned Next = Worklist.back();
      Worklist.pop_back();
      if (Entered[Next] > Entered[Header] && Left[Next] < Left[Header] &&
          Seen.insert(Next).second)
        llvm::append_range(Worklist, Predecessors[Next]);
    }
    std::vector<unsigned> Body(Seen.begin(), Seen.end());
    llvm::sort(Body);
    return Body;
  }
};

} // namespace

LoopNest findLoops(llvm::ArrayRef<Block> Blocks) {
  LoopNest Nest;
  if (Blocks.empty())
    return Nest;
  DepthFirstSearch Paths(Blocks);
  for (const auto &[Header, Latches] : Paths.LatchesByHeader)
    Nest.Loops.push_back(
        {Header, *llvm::max_element(Latches), Paths.findBody(Header, Latches)});
  llvm::sort(Nest.Loops, [](const Loop &A, const Loop &B) {
    return std::pair(B.Blocks.size(), A.Header) <
           std::pair(A.Blocks.size(), B.Header);
  });
  Nest.LoopOf.resize(Blocks.size());
  for (auto [Index, L] : llvm::enumerate(Nest.Loops)) {
    L.Parent = Nest.LoopOf[L.Header];
    for (unsigned Member : L.Blocks)
      Nest.LoopOf[Member] = Index;
  }
  return Nest;
}

} // namespace floatclean::verify
