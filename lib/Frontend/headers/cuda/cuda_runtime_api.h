#pragma once
#define __CUDA_RUNTIME_API_H__
#define CUDART_VERSION 13000
#include "driver_types.h"
#include "texture_types.h"

#define __FC_STREAM cudaStream_t __FC_DEFAULT(0)

__FC_BEGIN_C
// Errors
const char *cudaGetErrorString(cudaError_t), *cudaGetErrorName(cudaError_t);
cudaError_t cudaGetLastError(void);
cudaError_t cudaPeekAtLastError(void);

// Devices
cudaError_t cudaGetDeviceCount(int *);
cudaError_t cudaGetDevice(int *);
cudaError_t cudaSetDevice(int);
cudaError_t cudaSetDeviceFlags(unsigned);
cudaError_t cudaChooseDevice(int *, const cudaDeviceProp *);
cudaError_t cudaGetDeviceProperties(cudaDeviceProp *, int);
cudaError_t cudaDeviceGetAttribute(int *, cudaDeviceAttr, int);
cudaError_t cudaDeviceGetPCIBusId(char *, int, int);
cudaError_t cudaDeviceSynchronize(void);
cudaError_t cudaDeviceReset(void);
cudaError_t cudaThreadSynchronize(void);
cudaError_t cudaThreadExit(void);
cudaError_t cudaDeviceSetLimit(cudaLimit, size_t);
cudaError_t cudaDeviceGetLimit(size_t *, cudaLimit);
cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache);
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig);
cudaError_t cudaDeviceCanAccessPeer(int *, int, int);
cudaError_t cudaDeviceEnablePeerAccess(int, unsigned);
cudaError_t cudaDeviceDisablePeerAccess(int);
cudaError_t cudaDeviceGetStreamPriorityRange(int *, int *);
cudaError_t cudaDriverGetVersion(int *);
cudaError_t cudaRuntimeGetVersion(int *);

// Allocation
cudaError_t cudaMalloc(void **, size_t);
cudaError_t cudaMallocHost(void **, size_t);
cudaError_t cudaHostAlloc(void **, size_t, unsigned);
cudaError_t cudaMallocManaged(void **, size_t,
                              unsigned __FC_DEFAULT(cudaMemAttachGlobal));
cudaError_t cudaMallocPitch(void **, size_t *, size_t, size_t);
cudaError_t cudaMalloc3D(cudaPitchedPtr *, cudaExtent);
cudaError_t cudaMallocAsync(void **, size_t, cudaStream_t);
cudaError_t cudaFree(void *);
cudaError_t cudaFreeHost(void *);
cudaError_t cudaFreeAsync(void *, cudaStream_t);
cudaError_t cudaHostRegister(void *, size_t, unsigned);
cudaError_t cudaHostUnregister(void *);
cudaError_t cudaHostGetDevicePointer(void **, void *, unsigned);
cudaError_t cudaMemGetInfo(size_t *, size_t *);
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *, const void *);
#ifndef HIP_VERSION
cudaError_t cudaMemPrefetchAsync(const void *, size_t, cudaMemLocation,
                                 unsigned, __FC_STREAM);
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise,
                          cudaMemLocation);
#endif
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *, int);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t, cudaMemPoolAttr, void *);
cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *, void *);
cudaError_t cudaIpcOpenMemHandle(void **, cudaIpcMemHandle_t, unsigned);
cudaError_t cudaIpcCloseMemHandle(void *);
cudaExtent make_cudaExtent(size_t, size_t, size_t);
cudaPos make_cudaPos(size_t, size_t, size_t);
cudaPitchedPtr make_cudaPitchedPtr(void *, size_t, size_t, size_t);

// Copying and filling
#define __FC_WITH_ASYNC(name, ...) \
  cudaError_t name(__VA_ARGS__), name##Async(__VA_ARGS__, __FC_STREAM)
__FC_WITH_ASYNC(cudaMemcpy, void *dst, const void *src, size_t count,
                cudaMemcpyKind);
__FC_WITH_ASYNC(cudaMemcpy2D, void *dst, size_t, const void *src, size_t,
                size_t, size_t, cudaMemcpyKind);
__FC_WITH_ASYNC(cudaMemcpy3D, const cudaMemcpy3DParms *);
__FC_WITH_ASYNC(cudaMemcpyPeer, void *dst, int, const void *src, int,
                size_t count);
__FC_WITH_ASYNC(cudaMemcpyToSymbol, const void *symbol, const void *src,
                size_t count, size_t __FC_DEFAULT(0),
                cudaMemcpyKind __FC_DEFAULT(cudaMemcpyHostToDevice));
__FC_WITH_ASYNC(cudaMemcpyFromSymbol, void *dst, const void *symbol,
                size_t count, size_t __FC_DEFAULT(0),
                cudaMemcpyKind __FC_DEFAULT(cudaMemcpyDeviceToHost));
__FC_WITH_ASYNC(cudaMemset, void *, int, size_t count);
__FC_WITH_ASYNC(cudaMemset2D, void *, size_t, int, size_t, size_t);
__FC_WITH_ASYNC(cudaMemset3D, cudaPitchedPtr, int, cudaExtent);

// Streams and events
cudaError_t cudaStreamCreate(cudaStream_t *);
cudaError_t cudaStreamCreateWithFlags(cudaStream_t *, unsigned);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *, unsigned, int);
cudaError_t cudaStreamDestroy(cudaStream_t);
cudaError_t cudaStreamSynchronize(cudaStream_t);
cudaError_t cudaStreamQuery(cudaStream_t);
cudaError_t cudaStreamWaitEvent(cudaStream_t, cudaEvent_t,
                                unsigned __FC_DEFAULT(0));
cudaError_t cudaStreamAddCallback(cudaStream_t, cudaStreamCallback_t, void *,
                                  unsigned);
cudaError_t
cudaStreamAttachMemAsync(cudaStream_t, void *, size_t __FC_DEFAULT(0),
                         unsigned __FC_DEFAULT(cudaMemAttachSingle));
cudaError_t cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *);
cudaError_t cudaEventCreate(cudaEvent_t *);
cudaError_t cudaEventCreateWithFlags(cudaEvent_t *, unsigned);
cudaError_t cudaEventDestroy(cudaEvent_t);
cudaError_t cudaEventRecord(cudaEvent_t, __FC_STREAM);
cudaError_t cudaEventQuery(cudaEvent_t);
cudaError_t cudaEventSynchronize(cudaEvent_t);
cudaError_t cudaEventElapsedTime(float *, cudaEvent_t, cudaEvent_t);

// Graphs
#define __FC_NEW_NODE \
  cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t
cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode);
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t *);
cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus *);
cudaError_t cudaGraphCreate(cudaGraph_t *, unsigned);
cudaError_t cudaGraphClone(cudaGraph_t *, cudaGraph_t);
cudaError_t cudaGraphDestroy(cudaGraph_t);
cudaError_t cudaGraphGetNodes(cudaGraph_t, cudaGraphNode_t *, size_t *);
cudaError_t cudaGraphAddKernelNode(__FC_NEW_NODE, const cudaKernelNodeParams *);
cudaError_t cudaGraphAddMemcpyNode(__FC_NEW_NODE, const cudaMemcpy3DParms *);
cudaError_t cudaGraphAddMemsetNode(__FC_NEW_NODE, const cudaMemsetParams *);
cudaError_t cudaGraphAddHostNode(__FC_NEW_NODE, const cudaHostNodeParams *);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
                                 unsigned long long __FC_DEFAULT(0));
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *, cudaGraph_t,
                                          unsigned long long __FC_DEFAULT(0));
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
                                             const cudaKernelNodeParams *);
cudaError_t cudaGraphUpload(cudaGraphExec_t, cudaStream_t);
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t);

// Buffers shared with a graphics API
cudaError_t cudaGraphicsMapResources(int, cudaGraphicsResource_t *,
                                     __FC_STREAM);
cudaError_t cudaGraphicsUnmapResources(int, cudaGraphicsResource_t *,
                                       __FC_STREAM);
cudaError_t cudaGraphicsResourceGetMappedPointer(void **, size_t *,
                                                 cudaGraphicsResource_t);
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t);
__FC_END_C
