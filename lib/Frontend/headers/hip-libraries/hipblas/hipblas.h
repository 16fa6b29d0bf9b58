#pragma once
#include "../renamed/hipblas_v2.h"

typedef hipComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;
typedef hipDataType hipblasDatatype_t;
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F
#define HIPBLAS_C_32F HIP_C_32F
#define HIPBLAS_C_64F HIP_C_64F
#ifdef __cplusplus
typedef __half hipblasHalf;
#endif

__FC_BEGIN_C
const char *hipblasStatusToString(hipblasStatus_t);
__FC_END_C
