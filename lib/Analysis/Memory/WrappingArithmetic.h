// The analysed code may overflow, but the analysis of it must not.

#ifndef FLOATCLEAN_ANALYSIS_MEMORY_WRAPPINGARITHMETIC_H
#define FLOATCLEAN_ANALYSIS_MEMORY_WRAPPINGARITHMETIC_H

#include <cstdint>

namespace floatclean {

inline int64_t wrappingAdd(int64_t A, int64_t B) {
  return uint64_t(A) + uint64_t(B);
}

inline int64_t wrappingSubtract(int64_t A, int64_t B) {
  return uint64_t(A) - uint64_t(B);
}

inline int64_t wrappingMultiply(int64_t A, int64_t B) {
  return uint64_t(A) * uint64_t(B);
}

} // namespace floatclean

#endif
