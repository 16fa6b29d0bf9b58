#pragma once
#include "../cooperative_groups.h"

namespace cooperative_groups {
__device__ void memcpy_async(const thread_group &, void *, const void *,
                             size_t),
    wait(const thread_group &);
template <unsigned Stages> __device__ void wait_prior(const thread_group &);
} // namespace cooperative_groups
