#pragma once
#include "../cooperative_groups.h"

namespace cooperative_groups {

#define __FC_FUNCTOR(name) \
  template <class T> struct name { \
    __device__ T operator()(T, T) const; \
  }
__FC_FUNCTOR(plus);
__FC_FUNCTOR(less);
__FC_FUNCTOR(greater);
__FC_FUNCTOR(bit_and);
__FC_FUNCTOR(bit_or);
__FC_FUNCTOR(bit_xor);

// The body is there to instantiate the user's functor.
#define __FC_COLLECTIVE(name) \
  template <class Group, class T, class Combine = plus<T>> \
  __device__ auto name(const Group &, T value, Combine combine = {}) \
      -> decltype(combine(value, value)) { \
    return combine(value, value); \
  }
__FC_COLLECTIVE(reduce);
__FC_COLLECTIVE(inclusive_scan);
__FC_COLLECTIVE(exclusive_scan);

} // namespace cooperative_groups
