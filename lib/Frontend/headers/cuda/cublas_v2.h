// The most used parts of cuBLAS.
#pragma once
#include "cuComplex.h"
#include "cuda_bf16.h"

typedef struct cublasContext *cublasHandle_t;
typedef enum {
  CUBLAS_STATUS_SUCCESS,
  CUBLAS_STATUS_NOT_INITIALIZED,
  CUBLAS_STATUS_ALLOC_FAILED = 3,
  CUBLAS_STATUS_INVALID_VALUE = 7,
  CUBLAS_STATUS_ARCH_MISMATCH,
  CUBLAS_STATUS_MAPPING_ERROR = 11,
  CUBLAS_STATUS_EXECUTION_FAILED = 13,
  CUBLAS_STATUS_INTERNAL_ERROR,
  CUBLAS_STATUS_NOT_SUPPORTED,
  CUBLAS_STATUS_LICENSE_ERROR
} cublasStatus_t;
typedef enum { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C } cublasOperation_t;
typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER
} cublasFillMode_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum {
  CUBLAS_POINTER_MODE_HOST,
  CUBLAS_POINTER_MODE_DEVICE
} cublasPointerMode_t;
typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH
} cublasMath_t;
typedef enum {
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99
} cublasGemmAlgo_t;
typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_64F = 70,
  CUBLAS_COMPUTE_32I = 72,
  CUBLAS_COMPUTE_32F_FAST_16F = 74,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77
} cublasComputeType_t;

#define __FC_PRODUCT \
  cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int
#define __FC_TRIANGLE \
  cublasHandle_t, cublasSideMode_t, cublasFillMode_t, cublasOperation_t, \
      cublasDiagType_t, int, int
#define __FC_GEMM(L, T) \
  cublasStatus_t cublas##L##gemm(__FC_PRODUCT, const T *, const T *, int, \
                                 const T *, int, const T *, T *, int), \
      cublas##L##gemmBatched(__FC_PRODUCT, const T *, const T *const *, int, \
                             const T *const *, int, const T *, T *const *, \
                             int, int), \
      cublas##L##gemmStridedBatched(__FC_PRODUCT, const T *, const T *, int, \
                                    long long, const T *, int, long long, \
                                    const T *, T *, int, long long, int)
#define __FC_BLAS(L, T) \
  __FC_GEMM(L, T), \
      cublas##L##axpy(cublasHandle_t, int, const T *, const T *, int, T *, \
                      int), \
      cublas##L##scal(cublasHandle_t, int, const T *, T *, int), \
      cublas##L##copy(cublasHandle_t, int, const T *, int, T *, int), \
      cublas##L##swap(cublasHandle_t, int, T *, int, T *, int), \
      cublas##L##gemv(cublasHandle_t, cublasOperation_t, int, int, const T *, \
                      const T *, int, const T *, int, const T *, T *, int), \
      cublas##L##geam(cublasHandle_t, cublasOperation_t, cublasOperation_t, \
                      int, int, const T *, const T *, int, const T *, \
                      const T *, int, T *, int), \
      cublas##L##trsm(__FC_TRIANGLE, const T *, const T *, int, T *, int), \
      cublas##L##trsmBatched(__FC_TRIANGLE, const T *, const T *const *, int, \
                             T *const *, int, int), \
      cublas##L##getrfBatched(cublasHandle_t, int, T *const *, int, int *, \
                              int *, int)
#define __FC_REAL_BLAS(L, l, T) \
  __FC_BLAS(L, T), \
      cublas##L##dot(cublasHandle_t, int, const T *, int, const T *, int, \
                     T *), \
      cublas##L##nrm2(cublasHandle_t, int, const T *, int, T *), \
      cublas##L##asum(cublasHandle_t, int, const T *, int, T *), \
      cublasI##l##amax(cublasHandle_t, int, const T *, int, int *), \
      cublasI##l##amin(cublasHandle_t, int, const T *, int, int *), \
      cublas##L##ger(cublasHandle_t, int, int, const T *, const T *, int, \
                     const T *, int, T *, int)

__FC_BEGIN_C
const char *cublasGetStatusName(cublasStatus_t),
    *cublasGetStatusString(cublasStatus_t);
cublasStatus_t cublasCreate(cublasHandle_t *);
cublasStatus_t cublasDestroy(cublasHandle_t);
cublasStatus_t cublasSetStream(cublasHandle_t, cudaStream_t);
cublasStatus_t cublasGetStream(cublasHandle_t, cudaStream_t *);
cublasStatus_t cublasSetMathMode(cublasHandle_t, cublasMath_t);
cublasStatus_t cublasSetPointerMode(cublasHandle_t, cublasPointerMode_t);
cublasStatus_t cublasSetWorkspace(cublasHandle_t, void *, size_t);
cublasStatus_t cublasSetVector(int, int, const void *, int, void *, int);
cublasStatus_t cublasGetVector(int, int, const void *, int, void *, int);
cublasStatus_t cublasSetMatrix(int, int, int, const void *, int, void *, int);
cublasStatus_t cublasGetMatrix(int, int, int, const void *, int, void *, int);
// The last but one is a cublasComputeType_t or a cudaDataType.
cublasStatus_t cublasGemmEx(__FC_PRODUCT, const void *, const void *,
                            cudaDataType, int, const void *, cudaDataType, int,
                            const void *, void *, cudaDataType, int, int,
                            cublasGemmAlgo_t);
cublasStatus_t cublasGemmBatchedEx(__FC_PRODUCT, const void *,
                                   const void *const *, cudaDataType, int,
                                   const void *const *, cudaDataType, int,
                                   const void *, void *const *, cudaDataType,
                                   int, int, int, cublasGemmAlgo_t);
cublasStatus_t cublasGemmStridedBatchedEx(__FC_PRODUCT, const void *,
                                          const void *, cudaDataType, int,
                                          long long, const void *, cudaDataType,
                                          int, long long, const void *, void *,
                                          cudaDataType, int, long long, int,
                                          int, cublasGemmAlgo_t);
__FC_REAL_BLAS(S, s, float);
__FC_REAL_BLAS(D, d, double);
__FC_BLAS(C, cuComplex);
__FC_BLAS(Z, cuDoubleComplex);
#ifdef __cplusplus
__FC_GEMM(H, __half);
#endif
__FC_END_C
