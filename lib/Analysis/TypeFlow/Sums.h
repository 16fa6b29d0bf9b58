// Finds long sums, whose rounding errors grow with each term:
//
//   for (i = 0; i < n; ++i) total += x[i];     a long sum
//   for (i = 0; i < n; ++i) y[i] += x[i];      none: one term for each y[i]
//   for (i = 0; i < n; ++i) y[id[i]] += x[i];  a long sum in each bin
//   for (k = 0; k < 3; ++k) length += v[k];    none: the loop is short

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SUMS_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_SUMS_H

#include "SlotTable.h"

namespace floatclean::typeflow {

class Sums {
public:
  explicit Sums(SlotTable &Slots) : Slots(Slots) {}

  void enterLoop(const clang::Stmt &Loop) { Loops.push_back({&Loop}); }
  void leaveLoop() { Loops.pop_back(); }

  /// For each assignment or increment of a number whose slot is `Target`.
  void noteWrite(const clang::Expr &Write, SlotId Target);
  /// For `atomicAdd(Address, ...)`.
  void noteAtomic(const clang::Expr &Address, SlotId Target);

private:
  using Variables = llvm::DenseSet<const clang::Decl *>;
  struct Loop {
    const clang::Stmt *Statement;
    /// Those that a trip declares, or gives a value other than by adding.
    std::optional<Variables> Renewed;
    /// Those of them whose value may repeat from trip to trip.
    Variables Bins;
    /// The arrays and fields that a trip assigns to other than by adding.
    Variables Overwritten;
  };
  enum class Revisit { Never, EachTrip, AsBin };

  /// Whether a long loop comes back to the same object.
  Revisit findRevisit(const clang::Expr &Object);
  void add(SlotId Total, const clang::Expr &Object, Sum::Kind What);

  SlotTable &Slots;
  std::vector<Loop> Loops;
};

} // namespace floatclean::typeflow

#endif
