// The runtime API's types.
#pragma once
#define __DRIVER_TYPES_H__
#include "vector_types.h"
#include <limits.h>
#include <stddef.h>

__FC_ENUM(cudaError, cudaSuccess, cudaErrorInvalidValue,
          cudaErrorMemoryAllocation, cudaErrorInitializationError,
          cudaErrorCudartUnloading, cudaErrorInvalidConfiguration = 9,
          cudaErrorInvalidPitchValue = 12, cudaErrorInvalidSymbol,
          cudaErrorInvalidHostPointer = 16, cudaErrorInvalidDevicePointer,
          cudaErrorInvalidTexture, cudaErrorInvalidMemcpyDirection = 21,
          cudaErrorInsufficientDriver = 35, cudaErrorDevicesUnavailable = 46,
          cudaErrorMissingConfiguration = 52,
          cudaErrorInvalidDeviceFunction = 98, cudaErrorNoDevice = 100,
          cudaErrorInvalidDevice, cudaErrorNoKernelImageForDevice = 209,
          cudaErrorInvalidResourceHandle = 400, cudaErrorNotReady = 600,
          cudaErrorIllegalAddress = 700, cudaErrorLaunchOutOfResources,
          cudaErrorLaunchTimeout, cudaErrorPeerAccessAlreadyEnabled = 704,
          cudaErrorPeerAccessNotEnabled, cudaErrorAssert = 710,
          cudaErrorHostMemoryAlreadyRegistered = 712,
          cudaErrorMisalignedAddress = 716, cudaErrorLaunchFailure = 719,
          cudaErrorNotPermitted = 800, cudaErrorNotSupported,
          cudaErrorGraphExecUpdateFailure = 910, cudaErrorUnknown = 999);
typedef cudaError cudaError_t;

typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
typedef void (*cudaHostFn_t)(void *);
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void *);
typedef struct CUuuid_st {
  char bytes[16];
} cudaUUID_t;
typedef struct {
  char reserved[64];
} cudaIpcMemHandle_t;
typedef struct {
  char reserved[64];
} cudaIpcEventHandle_t;

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)
#define cudaCpuDeviceId (-1)

// Programs also pass the first as the null stream.
#define cudaStreamDefault 0x00
#define cudaStreamNonBlocking 0x01

// Flags, which are passed as `unsigned`.
enum {
  cudaEventDefault,
  cudaEventBlockingSync,
  cudaEventDisableTiming,
  cudaEventInterprocess = 4
};
enum {
  cudaHostAllocDefault,
  cudaHostAllocPortable,
  cudaHostAllocMapped,
  cudaHostAllocWriteCombined = 4
};
enum {
  cudaHostRegisterDefault,
  cudaHostRegisterPortable,
  cudaHostRegisterMapped,
  cudaHostRegisterReadOnly = 8
};
enum { cudaMemAttachGlobal = 1, cudaMemAttachHost, cudaMemAttachSingle = 4 };
enum {
  cudaDeviceScheduleAuto,
  cudaDeviceScheduleSpin,
  cudaDeviceScheduleYield,
  cudaDeviceScheduleBlockingSync = 4,
  cudaDeviceBlockingSync = 4,
  cudaDeviceMapHost = 8
};
enum {
  cudaArrayDefault,
  cudaArrayLayered,
  cudaArraySurfaceLoadStore,
  cudaArrayCubemap = 4,
  cudaArrayTextureGather = 8
};
enum {
  cudaGraphicsMapFlagsNone,
  cudaGraphicsMapFlagsReadOnly,
  cudaGraphicsMapFlagsWriteDiscard
};
enum { cudaIpcMemLazyEnablePeerAccess = 1 };
enum {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1,
  cudaSharedmemCarveoutMaxShared = 100
};

__FC_ENUM(cudaMemcpyKind, cudaMemcpyHostToHost, cudaMemcpyHostToDevice,
          cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault);
__FC_ENUM(cudaMemoryType, cudaMemoryTypeUnregistered, cudaMemoryTypeHost,
          cudaMemoryTypeDevice, cudaMemoryTypeManaged);
__FC_ENUM(cudaMemoryAdvise, cudaMemAdviseSetReadMostly = 1,
          cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
          cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy,
          cudaMemAdviseUnsetAccessedBy);
__FC_ENUM(cudaMemLocationType, cudaMemLocationTypeInvalid,
          cudaMemLocationTypeDevice, cudaMemLocationTypeHost);
__FC_ENUM(cudaMemPoolAttr, cudaMemPoolAttrReleaseThreshold = 4);
__FC_ENUM(cudaComputeMode, cudaComputeModeDefault, cudaComputeModeExclusive,
          cudaComputeModeProhibited, cudaComputeModeExclusiveProcess);
__FC_ENUM(cudaLimit, cudaLimitStackSize, cudaLimitPrintfFifoSize,
          cudaLimitMallocHeapSize, cudaLimitDevRuntimeSyncDepth,
          cudaLimitDevRuntimePendingLaunchCount, cudaLimitMaxL2FetchGranularity,
          cudaLimitPersistingL2CacheSize);
__FC_ENUM(cudaFuncCache, cudaFuncCachePreferNone, cudaFuncCachePreferShared,
          cudaFuncCachePreferL1, cudaFuncCachePreferEqual);
__FC_ENUM(cudaSharedMemConfig, cudaSharedMemBankSizeDefault,
          cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte);
__FC_ENUM(cudaFuncAttribute, cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
          cudaFuncAttributePreferredSharedMemoryCarveout,
          cudaFuncAttributeNonPortableClusterSizeAllowed = 14);
__FC_ENUM(cudaStreamCaptureMode, cudaStreamCaptureModeGlobal,
          cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed);
__FC_ENUM(cudaStreamCaptureStatus, cudaStreamCaptureStatusNone,
          cudaStreamCaptureStatusActive, cudaStreamCaptureStatusInvalidated);
__FC_ENUM(cudaRoundMode, cudaRoundNearest, cudaRoundZero, cudaRoundPosInf,
          cudaRoundMinInf);
__FC_ENUM(cudaLaunchAttributeID, cudaLaunchAttributeCooperative = 2,
          cudaLaunchAttributeClusterDimension = 4,
          cudaLaunchAttributeProgrammaticStreamSerialization = 6,
          cudaLaunchAttributePriority = 8);
__FC_ENUM(
    cudaDeviceAttr, cudaDevAttrMaxThreadsPerBlock = 1, cudaDevAttrMaxBlockDimX,
    cudaDevAttrMaxBlockDimY, cudaDevAttrMaxBlockDimZ, cudaDevAttrMaxGridDimX,
    cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ,
    cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrTotalConstantMemory,
    cudaDevAttrWarpSize, cudaDevAttrMaxPitch, cudaDevAttrMaxRegistersPerBlock,
    cudaDevAttrClockRate, cudaDevAttrTextureAlignment, cudaDevAttrGpuOverlap,
    cudaDevAttrMultiProcessorCount, cudaDevAttrKernelExecTimeout,
    cudaDevAttrIntegrated, cudaDevAttrCanMapHostMemory, cudaDevAttrComputeMode,
    cudaDevAttrConcurrentKernels = 31, cudaDevAttrMemoryClockRate = 36,
    cudaDevAttrGlobalMemoryBusWidth, cudaDevAttrL2CacheSize,
    cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrAsyncEngineCount,
    cudaDevAttrUnifiedAddressing, cudaDevAttrComputeCapabilityMajor = 75,
    cudaDevAttrComputeCapabilityMinor,
    cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81,
    cudaDevAttrMaxRegistersPerMultiprocessor, cudaDevAttrManagedMemory,
    cudaDevAttrConcurrentManagedAccess = 89, cudaDevAttrCooperativeLaunch = 95,
    cudaDevAttrMaxSharedMemoryPerBlockOptin = 97,
    cudaDevAttrMaxBlocksPerMultiprocessor = 106,
    cudaDevAttrMemoryPoolsSupported = 115);

// With the members of CUDA 12 that CUDA 13 dropped.
typedef struct cudaDeviceProp {
  char name[256];
  cudaUUID_t uuid;
  size_t totalGlobalMem, totalConstMem, sharedMemPerBlock,
      sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      reservedSharedMemPerBlock, memPitch, textureAlignment,
      texturePitchAlignment, surfaceAlignment;
  int major, minor, multiProcessorCount, warpSize, regsPerBlock,
      regsPerMultiprocessor, maxThreadsPerBlock, maxThreadsPerMultiProcessor,
      maxBlocksPerMultiProcessor, maxThreadsDim[3], maxGridSize[3],
      maxTexture1D, maxTexture2D[2], maxTexture3D[3];
  int clockRate, memoryClockRate, memoryBusWidth, l2CacheSize,
      persistingL2CacheMaxSize, accessPolicyMaxWindowSize, pciBusID,
      pciDeviceID, pciDomainID;
  int computeMode, deviceOverlap, asyncEngineCount, concurrentKernels,
      kernelExecTimeoutEnabled, integrated, canMapHostMemory, ECCEnabled,
      tccDriver, unifiedAddressing, managedMemory, concurrentManagedAccess,
      pageableMemoryAccess, cooperativeLaunch, clusterLaunch,
      streamPrioritiesSupported, memoryPoolsSupported, isMultiGpuBoard,
      computePreemptionSupported, singleToDoublePrecisionPerfRatio,
      maxTexture1DLinear, cooperativeMultiDeviceLaunch;
#ifdef HIP_VERSION
  char gcnArchName[256];
  size_t maxSharedMemoryPerMultiProcessor;
  int gcnArch, asicRevision, clockInstructionRate, isLargeBar;
#endif
} cudaDeviceProp;

typedef struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion,
      maxDynamicSharedSizeBytes, preferredShmemCarveout;
} cudaFuncAttributes;
typedef struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
} cudaPointerAttributes;
typedef struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
} cudaMemLocation;
typedef struct cudaExtent {
  size_t width, height, depth;
} cudaExtent;
typedef struct cudaPos {
  size_t x, y, z;
} cudaPos;
typedef struct cudaPitchedPtr {
  void *ptr;
  size_t pitch, xsize, ysize;
} cudaPitchedPtr;
typedef struct cudaMemcpy3DParms {
  cudaArray_t srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  cudaArray_t dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
} cudaMemcpy3DParms;
typedef struct cudaKernelNodeParams {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
} cudaKernelNodeParams;
typedef struct cudaMemsetParams {
  void *dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} cudaMemsetParams;
typedef struct cudaHostNodeParams {
  cudaHostFn_t fn;
  void *userData;
} cudaHostNodeParams;
typedef struct cudaLaunchAttribute {
  cudaLaunchAttributeID id;
  union {
    int cooperative, priority, programmaticStreamSerializationAllowed;
    uint3 clusterDim;
  } val;
} cudaLaunchAttribute;
typedef struct {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  cudaStream_t stream;
  cudaLaunchAttribute *attrs;
  unsigned numAttrs;
} cudaLaunchConfig_t;
