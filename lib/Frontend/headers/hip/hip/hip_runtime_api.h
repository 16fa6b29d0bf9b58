// What HIP's host API has beyond the renamed declarations of CUDA's.
#pragma once
#include "hip_version.h"
#include "renamed/hip_runtime_api.h"
#include "renamed/library_types.h"

#define HIP_SYMBOL(name) name
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)
#define hipErrorOutOfMemory hipErrorMemoryAllocation
#define hipErrorNotInitialized hipErrorInitializationError
#define hipErrorInvalidHandle hipErrorInvalidResourceHandle
#define hipDeviceAttributeMultiprocessorCount \
  hipDeviceAttributeMultiProcessorCount
#define hipDeviceAttributeMemoryBusWidth hipDeviceAttributeGlobalMemoryBusWidth
#define hipDeviceAttributeCooperativeMultiDeviceLaunch \
  ((hipDeviceAttribute_t)96)
#define hipDeviceAttributeHostNativeAtomicSupported ((hipDeviceAttribute_t)86)
#define hipDeviceAttributeImageSupport ((hipDeviceAttribute_t)10000)
#define hipDeviceAttributeWallClockRate ((hipDeviceAttribute_t)10001)
#define hipMemAdviseSetCoarseGrain ((hipMemoryAdvise)100)
#define hipMemAdviseUnsetCoarseGrain ((hipMemoryAdvise)101)

enum {
  hipHostMallocDefault,
  hipHostMallocPortable,
  hipHostMallocMapped,
  hipHostMallocWriteCombined = 4,
  hipHostMallocNumaUser = 0x20000000,
  hipHostMallocCoherent = 0x40000000,
  hipHostMallocNonCoherent = 0x80000000
};

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct ihipCtx_t *hipCtx_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef hipPointerAttributes hipPointerAttribute_t;
typedef hipFuncCache hipFuncCache_t;
typedef hipLimit hipLimit_t;
typedef hipUUID_t hipUUID;

__FC_BEGIN_C
hipError_t hipInit(unsigned);
hipError_t hipHostMalloc(void **, size_t, unsigned __FC_DEFAULT(0));
hipError_t hipHostFree(void *);
hipError_t hipDeviceGet(hipDevice_t *, int);
hipError_t hipDeviceGetName(char *, int, hipDevice_t);
hipError_t hipDeviceGetUuid(hipUUID *, hipDevice_t);
hipError_t hipDeviceTotalMem(size_t *, hipDevice_t);
hipError_t hipDeviceComputeCapability(int *, int *, hipDevice_t);
hipError_t hipCtxCreate(hipCtx_t *, unsigned, hipDevice_t);
hipError_t hipCtxDestroy(hipCtx_t);
hipError_t hipProfilerStart(void);
hipError_t hipProfilerStop(void);
hipError_t hipMemPrefetchAsync(const void *, size_t, int, __FC_STREAM);
hipError_t hipMemAdvise(const void *, size_t, hipMemoryAdvise, int);
__FC_WITH_ASYNC(hipMemcpyHtoD, hipDeviceptr_t dst, const void *src,
                size_t count);
__FC_WITH_ASYNC(hipMemcpyDtoH, void *dst, hipDeviceptr_t src, size_t count);
__FC_WITH_ASYNC(hipMemcpyDtoD, hipDeviceptr_t dst, hipDeviceptr_t src,
                size_t count);
__FC_WITH_ASYNC(hipMemsetD8, hipDeviceptr_t, unsigned char, size_t count);
__FC_WITH_ASYNC(hipMemsetD32, hipDeviceptr_t, int, size_t count);
hipError_t hipMemcpyWithStream(void *dst, const void *src, size_t count,
                               hipMemcpyKind, hipStream_t);
hipError_t hipModuleLoad(hipModule_t *, const char *);
hipError_t hipModuleLoadData(hipModule_t *, const void *);
hipError_t hipModuleUnload(hipModule_t);
hipError_t hipModuleGetFunction(hipFunction_t *, hipModule_t, const char *);
hipError_t hipModuleGetGlobal(hipDeviceptr_t *, size_t *, hipModule_t,
                              const char *);
hipError_t hipModuleLaunchKernel(hipFunction_t, unsigned, unsigned, unsigned,
                                 unsigned, unsigned, unsigned, unsigned,
                                 hipStream_t, void **, void **);
hipError_t hipLaunchKernel(const void *, dim3, dim3, void **,
                           size_t __FC_DEFAULT(0), __FC_STREAM);
__FC_END_C

#ifdef __cplusplus
#include "renamed/hip_runtime.h"
template <class T> hipError_t hipHostMalloc(T **, size_t, unsigned = 0);
#endif
