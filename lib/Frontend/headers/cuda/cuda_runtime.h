// floatclean's declarations of CUDA, for a machine without a toolkit. They give
// every expression the type that it has under nvcc, and define nothing.
#pragma once
#define __CUDA_RUNTIME_H__
#include "cuda_runtime_api.h"
#include "library_types.h"

#ifdef __CUDACC__
#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "crt/atomics.h"
#include "crt/intrinsics.h"
#include "crt/math_functions.h"
#include "crt/textures.h"
#endif

#ifdef __cplusplus
#include <type_traits>
#include <utility>

template <class T> cudaError_t cudaMalloc(T **, size_t);
template <class T> cudaError_t cudaMallocHost(T **, size_t, unsigned = 0);
template <class T> cudaError_t cudaHostAlloc(T **, size_t, unsigned);
template <class T>
cudaError_t cudaMallocManaged(T **, size_t, unsigned = cudaMemAttachGlobal);
template <class T> cudaError_t cudaMallocPitch(T **, size_t *, size_t, size_t);
template <class T> cudaError_t cudaMallocAsync(T **, size_t, cudaStream_t);
template <class T> cudaError_t cudaHostGetDevicePointer(T **, void *, unsigned);
template <class T>
cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *src, size_t count,
                               size_t = 0,
                               cudaMemcpyKind = cudaMemcpyHostToDevice);
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *src,
                                    size_t count, size_t = 0,
                                    cudaMemcpyKind = cudaMemcpyHostToDevice,
                                    __FC_STREAM);
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *dst, const T &symbol, size_t count,
                                 size_t = 0,
                                 cudaMemcpyKind = cudaMemcpyDeviceToHost);
template <class T>
cudaError_t
cudaMemcpyFromSymbolAsync(void *dst, const T &symbol, size_t count, size_t = 0,
                          cudaMemcpyKind = cudaMemcpyDeviceToHost, __FC_STREAM);
template <class T> cudaError_t cudaGetSymbolAddress(void **, const T &);
template <class T> cudaError_t cudaGetSymbolSize(size_t *, const T &);

cudaError_t cudaEventCreate(cudaEvent_t *, unsigned);
cudaError_t cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
                                 cudaGraphNode_t *, char *, size_t);
#if !defined(__CUDACC__) && !defined(HIP_VERSION)
// As CUDA 12 has them. A CUDA unit gets these from older_toolkits.h.
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, __FC_STREAM);
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
#endif

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel *, dim3, dim3, void **, size_t = 0,
                             __FC_STREAM);
template <class Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel *, dim3, dim3, void **,
                                        size_t = 0, __FC_STREAM);
template <class... Parameters, class... Arguments>
cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *,
                               void (*)(Parameters...), Arguments &&...);
template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel *, cudaFuncAttribute, int);
template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *, Kernel *);
template <class Kernel>
cudaError_t cudaFuncSetCacheConfig(Kernel *, cudaFuncCache);
template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, Kernel, int,
                                                          size_t);
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *, int *, Kernel, size_t = 0,
                                               int = 0);
#endif
