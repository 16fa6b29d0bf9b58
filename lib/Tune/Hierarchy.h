// Arranges groups in a line on which those that meet in hot arithmetic are
// neighbours, so that cutting it costs few conversions:
//
//   x  y  dx  dy | r  force || mass  energy
//
// The groups are merged bottom-up into ever larger clusters. The later two
// neighbours were merged, the wider is the gap between them.

#ifndef FLOATCLEAN_LIB_TUNE_HIERARCHY_H
#define FLOATCLEAN_LIB_TUNE_HIERARCHY_H

#include "Model.h"

namespace floatclean::tune {

class Hierarchy {
public:
  /// Nothing ever parts the groups of one of `Bundles`.
  Hierarchy(const Model &Costs, llvm::ArrayRef<GroupId> Groups,
            llvm::ArrayRef<GroupList> Bundles = {});

  const GroupList &line() const { return Line; }
  /// Sets of groups that no arithmetic connects.
  const std::vector<GroupList> &components() const { return Components; }
  /// The line, cut wherever it can be.
  std::vector<GroupList> bundles() const;
  GroupList sorted(GroupList Groups) const;
  /// The widest gap between two groups.
  unsigned gap(GroupId A, GroupId B) const;

  /// False for one group, or one bundle.
  bool canSplit(llvm::ArrayRef<GroupId> Sorted) const {
    return !Sorted.empty() && gap(Sorted.front(), Sorted.back()) > 0;
  }
  /// Cuts sorted groups at a wide gap near their middle.
  std::pair<GroupList, GroupList> split(llvm::ArrayRef<GroupId> Groups) const;

  /// A fast mix in which no group is narrower than in `Floor`. A group that
  /// gains nothing stays double.
  Mix fastestAbove(const Mix &Floor) const;

private:
  void improve(Mix &Formats, const Mix &Floor, bool SmallFirst) const;

  const Model &Costs;
  GroupList Line;
  std::vector<GroupList> Components;
  /// For each group, its index in `Line`.
  std::vector<size_t> Positions;
  /// That after each group of `Line`.
  std::vector<unsigned> Gaps;
  /// The whole line, its two parts, theirs, and so on.
  std::vector<GroupList> Clusters;
};

} // namespace floatclean::tune

#endif
