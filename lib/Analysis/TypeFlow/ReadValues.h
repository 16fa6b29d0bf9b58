// Records each scalar computation together with where its result goes. Unlike a
// pointer, a number can be converted, so `y = x * 0.5` ties nothing: it becomes
// an `Expression` whose target is the slot of `y`.

#ifndef FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READVALUES_H
#define FLOATCLEAN_LIB_ANALYSIS_TYPEFLOW_READVALUES_H

#include "ReadState.h"

namespace floatclean::typeflow {

/// Where a number goes. The fields are those of `Expression`.
struct ValueTarget {
  Expression::Sink Into = Expression::Sink::Free;
  Expression::Match Need = Expression::Match::Implicit;
  SlotId Target = 0;
  std::string TypeName;
  Operator Update = Operator::None;
};

/// An object of type `Type`, whose slot is `Target` if it has one.
ValueTarget targetOf(const ReadState &State, clang::QualType Type,
                     SlotId Target, Expression::Match Need);

void readValue(ReadState &State, const clang::Expr &Value,
               const ValueTarget &To);

/// Records an operation that takes numbers and yields a truth value or an
/// integer, as `x < y` and `lround(x)` do. Returns whether `Value` is one.
bool readIfPredicate(ReadState &State, const clang::Expr &Value);

} // namespace floatclean::typeflow

#endif
