#pragma once
#include "../driver_types.h"

#define nvtxRangePush nvtxRangePushA
#define nvtxMark nvtxMarkA

__FC_BEGIN_C
int nvtxRangePushA(const char *), nvtxRangePop(void);
void nvtxMarkA(const char *), nvtxNameCudaStreamA(cudaStream_t, const char *),
    nvtxNameCudaEventA(cudaEvent_t, const char *);
__FC_END_C
