#pragma once
#include "driver_types.h"

__FC_BEGIN_C
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);
__FC_END_C
