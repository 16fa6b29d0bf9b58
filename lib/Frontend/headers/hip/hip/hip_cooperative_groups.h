#pragma once
#include "hip_runtime.h"
#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#include <cooperative_groups.h>
#else
#include "renamed/cooperative_groups.h"
#endif
