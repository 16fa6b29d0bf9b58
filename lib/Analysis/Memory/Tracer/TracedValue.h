// What expressions evaluate to in the tracer.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_TRACER_TRACEDVALUE_H
#define FLOATCLEAN_ANALYSIS_MEMORY_TRACER_TRACEDVALUE_H

#include "floatclean/Analysis/Memory/AccessTrace.h"

namespace floatclean::tracer {

enum class Purpose {
  /// To find what is slow in this build, with its constants and its callers.
  Reporting,
  /// To prove that a rewrite is right in every build; see `traceForRewriting`.
  Rewriting
};

/// An integer is an address without an object, with its value in `Offset`. A
/// float or a struct is an unknown integer, so that what it varies with is
/// passed on.
using TracedValue = Address;

inline TracedValue integer(SymbolicValue Number) {
  return {.Offset = std::move(Number)};
}

inline TracedValue integer(int64_t Number) {
  return integer(SymbolicValue::constant(Number));
}

/// Makes unknown values, each of which differs from all the others.
class UnknownSource {
public:
  uint64_t makeIdentity() { return ++Count; }
  TracedValue make(uint8_t Varies = ByThread | ByTime | ByData,
                   Multiple Divisors = Multiple::none()) {
    return integer(SymbolicValue::unknown(makeIdentity(), Divisors, Varies));
  }

  /// Any one of `Values`. Only what they have in common is known.
  TracedValue makeOneOf(llvm::ArrayRef<TracedValue> Values) {
    if (Values.size() == 1)
      return Values.front();
    uint8_t Varies = ByThread;
    Multiple Divisors;
    for (const TracedValue &Value : Values) {
      if (Value.Object != Values.front().Object)
        return make();
      Varies |= Value.Offset.Varies;
      Divisors = commonMultiple(Divisors, Value.Offset.multiple());
    }
    if (Values.empty())
      return make();
    return {Values.front().Object, make(Varies, Divisors).Offset};
  }

private:
  uint64_t Count = 0;
};

} // namespace floatclean::tracer

#endif
