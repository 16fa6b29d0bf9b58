#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include "float_precision.h"
__global__ void cool(FLOAT *heat, FLOAT *total) {
  FLOAT loss = FLOAT(0.1) * sqrt(heat[threadIdx.x]);
  heat[threadIdx.x] -= loss;
  atomicAdd(total, loss + __shfl_down(loss, 1));
}
void scale(hipblasHandle_t handle, int n, FLOAT *data) {
  FLOAT factor = 0.5;
  FLOAT_hipblasXscal(handle, n, &factor, data, 1);
}
